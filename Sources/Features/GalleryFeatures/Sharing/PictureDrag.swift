import DragDrop
import GalleryModel
import Importing

/// The `localContext` of a drag of pictures. Each item's `localObject` is a `PictureID`.
@MainActor
final class PictureDrag {
  let origin: Source
  private let handOut: HandOut
  private let contents: GalleryContents

  /// Makes itself the session's context.
  init(_ session: DragSession, from contents: GalleryContents, handOut: HandOut) {
    self.contents = contents
    origin = contents.source
    self.handOut = handOut
    session.localContext = self
    handOut.offerThroughPortal(in: session.itemProvider) { [weak session] in
      session?.items.pictureIDs ?? []
    }
  }

  /// The other copies that the dragged tiles stand for.
  func otherCopies(of ids: [PictureID]) -> [PictureID] { contents.otherCopies(of: ids) }

  func item(for id: PictureID) -> DragItem {
    DragItem(itemProvider: handOut.provider(for: id), localObject: id, sourceID: id.slot)
  }
}

extension [DragItem] {
  @MainActor var pictureIDs: [PictureID] { compactMap { $0.localObject as? PictureID } }
}

extension DragPreviewParameters {
  /// The look of a lifted picture, which is drawn in `visibleRect`.
  init(picture facts: PictureFacts?, visibleRect: Rect? = nil) {
    self.init(
      visibleRect: visibleRect, cornerRadius: CellGeometry.cornerRadius,
      backgroundColor: facts?.underlayColor)
  }
}

extension DropSession {
  /// Nil unless Salon's own pictures are being dragged.
  var pictureDrag: PictureDrag? { localDragSession?.localContext as? PictureDrag }

  var mayHoldPictures: Bool {
    localDragSession == nil ? OfferType.mayHoldPictures(offeredTypes) : pictureDrag != nil
  }

  /// Nil unless a row of the list of galleries is being dragged.
  var galleryID: GalleryID? { items.first?.localObject as? GalleryID }

  var pictureIDs: [PictureID] { items.pictureIDs }
}

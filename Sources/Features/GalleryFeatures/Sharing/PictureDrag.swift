import DragDrop
import GalleryModel
import Importing

/// The `localContext` of a drag of pictures. Each item's `localObject` is a `PictureID`.
@MainActor
final class PictureDrag {
  let origin: Source
  private let handOut: HandOut

  init(from origin: Source, handOut: HandOut) {
    self.origin = origin
    self.handOut = handOut
  }

  func item(for id: PictureID, withBytesOf original: Original? = nil) -> DragItem {
    DragItem(
      itemProvider: handOut.provider(for: id, withBytesOf: original), localObject: id,
      sourceID: id.slot)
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

  var pictureIDs: [PictureID] { items.compactMap { $0.localObject as? PictureID } }
}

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
      session?.pictureIDs() ?? []
    }
  }

  /// The other copies that the dragged tiles stand for.
  func otherCopies(of ids: [PictureID]) -> [PictureID] { contents.otherCopies(of: ids) }

  /// The items to begin with for a selection that holds `grabbed`. The rest are deferred.
  func items(for selected: PictureSet, grabbed: PictureID, in session: DragSession) -> [DragItem] {
    let all = DeferredItems(
      count: selected.count, among: contents.slots.slots,
      includes: { $0.picture.map(selected.contains) ?? false },
      makeItem: { [handOut] in Self.item(for: PictureID($0.rawValue), from: handOut) })
    let front = all.ids(limit: DragSession.stackDepth).compactMap(\.picture)
    if front.count == DragSession.stackDepth { session.deferred = all }
    return (front + (front.contains(grabbed) ? [] : [grabbed])).map(item)
  }

  func item(for id: PictureID) -> DragItem { Self.item(for: id, from: handOut) }

  private static func item(for id: PictureID, from handOut: HandOut) -> DragItem {
    DragItem(itemProvider: handOut.provider(for: id), localObject: id, sourceID: id.slot)
  }
}

extension [DragItem] {
  @MainActor var pictureIDs: [PictureID] { compactMap { $0.localObject as? PictureID } }
}

extension DragSession {
  /// Lists the dragged pictures when it is called, which for a large selection can wait until the drop.
  var pictureIDs: @Sendable () -> [PictureID] {
    if let deferred { return { deferred.ids().compactMap(\.picture) } }
    return { [ids = madeItems.pictureIDs] in ids }
  }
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
  var galleryID: GalleryID? { firstItem?.localObject as? GalleryID }

  var pictureIDs: [PictureID] { localDragSession?.pictureIDs() ?? [] }
  var firstPictureID: PictureID? { firstItem?.localObject as? PictureID }
}

import DragDrop
import GalleryModel

/// The `localContext` of a drag of pictures. Each item's `localObject` is a `PictureID`.
@MainActor
final class PictureDrag {
  let gallery: GalleryID
  private let handOut: HandOut

  init(from gallery: GalleryID, session: LibrarySession) {
    self.gallery = gallery
    handOut = HandOut(session: session)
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

  var pictureIDs: [PictureID] { items.compactMap { $0.localObject as? PictureID } }
}

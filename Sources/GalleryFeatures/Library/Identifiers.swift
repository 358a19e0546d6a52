import DragDrop
import GalleryModel

extension PictureID {
  package var slot: SlotID { SlotID(rawValue) }
}

extension SlotID {
  /// Nil for the placeholder of a drop that is still being read, which has no row yet.
  package var picture: PictureID? { rawValue > 0 ? PictureID(rawValue) : nil }
}

extension Tile {
  var slot: Slot { Slot(id: id.slot, aspectRatio: aspectRatio, isPlaceholder: isLoading) }
}

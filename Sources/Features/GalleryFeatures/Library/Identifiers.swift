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

// Outside the main actor, where a closure would check its executor at every element.
extension [Slot] {
  package var pictures: [PictureID] { compactMap(\.id.picture) }
  /// The placeholders of drops that are still being read.
  var unsaved: [Slot] { filter { $0.id.picture == nil } }

  func pictures(among ids: Set<PictureID>) -> [PictureID] { pictures.filter(ids.contains) }
}

extension [PictureID] {
  var slots: [SlotID] { map(\.slot) }
}

extension [Tile] {
  var slots: [Slot] { map(\.slot) }
}

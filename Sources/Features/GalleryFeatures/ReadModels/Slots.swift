import DragDrop
import GalleryModel

// How pictures and galleries map to the drag core's slots. A picture's slot has the picture's ID,
// which is positive. The placeholder of a drop that has no rows yet takes a negative one.

extension PictureID {
  package var slot: SlotID { SlotID(rawValue) }
}

extension GalleryID {
  package var slot: SlotID { SlotID(rawValue) }
}

extension SlotID {
  /// The ID of the `number`th placeholder without rows, counting from 1.
  static func unsaved(_ number: Int64) -> SlotID { SlotID(-number) }

  /// Nil for a placeholder without rows.
  package var picture: PictureID? { rawValue > 0 ? PictureID(rawValue) : nil }
}

extension Tile {
  var slot: Slot { Slot(id: id.slot, aspectRatio: aspectRatio, isPlaceholder: isLoading) }
}

// Loops over whole lists live here, outside the main actor, where a closure would check its executor
// at every element.
extension [Slot] {
  package var pictures: [PictureID] { compactMap(\.id.picture) }
  /// The placeholders without rows.
  var unsaved: [Slot] { filter { $0.id.picture == nil } }

  func pictures(among ids: Set<PictureID>) -> [PictureID] { pictures.filter(ids.contains) }
}

extension [PictureID] {
  var slots: [SlotID] { map(\.slot) }
}

extension [Tile] {
  var slots: [Slot] { map(\.slot) }

  var averageColors: [PictureID: UInt32] {
    var colors = [PictureID: UInt32](minimumCapacity: count)
    for tile in self { colors[tile.id] = tile.averageColor }
    return colors
  }
}

import DragDrop
import GalleryModel

// How pictures, headings and galleries map to the drag core's slots. A picture's slot has the picture's
// ID, which is positive. The placeholder of a drop that has no rows yet takes a negative one, and a
// heading's lies far below those.

private let firstHeadingID: Int64 = -1 << 48

extension SectionID {
  package var slot: SlotID { SlotID(firstHeadingID - rawValue) }
}

extension Anchor {
  var slot: SlotID {
    switch self {
    case .picture(let id): id.slot
    case .heading(let id): id.slot
    }
  }
}

extension PictureID {
  package var slot: SlotID { SlotID(rawValue) }
}

extension GalleryID {
  package var slot: SlotID { SlotID(rawValue) }
}

extension SlotID {
  /// The ID of the `number`th placeholder without rows, counting from 1.
  static func unsaved(_ number: Int64) -> SlotID { SlotID(-number) }

  /// Nil for a heading, and for a placeholder without rows.
  package var picture: PictureID? { rawValue > 0 ? PictureID(rawValue) : nil }

  /// Nil unless it is a heading's.
  package var section: SectionID? {
    rawValue < firstHeadingID ? SectionID(firstHeadingID - rawValue) : nil
  }

  /// Nil for a placeholder without rows.
  var anchor: Anchor? { picture.map(Anchor.picture) ?? section.map(Anchor.heading) }
}

extension Tile {
  var slot: Slot { Slot(id: id.slot, aspectRatio: aspectRatio, isPlaceholder: isLoading) }
}

// Loops over whole lists live here, outside the main actor, where a closure would check its executor
// at every element.
extension [Slot] {
  package var pictures: [PictureID] { compactMap(\.id.picture) }
  /// The placeholders without rows.
  var unsaved: [Slot] { filter { $0.isPlaceholder && $0.id.anchor == nil } }

  var saved: [Slot] { filter { $0.id.anchor != nil } }

  var headingPositions: [Int] { indices.filter { self[$0].isHeading } }

  func pictures(among ids: PictureSet) -> [PictureID] {
    compactMap { $0.id.picture.flatMap { ids.contains($0) ? $0 : nil } }
  }

  var pictureSet: PictureSet {
    var set = PictureSet()
    for slot in self {
      if let id = slot.id.picture { set.insert(id) }
    }
    return set
  }
}

extension [PictureID] {
  var slots: [SlotID] { map(\.slot) }
}

extension [Tile] {
  var slots: [Slot] { map(\.slot) }

}

extension TileList {
  /// A section whose pictures are all filtered out is left out with them.
  func slots(isFiltered: Bool) -> [Slot] {
    var slots: [Slot] = []
    slots.reserveCapacity(tiles.count + headings.count)
    slots += tiles[..<(headings.first?.index ?? tiles.count)].lazy.map(\.slot)
    for (number, heading) in headings.enumerated() {
      let range = range(ofHeading: number)
      if isFiltered, range.isEmpty, heading.hiddenCount > 0 || tiles.isEmpty { continue }
      slots.append(
        Slot(id: heading.section.id.slot, heading: heading.section.isFolded ? .folded : .open))
      slots += tiles[range].lazy.map(\.slot)
    }
    return slots
  }

  var positionsByID: [PictureID: Int] {
    Dictionary(uniqueKeysWithValues: zip(tiles.lazy.map(\.id), positions))
  }
}

import DragDrop
import GalleryModel

/// Where the headings stand in a list of slots, at one moment.
struct Outline {
  struct Entry {
    let section: Section
    /// The heading's position in the list.
    let position: Int
    /// The number of slots between it and the next heading.
    let shownCount: Int
    /// The number of its pictures that are folded away or filtered out.
    let hiddenCount: Int
    /// The number of hidden pictures in the sections above it.
    let hiddenAbove: Int
  }

  private(set) var entries: [Entry] = []
  private(set) var hiddenCount: Int = 0

  private var indices: [SectionID: Int] = [:]

  init(of slots: [Slot], headings: [TileList.Heading]) {
    guard !headings.isEmpty else { return }
    let known = Dictionary(uniqueKeysWithValues: headings.map { ($0.section.id, $0) })
    let positions = slots.headingPositions
    for (position, end) in zip(positions, positions.dropFirst() + [slots.count]) {
      guard let heading = slots[position].id.section.flatMap({ known[$0] }) else { continue }
      indices[heading.section.id] = entries.count
      entries.append(
        Entry(
          section: heading.section, position: position, shownCount: end - position - 1,
          hiddenCount: heading.hiddenCount, hiddenAbove: hiddenCount))
      hiddenCount += heading.hiddenCount
    }
  }

  subscript(id: SectionID) -> Entry? { indices[id].map { entries[$0] } }

  /// The section of the slot at a position, or of a heading there.
  func entry(holding position: Int) -> Entry? { entries.prefix(headingCount(upTo: position)).last }

  /// The place in the gallery, counted from 1, of the picture at a position in the list.
  func number(at position: Int) -> Int {
    let hidden = entry(holding: position).map { $0.hiddenAbove + $0.hiddenCount } ?? 0
    return position - headingCount(upTo: position) + hidden + 1
  }

  /// The number of headings at or before a position. It is asked for every cell that is drawn.
  func headingCount(upTo position: Int) -> Int {
    var range = entries.indices
    while !range.isEmpty {
      let middle = (range.lowerBound + range.upperBound) / 2
      range =
        entries[middle].position <= position
        ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return range.lowerBound
  }
}

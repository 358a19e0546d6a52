import DragDrop
import GalleryModel
import GalleryStore
import Observation
import Posix
import Scheduling

/// The order of a source's pictures in memory, shared by every view of it.
@MainActor @Observable
package final class GalleryContents: SlotListObserver {
  package let source: Source
  /// False until the library has answered in full. An empty gallery is not shown as such before.
  package private(set) var isLoaded: Bool = false
  /// Whether only the start of a large gallery is there so far. It can be looked at, but not yet edited.
  private(set) var isPartial: Bool = false
  /// The wrong terms of the query that chooses the pictures.
  package private(set) var problems: [QueryError] = []
  private(set) var subjectSearch: TileList.SubjectSearch?
  /// How often the user has asked for more pictures of the subject.
  @ObservationIgnored var reach: Int = 0

  /// Whether a ranking has put some of the pictures in order.
  private(set) var isRanked: Bool = false
  /// Among duplicates, those that are only probably the same as their group.
  private(set) var probableCopies: Set<PictureID> = []

  /// Among duplicates, the URIs of the files that they were added from.
  @ObservationIgnored private(set) var origins: [PictureID: String] = [:]

  /// Under a filter, how many pictures there are without it.
  private(set) var unfilteredCount: Int?

  /// Results that have been edited or dropped here, and stay in view even if they do not match.
  @ObservationIgnored var keptInView: Set<PictureID> = []

  /// Ends the reads for it once nobody shows it any more.
  let reading: Cancellation = Cancellation()
  private let list: SlotList = SlotList()
  /// Stands for `list` in Observation, since a `SlotList` reports its changes directly.
  private var listVersion: Int = 0
  @ObservationIgnored private var colors: AverageColors = AverageColors()
  /// Every section of the gallery, even those that a filter hides.
  private var headings: [TileList.Heading] = [] {
    didSet { cachedOutline = nil }
  }
  @ObservationIgnored private var cachedOutline: Outline?
  @ObservationIgnored private var copies: [PictureID: [PictureID]] = [:]
  /// A filtered list as it was read, until its positions are first asked for.
  @ObservationIgnored private var unindexed: TileList?
  @ObservationIgnored private var positions: [PictureID: Int] = [:]

  init(source: Source) {
    self.source = source
    list.addObserver(self)
  }

  deinit { reading.cancel() }

  package var slots: SlotList {
    _ = listVersion
    return list
  }

  /// Whether the order is the user's.
  package var canReorder: Bool { source.gallery != nil && !isRanked && !isPartial }

  package var isEmpty: Bool { isLoaded && slots.slots.isEmpty }

  /// What a cell is painted with until its thumbnail is there.
  func averageColor(of id: PictureID) -> UInt32? { colors[id] }

  /// The pictures among `ids`, in display order.
  func ordered(_ ids: PictureSet) -> [PictureID] {
    guard !isPartial else { return [] }
    return ids.count > 1 ? slots.slots.pictures(among: ids) : ids.filter { slots[$0.slot] != nil }
  }

  /// The number of pictures that have loaded or failed, with those that are folded away.
  var pictureCount: Int { slots.itemCount + (source.isFiltered ? 0 : outline.hiddenCount) }

  var outline: Outline {
    let (slots, headings) = (slots, headings)
    let outline = cachedOutline ?? Outline(of: slots.slots, headings: headings)
    cachedOutline = outline
    return outline
  }

  /// Every section of the gallery, in order.
  package var sections: [Section] { headings.map(\.section).filter(\.id.isStored) }

  /// The section that a picture is in, or that a heading starts.
  func section(holding slot: SlotID) -> Outline.Entry? {
    outline.entries.isEmpty ? nil : list.position(of: slot).flatMap(outline.entry(holding:))
  }

  /// The slots between a heading and the next.
  func slots(under entry: Outline.Entry) -> ArraySlice<Slot> {
    slots.slots[(entry.position + 1)...].prefix(entry.shownCount)
  }

  /// The pictures under a heading.
  func pictures(under heading: SectionID) -> [PictureID] {
    outline[heading].map { slots(under: $0).compactMap(\.id.picture) } ?? []
  }

  /// A picture's place in its whole gallery, or else in what is shown, counted from 1.
  func number(of id: PictureID) -> Int? {
    guard source.isFiltered, source.gallery != nil else {
      return slots.position(of: id.slot).map(outline.number)
    }
    if let read = unindexed.take() { positions = read.positionsByID }
    return positions[id]
  }

  /// The picture before (-1) or after (1) another, passing over those that are still loading.
  func neighbour(of id: PictureID, step: Int) -> PictureID? {
    guard let position = slots.position(of: id.slot) else { return nil }
    let slot =
      step < 0
      ? list.slots[..<position].last { !$0.isPlaceholder }
      : list.slots[(position + 1)...].first { !$0.isPlaceholder }
    return slot?.id.picture
  }

  /// The other copies that these tiles stand for.
  func otherCopies(of ids: [PictureID]) -> [PictureID] {
    copies.isEmpty ? [] : ids.flatMap { copies[$0] ?? [] }
  }

  /// The section that a place in front of a slot is in. Nil is the end.
  func section(before slot: SlotID?) -> Section? {
    outline.entry(holding: (slot.flatMap(list.position(of:)) ?? list.slots.count) - 1)?.section
  }

  /// What an edit names as its destination, for a place in front of a slot or at the end.
  func anchor(at slot: SlotID?, skipping moved: PictureSet = []) -> Anchor? {
    // A place among ranked pictures is none in the gallery.
    guard !isRanked else { return nil }
    let next = nextSaved(from: slot, skipping: moved)
    if case .picture = next { return next }
    // The next heading on screen may not be the one at which this section ends.
    return source.isFiltered ? end(of: section(before: slot)?.id) : next
  }

  /// Whether pictures already stand side by side in front of a slot, or at the end for nil.
  func stand(_ ids: [PictureID], before slot: SlotID?) -> Bool {
    let next = list.firstSlot(from: slot, outside: Set(ids.slots))
    let end = next.flatMap(list.position(of:)) ?? list.slots.count
    return list.slots[..<end].suffix(ids.count).map(\.id) == ids.slots
  }

  /// The place at which a section ends, or for nil the pictures in front of all sections.
  func end(of section: SectionID?) -> Anchor? {
    let index = headings.firstIndex { $0.section.id == section }.map { $0 + 1 } ?? 0
    return headings.dropFirst(index).first.map { .heading($0.section.id) }
  }

  /// Puts newly saved pictures where their drop's placeholder is. The library's order is the same
  /// either way, but it does not know the placeholders of other drops that lie between.
  func place(_ ids: [PictureID], at placeholder: SlotID) {
    guard let first = ids.first, nextSaved(from: placeholder) == .picture(first) else { return }
    list.move(ids.slots, before: placeholder)
  }

  /// Takes pictures off the screen ahead of their edit.
  func remove(_ ids: [PictureID]) {
    guard ids.count > 1 else { return list.remove(ids.slots) }
    let removed = PictureSet(ids)
    list.removeAll { $0.picture.map(removed.contains) ?? false }
  }

  package func slotsDidChange() {
    listVersion += 1
    cachedOutline = nil
  }

  // MARK: Following the library

  /// Shows another source's cells until its own are read, so that the grid does not blink between two
  /// queries.
  func borrowCells(of other: GalleryContents) {
    guard !isLoaded else { return }
    colors = other.colors
    headings = other.headings
    copies = other.copies

    isRanked = other.isRanked
    list.reload(other.list.slots.saved)
  }

  /// Placeholders without rows keep their places among the new tiles.
  func replace(with shown: ShownList) {
    let read = shown.read
    if max(shown.slots.count, list.slots.count) > Source.mostReadAtOnce { Heap.noteRelease() }
    let unsaved = list.slots.unsaved
    let unsavedPlaces = unsaved.map { (ids: [$0.id], before: nextSaved(from: $0.id)?.slot) }
    colors = shown.colors
    copies = read.copies

    origins = read.origins
    unindexed = read.positions.isEmpty ? nil : read
    if headings != read.headings { headings = read.headings }
    if problems != read.problems { problems = read.problems }

    if subjectSearch != read.subjectSearch { subjectSearch = read.subjectSearch }
    if isRanked != read.isRanked { isRanked = read.isRanked }
    if probableCopies != read.probableCopies { probableCopies = read.probableCopies }
    unfilteredCount = source.isFiltered ? read.unfilteredCount : nil
    list.batch(alwaysNotifying: !isLoaded) {
      isLoaded = !shown.isPartial
      if isPartial != shown.isPartial { isPartial = shown.isPartial }
      list.reload(unsaved.isEmpty ? shown.slots : shown.slots + unsaved)
      if !unsaved.isEmpty { list.move(unsavedPlaces) }
    }
  }

  func apply(foldedCounts: [SectionID: Int]) {
    for (index, heading) in headings.enumerated() {
      if let count = foldedCounts[heading.section.id], count != heading.hiddenCount {
        headings[index].hiddenCount = count
      }
    }
  }

  func apply(_ rows: ChangeSet.PictureRows) {
    let placed = rows.placedTiles.filter { $0.gallery == source.gallery }
    list.batch {
      list.remove(Array(rows.changedTiles.subtracting(placed.map(\.tile.id))).slots)
      let new = placed.map(\.tile).filter { !updateInPlace($0) }
      if !new.isEmpty {
        list.remove(new.map(\.id.slot))
        list.insert(new.slots, before: nil)
      }
      if !placed.allSatisfy(isInPlace) { list.move(Self.runs(of: placed)) }
    }
  }

  /// The first picture or heading at or after a slot.
  private func nextSaved(from slot: SlotID?, skipping moved: PictureSet = []) -> Anchor? {
    guard let start = slot.flatMap(list.position(of:)) else { return nil }
    return list.slots[start...].first {
      $0.isHeading || $0.id.picture.map(moved.contains) == false
    }?.id.anchor
  }

  /// False if the tile has no slot, or one that cannot become the right one.
  private func updateInPlace(_ tile: Tile) -> Bool {
    colors[tile.id] = tile.averageColor
    guard !tile.isLoading, let placeholder = list.placeholder(tile.id.slot) else {
      return list[tile.id.slot] == tile.slot
    }
    return placeholder.commitInsertion(aspectRatio: tile.aspectRatio) { _ in }
  }

  private func isInPlace(_ placed: ChangeSet.PlacedTile) -> Bool {
    nextSaved(from: placed.tile.id.slot, skipping: [placed.tile.id]) == placed.before
  }

  /// Groups tiles that stand side by side, each group in front of a picture that has not moved.
  private static func runs(of placed: [ChangeSet.PlacedTile]) -> [(ids: [SlotID], before: SlotID?)]
  {
    var runs: [(ids: [SlotID], before: SlotID?)] = []
    for entry in placed {
      let slot = entry.tile.id.slot
      let earlier = runs.last?.before == slot ? runs.removeLast().ids : []
      runs.append((earlier + [slot], entry.before?.slot))
    }
    return runs
  }
}

import DragDrop
import FlowLayout
import GalleryModel
import GalleryStore
import Observation
import Scheduling
import Texts

/// One window's sidebar, with the tree of galleries and the tags: a table on the same core as the grid.
@MainActor @Observable
package final class GalleryList: ChangeSubscriber {
  /// The line that shows where a dragged gallery would go.
  package struct Insertion: Equatable {
    /// In the list's content coordinates.
    package let y: Double
    package let depth: Int
  }

  package static let coverSide: Double = 32

  package let collection: CollectionView

  package let galleries: GalleryIndex
  package internal(set) var insertion: Insertion?
  /// The row that a drop would go into.
  package internal(set) var target: SlotID?

  private let tallies: Tallies
  private let navigation: Navigation
  private let commands: GalleryCommands
  private let marks: MarkCommands
  private let preferences: Preferences
  private var rows: [SlotID: SidebarRow] = [:]

  @ObservationIgnored private var reactions: [Reaction] = []
  /// What the rows were last made from, and their order then. Making thousands takes milliseconds.
  @ObservationIgnored private var loaded: (revision: Int, slots: [Slot]) = (0, [])
  /// The source whose row was last scrolled into view.
  @ObservationIgnored private var revealed: Source?

  init(
    galleries: GalleryIndex, tallies: Tallies, navigation: Navigation, commands: GalleryCommands,
    marks: MarkCommands, preferences: Preferences, router: DragDropRouter
  ) {
    self.galleries = galleries
    self.tallies = tallies
    self.navigation = navigation
    self.commands = commands
    self.marks = marks
    self.preferences = preferences
    revealed = navigation.source
    let layout = FlowLayout(
      style: FlowStyle(arrangement: .list, cellSize: SidebarRow.height, spacing: 2, margin: 6))
    collection = CollectionView(slots: SlotList(), layout: layout, router: router)
    reactions = [
      Reaction { [collection] in collection.reorderingCadence = preferences.cadence },
      Reaction { [weak self] in self?.reload() },
      Reaction { [weak self] in self?.revealSource() },
    ]
  }

  /// The row of what the grid shows. Nil while that is the trash, the shelf or a search.
  package var selected: SlotID? {
    let source = navigation.source.base
    if let gallery = source.anyGallery { return gallery.slot }
    if let name = source.tag {
      return tallies.tags.first { $0.name == name }.map { SidebarRow.tag($0).id }
    }
    return [SidebarRow.everything, .recent].first { $0.source == source }?.id
  }

  /// The row that the keys act on. It is a parent's if that hides the gallery on screen.
  package var cursor: SlotID {
    let slot = selected ?? navigation.home.slot
    guard rows[slot] == nil else { return slot }
    return galleries.tree.ancestors(of: GalleryID(slot.rawValue)).map(\.id.slot).first {
      rows[$0] != nil
    } ?? slot
  }

  package subscript(slot: SlotID?) -> SidebarRow? { slot.flatMap { rows[$0] } }

  package func gallery(in slot: SlotID?) -> Gallery? { self[slot]?.gallery }

  /// Nil where a number would say nothing.
  package func count(of row: SidebarRow) -> Int? {
    guard let gallery = row.gallery else { return row.tag?.count }
    if gallery.isSmart { return tallies.smartResults[gallery.id] }
    return gallery.count == 0 && galleries.tree.hasChildren(gallery.id) ? nil : gallery.count
  }

  /// How far a row of this depth is set in. Deep levels are set in less, to leave room for names.
  package static func indent(atDepth depth: Int) -> Double {
    Double(min(depth, 3) * 16 + min(max(depth - 3, 0), 6) * 6)
  }

  /// Where a row's cover or icon lies in it.
  func coverFrame(of slot: SlotID, isMirrored: Bool) -> Rect {
    let row = collection.cell(for: slot)?.frame ?? .zero
    let inset = 6 + Self.indent(atDepth: galleries.tree.depth(of: GalleryID(slot.rawValue)))
    let side = Self.coverSide
    return Rect(
      x: isMirrored ? row.width - inset - side : inset, y: (row.height - side) / 2, width: side,
      height: side)
  }

  /// Nil for a gallery with none inside it.
  package func isExpanded(_ id: GalleryID) -> Bool? {
    galleries.tree.hasChildren(id) ? !preferences.collapsedGalleries.contains(id) : nil
  }

  package func setExpanded(_ isExpanded: Bool, _ id: GalleryID) {
    guard preferences.collapsedGalleries.contains(id) == isExpanded else { return }
    preferences.collapsedGalleries.formSymmetricDifference([id])
    reload()
  }

  package func select(_ slot: SlotID) {
    guard let source = self[slot]?.source else { return }
    if source != navigation.source.base { navigation.show(source) }
    collection.reveal(slot)
  }

  /// The row that follows a place in the tree.
  func slot(after place: GalleryPlace) -> SlotID {
    let end = place.parent.map { galleries.tree.subtree(of: $0).endIndex } ?? galleries.live.count
    return (place.before ?? galleries.live.dropFirst(end).first?.id)?.slot
      ?? SidebarRow.tagsHeading.id
  }

  /// Opens a gallery's ancestors, so that it has a row.
  package func expose(_ id: GalleryID) {
    for ancestor in galleries.tree.ancestors(of: id) { setExpanded(true, ancestor.id) }
  }

  /// A name that is blank, or is only the old one as it was shown, changes nothing.
  package func rename(_ slot: SlotID, to name: String) {
    guard let row = self[slot], !name.trimmed.isEmpty, name != row.title else { return }
    if let gallery = row.gallery { commands.rename(gallery.id, to: name) }
    if let tag = row.tag { marks.renameTag(tag.name, to: name) }
  }

  /// False if the key means nothing here now.
  package func handle(_ key: GridKey) -> Bool {
    let isCarrying = collection.keyboardDrag != nil
    switch key {
    case .move(let move) where isCarrying:
      collection.carry(move)
    case .move(let move):
      moveCursor(move)
    case .space, .enter:
      guard isCarrying else {
        return key == .space && gallery(in: cursor) != nil && collection.lift(cursor)
      }
      collection.dropKeyboardDrag()
    case .escape:
      collection.cancelKeyboardDrag()
      return isCarrying
    case .delete:
      guard !isCarrying, cursor == selected else { return true }
      if let gallery = gallery(in: cursor) { commands.trash(gallery.id) }
      if let tag = self[cursor]?.tag { marks.deleteTag(tag.name) }
    }
    return true
  }

  /// A row that was moved ahead of its saving goes back if that failed.
  package func apply(_ changes: ChangeSet) {
    if loaded != (galleries.revision, collection.slots.slots) { reload() }
  }

  /// The sideways keys open and close a parent, or go to it.
  private func moveCursor(_ move: CursorMove) {
    guard move != .next, move != .previous else {
      guard let gallery = gallery(in: cursor) else { return }
      if isExpanded(gallery.id) == (move == .previous) {
        setExpanded(move == .next, gallery.id)
      } else if move == .previous, let parent = gallery.parent {
        select(parent.slot)
      }
      return
    }
    guard let slot = collection.slot(from: cursor, moving: move) else { return }
    let isBackwards = move == .up || move == .pageUp
    select(
      self[slot] == .tagsHeading
        ? collection.slot(from: slot, moving: isBackwards ? .up : .down) ?? slot : slot)
  }

  private func reload() {
    defer { loaded = (galleries.revision, collection.slots.slots) }
    let shown = SidebarRow.all(
      of: galleries.tree, collapsed: preferences.collapsedGalleries, tags: tallies.tags)
    let indexed = shown.byID
    if indexed != rows { rows = indexed }
    collection.slots.reload(shown.slots)
  }

  private func revealSource() {
    guard navigation.source.base != revealed else { return }
    revealed = navigation.source.base
    if let gallery = navigation.source.anyGallery { expose(gallery) }
    if let selected { collection.reveal(selected) }
  }
}

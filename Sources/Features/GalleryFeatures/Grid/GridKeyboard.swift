import DragDrop
import GalleryModel
import Localization
import Messages

/// What the keys do in the grid, including a drag by keyboard.
@MainActor
package struct GridKeyboard {
  let collection: CollectionView
  let selection: SelectionModel
  let commands: SelectionCommands
  let sections: SectionCommands
  let viewer: Viewer
  let details: PictureDetails
  let announcements: Inbox<String>

  /// Gives the grid a cursor when the focus arrives by keyboard.
  package func placeCursor() {
    commands.placeCursor()
  }

  /// False if the key means nothing here now.
  @discardableResult
  package func handle(_ key: GridKey, modifiers: Modifiers = []) -> Bool {
    if let drag = collection.keyboardDrag {
      handle(key, carrying: drag)
      return true
    }
    guard collection.router.activeDrag == nil else { return false }
    if let heading = selection.focusedHeading, handle(key, on: heading) { return true }
    switch key {
    case .move(let move):
      guard let slot = slot(reachedBy: move, stopsAtHeadings: modifiers.isEmpty) else {
        return false
      }
      if let id = slot.picture { selection.select(id, modifiers: modifiers, toggles: false) }
      if let section = slot.section { selection.focus(on: section) }
      collection.reveal(slot)
    case .space:
      guard let id = selection.cursor else { return false }
      if modifiers.contains(.control) {
        selection.value.toggle(id)
      } else {
        lift(selection.contains(id) ? id : selection.orderedIDs.first ?? id)
      }
    case .enter:
      guard let id = selection.cursor else { return false }
      viewer.open(id)
    case .escape:
      guard selection.count > 0 else { return false }
      selection.clear()
    case .delete:
      // In the trash and on the shelf, the key belongs to another of the window's actions.
      guard ![.trash, .shelf].contains(selection.contents.source) else { return false }
      commands.trash()
    }
    return true
  }

  private func handle(_ key: GridKey, on heading: SectionID) -> Bool {
    switch key {
    case .enter, .space: sections.toggleFold(heading)
    case .delete: if let section = selection.section { sections.dissolve(section) }
    case .move, .escape: return false
    }
    return true
  }

  /// The cell that a key moves to. Without a cursor, that is an end or the first picture in view.
  /// Only the keys that go up and down stop at a heading.
  private func slot(reachedBy move: CursorMove, stopsAtHeadings: Bool) -> SlotID? {
    let slots = collection.slots.slots
    let isPicture: (Slot) -> Bool = { $0.id.picture != nil }
    if move == .start { return (slots.first(where: isPicture) ?? slots.first)?.id }
    if move == .end { return (slots.last(where: isPicture) ?? slots.last)?.id }
    guard var current = selection.cursorSlot else {
      let visible = collection.visibleCells().compactMap(\.slot)
      return (visible.first(where: isPicture) ?? visible.first)?.id
    }
    let stops = stopsAtHeadings && move != .previous && move != .next
    // A heading spans the row, so the picture below its middle is not the one that follows it.
    let step: CursorMove = current.section != nil && move == .down ? .next : move
    while let next = collection.slot(from: current, moving: step), next != current {
      if next.picture != nil || (stops && next.section?.isStored == true) { return next }
      current = next
    }
    return selection.cursorSlot
  }

  private func lift(_ id: PictureID) {
    collection.reveal(id.slot)
    guard collection.lift(id.slot), let drag = collection.keyboardDrag else {
      return announcements.post(tr("These pictures can be put in order only in their galleries"))
    }
    announcements.post(
      tr(
        "Lifted \(name(of: drag)) at position \(position) of \(count). Arrow keys move, Space drops, Escape cancels."
      ))
  }

  private func handle(_ key: GridKey, carrying drag: DragSession) {
    switch key {
    case .move(let move):
      collection.carry(move)
      announcements.post(tr("Position \(position) of \(count)"))
    case .space, .enter:
      announcements.post(tr("Dropped \(name(of: drag)) at position \(position) of \(count)"))
      collection.dropKeyboardDrag()
    case .escape:
      collection.cancelKeyboardDrag()
      announcements.post(tr("Cancelled. Nothing was moved."))
      if let id = selection.cursor { collection.reveal(id.slot) }
    case .delete:
      collection.cancelKeyboardDrag()
      commands.trash()
    }
  }

  private func name(of drag: DragSession) -> String {
    details.name(of: drag.pictureIDs())
  }

  /// Where the carried pictures are, counted from 1, with their section's name.
  private var position: String {
    let headings = collection.headingsAboveCarried
    let number = grouped((collection.carriedCell?.index.value ?? 0) + 1 - headings.count)
    let section = headings.last?.section.flatMap { selection.contents.outline[$0] }?.section
    return section.map { "\(number) (\($0.displayName))" } ?? number
  }

  private var count: String {
    grouped(collection.slots.slots.count - selection.contents.outline.entries.count)
  }
}

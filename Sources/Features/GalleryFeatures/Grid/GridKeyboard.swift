import DragDrop
import GalleryModel
import Localization

/// What the keys do in the grid, including a drag by keyboard.
@MainActor
package struct GridKeyboard {
  let collection: CollectionView
  let selection: SelectionModel
  let commands: SelectionCommands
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
    switch key {
    case .move(let move):
      guard let id = picture(reachedBy: move) else { return false }
      selection.select(id, modifiers: modifiers, toggles: false)
      collection.reveal(id.slot)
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

  /// The picture that a key moves to. Without a cursor, that is an end or the first picture in
  /// view.
  private func picture(reachedBy move: CursorMove) -> PictureID? {
    if let cursor = selection.cursor {
      return collection.slot(from: cursor.slot, moving: move)?.picture
    }
    let slots = collection.slots.slots
    return switch move {
    case .start: slots.first?.id.picture
    case .end: slots.last?.id.picture
    default: collection.visibleCells().compactMap(\.slot).pictures.first
    }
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
    details.name(of: drag.items.pictureIDs)
  }

  /// Where the carried pictures are, counted from 1.
  private var position: String { grouped((collection.carriedCell?.index.value ?? 0) + 1) }
  private var count: String { grouped(collection.slots.slots.count) }
}

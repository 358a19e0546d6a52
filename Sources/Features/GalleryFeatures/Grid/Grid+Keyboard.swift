import DragDrop
import GalleryModel
import Localization
import Texts

package enum GridKey: Equatable, Sendable {
  case move(CursorMove)
  case space
  case enter
  case escape
  case delete
}

extension Grid {
  /// False if the key means nothing here now.
  @discardableResult
  package func handle(_ key: GridKey, modifiers: Modifiers = []) -> Bool {
    if let drag = collection.keyboardDrag { return handle(key, carrying: drag) }
    guard session.router.activeDrag == nil else { return false }
    switch key {
    case .move(let move):
      guard
        let id = selection.cursor.map({ collection.slot(from: $0.slot, moving: move)?.picture })
          ?? entry(by: move)
      else { return false }
      select(id, modifiers: modifiers, toggles: false)
      collection.reveal(id.slot)
    case .space:
      guard let id = selection.cursor else { return false }
      if modifiers.contains(.control) {
        selection.toggle(id)
      } else {
        lift(selection.ids.contains(id) ? id : selectedIDs.first ?? id)
      }
    case .enter:
      guard let id = selection.cursor else { return false }
      open(id)
    case .escape:
      guard !selection.ids.isEmpty else { return false }
      selection.replace(with: [])
    case .delete:
      guard contents.scope != .trash else { return false }
      trashSelection()
    }
    return true
  }

  /// Gives the cursor a place when the focus arrives by keyboard.
  package func placeCursor() {
    if selection.cursor == nil, let id = entry(by: .next) { selection.moveCursor(to: id) }
  }

  private func entry(by move: CursorMove) -> PictureID? {
    if move == .end || move == .start {
      return (move == .end ? contents.slots.slots.last : contents.slots.slots.first)?.id.picture
    }
    return collection.visibleCells().lazy.compactMap { $0.slot?.id.picture }.first
  }

  private func lift(_ id: PictureID) {
    collection.reveal(id.slot)
    guard collection.lift(id.slot), let drag = collection.keyboardDrag else {
      return announce(tr("These pictures can be put in order only in their galleries"))
    }
    announce(
      tr(
        "Lifted \(subject(of: drag)) at \(carriedPosition). Arrow keys move, Space drops, Escape cancels."
      )
    )
  }

  private func handle(_ key: GridKey, carrying drag: DragSession) -> Bool {
    let subject: String = subject(of: drag)
    switch key {
    case .move(let move):
      collection.carry(move)
      announce(carriedPosition.capitalizingFirstLetter)
    case .space, .enter:
      announce(tr("Dropped \(subject) at \(carriedPosition)"))
      collection.dropKeyboardDrag()
    case .escape:
      collection.cancelKeyboardDrag()
      announce(tr("Cancelled. Nothing was moved."))
      if let id = selection.cursor { collection.reveal(id.slot) }
    case .delete:
      collection.cancelKeyboardDrag()
      trashSelection()
    }
    return true
  }

  private func subject(of drag: DragSession) -> String {
    (drag.items.first?.localObject as? PictureID).map {
      session.subject(count: drag.items.count, first: $0)
    } ?? ""
  }

  /// Counted from 1.
  private var carriedPosition: String {
    tr(
      "position \(grouped((collection.carriedCell?.index.value ?? 0) + 1)) of \(grouped(contents.slots.slots.count))"
    )
  }
}

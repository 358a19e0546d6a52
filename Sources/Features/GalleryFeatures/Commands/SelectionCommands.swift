import DragDrop
import GalleryModel
import Localization
import Messages

/// What the menus and keys do with the selection. Each has the effect of the drag that it stands for.
@MainActor
package struct SelectionCommands {
  let selection: SelectionModel
  let viewport: GridViewport
  let pictures: PictureCommands
  let transfers: TransferCommands
  let details: PictureDetails
  let announcements: Inbox<String>

  private var contents: GalleryContents { selection.contents }

  package func selectAll() {
    guard !contents.isPartial else {
      return pictures.contents.whenCurrent(contents) { [weak shown = contents] in
        if shown === contents, !contents.isPartial { selectAll() }
      }
    }
    selection.value.replace(with: contents.slots.slots.pictureSet)
    placeCursor()
  }

  /// Gives the cursor a place if it has none, as when the focus arrives by keyboard.
  func placeCursor() {
    if selection.cursorSlot == nil, let id = viewport.firstVisiblePicture {
      selection.value.moveCursor(to: id)
    }
  }

  package func trash() {
    let ids = selection.orderedIDs
    guard !contents.source.holdsTrash, let first = ids.first else { return }
    selection.value.moveCursor(to: first)
    pictures.trash(ids, copies: contents.otherCopies(of: ids))
    // The next picture is selected, so that Delete can be pressed again.
    if let next = selection.cursor { selection.value = Selection([next]) }
  }

  /// Sorts the selection among its own places, or all that is shown if at most one is selected.
  package func sort(by order: PictureOrder) {
    guard let gallery = contents.source.gallery, !contents.isPartial else { return }
    pictures.sort(selection.idsToSort, in: gallery, by: order)
  }

  package func send(to gallery: GalleryID, moves: Bool) {
    let transfer = Transfer(selection.orderedIDs, from: contents.source, moves: moves)
    transfers.send(transfer, to: Destination(gallery))
  }

  /// To the `start` or the `end`, or past one neighbour: `previous` or `next`.
  package func move(_ move: CursorMove) {
    let ids = selection.orderedIDs
    let list = contents.slots
    guard let first = ids.first, let low = list.position(of: first.slot),
      let high = ids.last.flatMap({ list.position(of: $0.slot) })
    else { return }
    let count = list.slots.count
    var position =
      switch move {
      case .start: 0
      case .end: count
      case .previous, .up, .pageUp: max(low - 1, 0)
      case .next, .down, .pageDown: min(high + 2, count)
      }
    // The pictures pass over folded sections, in which they would be lost to view.
    let step = move == .end || position <= low ? -1 : 1
    let slot: (Int) -> SlotID? = { list.slots.dropFirst($0).first?.id }
    while contents.section(before: slot(position))?.isFolded == true {
      position += step
      guard position <= count else { return }
    }
    pictures.move(ids, in: contents, before: slot(position))
    viewport.collection.reveal(first.slot)
    let place = list.dataIndex(of: first.slot).map { $0.value + 1 } ?? 1
    let text = tr(
      "Moved \(details.name(of: ids)) to position \(grouped(place)) of \(grouped(list.itemCount))")
    announcements.post(
      [text, selection.section?.displayName].compactMap { $0 }.joined(separator: ", "))
  }
}

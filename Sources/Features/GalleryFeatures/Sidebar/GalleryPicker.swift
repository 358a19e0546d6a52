import DragDrop
import FlowLayout
import GLibBridge
import GalleryModel
import Observation

/// A list of any number of galleries with a cursor, for choosing one. Only the rows in view get widgets.
@MainActor @Observable
package final class GalleryPicker {
  package static let rowHeight: Double = 48
  package static let spacing: Double = 4

  package let collection: CollectionView
  package private(set) var cursor: GalleryID?

  private var galleries: [SlotID: Gallery] = [:]

  package init(router: DragDropRouter) {
    let style = FlowStyle(
      arrangement: .list, cellSize: Self.rowHeight, spacing: Self.spacing, margin: Self.spacing)
    collection = CollectionView(slots: SlotList(), layout: FlowLayout(style: style), router: router)
  }

  package func gallery(in slot: SlotID?) -> Gallery? { slot.flatMap { galleries[$0] } }

  /// Lists those of `all` whose labels hold the words, ignoring case and accents.
  package func show(
    _ all: [Gallery], matching words: String = "", by label: (Gallery) -> String = \.displayName
  ) {
    let wanted = words.foldedForSearch.split(whereSeparator: \.isWhitespace)
    let shown =
      wanted.isEmpty
      ? all
      : all.filter { gallery in
        let name = label(gallery).foldedForSearch
        return wanted.allSatisfy { name.contains($0) }
      }
    galleries = Dictionary(uniqueKeysWithValues: shown.map { ($0.id.slot, $0) })
    collection.slots.reload(shown.slots)
    if !wanted.isEmpty || gallery(in: cursor?.slot) == nil { moveCursor(to: shown.first?.id.slot) }
  }

  package func moveCursor(to slot: SlotID?) {
    cursor = gallery(in: slot)?.id
    if let slot { collection.reveal(slot) }
  }

  package func moveCursor(_ move: CursorMove) {
    if let next = cursor.flatMap({ collection.slot(from: $0.slot, moving: move) }) {
      moveCursor(to: next)
    }
  }
}

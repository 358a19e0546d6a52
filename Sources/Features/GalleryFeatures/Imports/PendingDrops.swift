import DragDrop
import GalleryModel

/// The pending drops of all windows. They belong to the library, since any window that shows a
/// drop's gallery can cancel it, and a drop outlives the window that took it.
@MainActor
final class PendingDrops {
  private var drops: [SlotID: PendingDrop] = [:]
  private var placeholderCount: Int64 = 0

  var isEmpty: Bool { drops.isEmpty }

  func newPlaceholderID() -> SlotID {
    placeholderCount += 1
    return .unsaved(placeholderCount)
  }

  /// Opens a place in front of a slot, or at the end.
  func begin(in contents: GalleryContents, before slot: SlotID? = nil) -> PendingDrop {
    let placeholder = contents.slots.insertPlaceholder(
      newPlaceholderID(), aspectRatio: Tile.loadingAspectRatio, before: slot)
    return begin(in: contents, at: placeholder)
  }

  func begin(in contents: GalleryContents, at placeholder: PlaceholderContext) -> PendingDrop {
    let drop = PendingDrop(contents: contents, placeholder: placeholder)
    drops[placeholder.id] = drop
    return drop
  }

  func end(_ drop: PendingDrop) {
    drop.end()
    drops[drop.placeholder.id] = nil
  }

  func cancel(_ slot: SlotID) {
    guard let drop = drops[slot] else { return }
    drop.cancel()
    end(drop)
  }

  func cancelAll() {
    for slot in drops.keys { cancel(slot) }
  }

  /// Returns once every drop that has been read has submitted its edit.
  func waitUntilSubmitted() async {
    for drop in drops.values { await drop.task?.value }
  }
}

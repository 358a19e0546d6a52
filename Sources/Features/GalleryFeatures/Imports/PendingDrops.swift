import DragDrop
import GalleryModel
import GalleryStore

/// A drop between its release and the saving of its pictures' places. One placeholder stands for
/// all of them meanwhile, since nobody knows yet how many there are.
@MainActor
final class PendingDrop {
  let contents: GalleryContents
  let placeholder: PlaceholderContext
  /// Reads the drop, and ends once its edit has been submitted.
  var task: Task<Void, Never>?
  var joining: LibraryEditor.Joining = .never
  fileprivate(set) var isCancelled: Bool = false

  /// The sleep of `waitUntilSaved`, which the drop's end cancels.
  fileprivate var wait: Task<Void, any Error>?

  fileprivate init(contents: GalleryContents, placeholder: PlaceholderContext) {
    self.contents = contents
    self.placeholder = placeholder
  }

  /// Returns once the pictures have their places, or after `limit`.
  func waitUntilSaved(atMost limit: Duration) async {
    wait = Task { try await Task.sleep(for: limit) }
    _ = await wait?.result
  }
}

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
    drop.placeholder.deletePlaceholder()
    drops[drop.placeholder.id] = nil
    drop.wait?.cancel()
  }

  func cancel(_ slot: SlotID) {
    guard let drop = drops[slot] else { return }
    drop.isCancelled = true
    drop.task?.cancel()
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

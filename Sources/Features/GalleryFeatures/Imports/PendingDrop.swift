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
  /// The tag that its pictures get.
  var tag: String?
  /// Where its first picture lies, if it was dropped on a board.
  var placement: Placement?
  /// Gets its pictures, once they have their places.
  var didSave: @MainActor ([PictureID]) -> Void = { _ in }
  var didEnd: @MainActor () -> Void = {}
  private(set) var isCancelled: Bool = false

  /// The sleep of `waitUntilSaved`, which the drop's end cancels.
  private var wait: Task<Void, any Error>?

  init(contents: GalleryContents, placeholder: PlaceholderContext) {
    self.contents = contents
    self.placeholder = placeholder
  }

  /// Returns once the pictures have their places, or after `limit`.
  func waitUntilSaved(atMost limit: Duration) async {
    wait = Task { try await Task.sleep(for: limit) }
    _ = await wait?.result
  }

  func cancel() {
    isCancelled = true
    task?.cancel()
  }

  func end() {
    placeholder.deletePlaceholder()
    wait?.cancel()
    didEnd()
  }
}

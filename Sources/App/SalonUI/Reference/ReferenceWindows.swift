import GalleryFeatures
import GtkBridge

/// The open reference windows. The preferences list them, so that they come back at the next start.
@MainActor
final class ReferenceWindows {
  private(set) var all: [ReferenceWindow] = []
  /// Whether a gallery's window is open too.
  var hasCompany: @MainActor () -> Bool = { false }
  var mayClose: @MainActor (Window) -> Bool = { _ in true }
  var didOpenOrClose: @MainActor () -> Void = {}

  private let shared: GalleryWindow.Shared
  private var isQuitting: Bool = false

  init(shared: GalleryWindow.Shared) {
    self.shared = shared
  }

  /// Does nothing if the gallery has gone.
  func open(_ state: ReferenceState, in library: LibraryModel, host: any WindowHost) {
    guard let reference = Reference(state, in: library, isMirrored: Application.isMirrored) else {
      return
    }
    let opened = ReferenceWindow(reference, as: state, library: library, shared: shared, host: host)
    all.append(opened)
    let preferences = library.preferences
    opened.didChange = { [weak self] in self?.remember(in: preferences) }
    opened.window.onCloseRequest { [weak self, weak opened] in
      guard let self, let opened else { return true }
      guard mayClose(opened.window) else { return false }
      close(opened, preferences: preferences)
      return true
    }
    didOpenOrClose()
  }

  /// They come back at the next start.
  func closeAll(preferences: Preferences?) {
    if let preferences { remember(in: preferences) }
    isQuitting = true
    for reference in all { reference.window.close() }
    isQuitting = false
  }

  /// Closing Salon's last window is quitting, so that one comes back too.
  private func close(_ closing: ReferenceWindow, preferences: Preferences) {
    let isLast = all.count == 1 && !hasCompany()
    if isLast { remember(in: preferences) }
    all.removeAll { $0 === closing }
    if !isLast, !isQuitting { preferences.references = all.map(\.state) }
    closing.reference.model.close()
    didOpenOrClose()
  }

  private func remember(in preferences: Preferences) {
    if !isQuitting, !all.isEmpty { preferences.references = all.map(\.state) }
  }
}

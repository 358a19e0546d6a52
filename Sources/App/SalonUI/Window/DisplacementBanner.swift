import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// Says that nothing can be saved, for as long as the library is moved or replaced. It is not a dialog,
/// because it comes unasked, and a key that was meant for a note would answer one.
@MainActor
final class DisplacementBanner {
  let root: Stack
  /// Gets the banner's text.
  var didAppear: @MainActor (String) -> Void = { _ in }

  private let heading: Label = Label(
    tr("Changes cannot be saved until the library is opened again.")
  )
  .wrapping().leading().styled("heading")
  private let cause: Label = Label().wrapping().leading()
  private var reaction: Reaction?

  init(health: LibraryHealth, reopen: @escaping @MainActor () -> Void) {
    let texts = Stack(.vertical, [heading, cause]).expanding(horizontally: true)
    let button = Button(tr("Reopen Library"), clicked: reopen).aligned(.end, .center)
    root = Stack(.horizontal, spacing: 12, [texts, button]).styled("displacement")
    reaction = .updatingWidgets { [weak self] in self?.show(health.displacement.map(explain) ?? "")
    }
  }

  private func show(_ explanation: String) {
    root.isVisible = !explanation.isEmpty
    guard explanation != cause.text else { return }
    cause.text = explanation
    if !explanation.isEmpty { didAppear(sentences(explanation, heading.text)) }
  }
}

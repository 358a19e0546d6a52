import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// One editable text of the details panel, under its heading.
@MainActor
final class DetailsField {
  let root: Widget
  let input: any TextInput

  private let hint: Label = Label().wrapping().yielding().leading().styled("caption", "dim-label")
  /// Empty while the input is being filled from the library, which is not to be saved back.
  private var pictures: PictureSet = []

  init(
    _ heading: String, input: any TextInput,
    save: @escaping @MainActor (String, PictureSet) -> Void
  ) {
    self.input = input
    input.named(heading)
    root = DetailsGroup(heading, [input, hint]).root
    input.onChange { [weak self] in
      if let self, !pictures.isEmpty { save(self.input.text, pictures) }
    }
  }

  /// A nil value is one on which the pictures differ. What was typed is left alone while the input
  /// has the focus or `isSaving`, since the library is then behind it.
  func show(_ value: EditableText?, of shown: PictureSet, isSaving: Bool) {
    guard shown != pictures || !(input.hasFocusWithin || isSaving) else { return }
    pictures = []
    if input.text != value?.text ?? "" { input.text = value?.text ?? "" }
    pictures = shown
    input.setEditable(value?.canEdit ?? true)
    hint.isVisible = value?.canEdit != true
    hint.text =
      value == nil
      ? tr("Mixed. What you type replaces them all.")
      : tr("This text is too long to show whole, so it cannot be edited here.")
  }

  /// Keeps typing from going to pictures that are no longer the selection.
  func suspend() {
    pictures = []
    input.setEditable(false)
  }
}

/// Some rows of the details panel, under a heading.
@MainActor
struct DetailsGroup {
  let root: Widget
  let heading: Label

  init(_ title: String, _ rows: [Widget]) {
    heading = Label(title).leading().styled("caption-heading", "dim-label")
    root = Stack(.vertical, spacing: 6, [heading] + rows)
  }
}

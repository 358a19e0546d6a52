import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// One editable text of the details panel, under its heading.
@MainActor
final class DetailsField {
  let root: Widget
  let input: any TextInput

  private let read: (Picture) -> EditableText
  private let hint: Label = Label(
    tr("This text is too long to show whole, so it cannot be edited here.")
  )
  .wrapping().yielding().leading().styled("caption", "dim-label")
  /// Nil while the input is being filled from the library, which is not to be saved back.
  private var picture: PictureID?

  init(
    _ heading: String, input: any TextInput, read: @escaping (Picture) -> EditableText,
    save: @escaping @MainActor (String, PictureID) -> Void
  ) {
    self.input = input
    self.read = read
    input.named(heading)
    let label = Label(heading).leading().styled("caption-heading", "dim-label")
    root = Stack(.vertical, spacing: 3, [label, input, hint])
    input.onChange { [weak self] in
      if let self, let picture { save(self.input.text, picture) }
    }
  }

  /// What was typed is left alone while the input has the focus or `isSaving`, since the library is
  /// then behind it.
  func show(_ shown: Picture, isSaving: Bool) {
    guard shown.id != picture || !(input.hasFocusWithin || isSaving) else { return }
    let value = read(shown)
    picture = nil
    if input.text != value.text { input.text = value.text }
    picture = shown.id
    input.setEditable(value.canEdit)
    hint.isVisible = !value.canEdit
  }
}

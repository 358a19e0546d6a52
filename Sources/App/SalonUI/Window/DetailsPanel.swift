import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Scheduling

/// The title, note and facts of the selected picture. What is typed is saved as it is typed.
@MainActor
final class DetailsPanel {
  private struct FactRow {
    let root: Widget
    let name: Label
    let value: Label
  }

  let root: Stack

  /// Called when the keys should go back to the pictures.
  var didFinishTyping: @MainActor () -> Void = {}

  private let editor: DetailsEditor
  private let fields: [DetailsField]
  private let facts: Stack = Stack(.vertical, spacing: 10)
  private let form: ScrolledWindow
  private let empty: StatusPage = StatusPage().styled("compact").expanding(vertically: true)
  private var factRows: [FactRow] = []
  private var shown: Picture?
  private var reaction: Reaction?

  init(editor: DetailsEditor) {
    self.editor = editor
    let title = TextField(placeholder: tr("Title"))
    fields = [
      DetailsField(
        tr("Title"), input: title, read: \.editableTitle,
        save: editor.setTitle),
      DetailsField(
        tr("Note"), input: TextArea().styled("note").sized(height: 110), read: \.editableNote,
        save: editor.setNote),
    ]
    let buttons = Stack(.vertical, spacing: 6, [Button(.openSource), Button(.openWith)])
    let rows = fields.map(\.root) + [facts, buttons]
    form = ScrolledWindow(Stack(.vertical, spacing: 14, rows).styled("form")).expanding(
      vertically: true)
    root = Stack(.vertical, [form, empty]).styled("details", "background").sized(width: 260)
      .expanding(horizontally: false)
    empty.set(
      icon: "document-properties-symbolic", title: tr("No Details"),
      description: tr("Select one picture to see its details."))
    title.onEnter { [weak self] in self?.didFinishTyping() }
    // A field that loses the focus shows what was saved, once the focus has really moved on.
    for field in fields {
      field.input.onFocusLeave { [weak self] in
        editor.endTyping()
        Task { self?.update() }
      }
    }
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  private static func row(_ name: Label, _ value: Widget) -> Widget {
    Stack(.vertical, spacing: 3, [name.leading().styled("caption-heading", "dim-label"), value])
  }

  private func update() {
    let old = shown
    shown = editor.picture
    // What is typed next must not overwrite the text of a picture that the user never chose.
    if old != nil, shown?.id != old?.id, root.holdsWindowsFocus { didFinishTyping() }
    form.isVisible = shown != nil
    empty.isVisible = shown == nil
    guard let picture = shown else { return }
    for field in fields { field.show(picture, isSaving: editor.isSaving) }
    if picture.id != old?.id || picture.original != old?.original { show(picture.factSheet) }
  }

  /// The rows are reused, because GTK 4.8 reads freed memory when the focus leaves a removed label.
  private func show(_ sheet: [(name: String, value: String)]) {
    while factRows.count < sheet.count {
      let name = Label()
      let value = Label().wrapping(lines: 3).yielding().leading().selectable()
      let row = FactRow(root: Self.row(name, value), name: name, value: value)
      facts.append(row.root)
      factRows.append(row)
    }
    for (index, row) in factRows.enumerated() { row.root.isVisible = index < sheet.count }
    for (row, fact) in zip(factRows, sheet) {
      row.name.text = fact.name
      row.value.text = fact.value
    }
  }
}

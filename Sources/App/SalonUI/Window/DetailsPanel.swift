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

  private let editor: DetailsEditor
  private let title: TextField = TextField(placeholder: tr("Title")).named(tr("Title"))
  private let note: TextArea = TextArea().named(tr("Note")).styled("note").sized(height: 110)
  private let noteHint: Label = Label(
    tr("This note is too long to show whole, so it cannot be edited here.")
  )
  .wrapping().yielding().leading().styled("caption", "dim-label")
  private let facts: Stack = Stack(.vertical, spacing: 10)
  private let form: ScrolledWindow
  private let empty: StatusPage = StatusPage().styled("compact").expanding(vertically: true)
  private var factRows: [FactRow] = []
  private var shown: Picture?
  /// True while the fields are set from the library, which is not to be saved back.
  private var isFilling: Bool = false
  private var reaction: Reaction?

  init(editor: DetailsEditor) {
    self.editor = editor
    let rows: [Widget] = [
      Self.row(Label(tr("Title")), title), Self.row(Label(tr("Note")), note), noteHint, facts,
      Stack(.vertical, spacing: 6, [Button(.openSource), Button(.openWith)]),
    ]
    form = ScrolledWindow(Stack(.vertical, spacing: 14, rows).styled("form")).expanding(
      vertically: true)
    root = Stack(.vertical, [form, empty]).styled("details", "background").sized(width: 260)
      .expanding(horizontally: false)
    empty.set(
      icon: "document-properties-symbolic", title: tr("No Details"),
      description: tr("Select one picture to see its details."))
    title.onChange { [weak self] in
      if let self, let id = editedPicture { editor.setTitle(title.text, of: id) }
    }
    note.onChange { [weak self] in
      if let self, let id = editedPicture { editor.setNote(note.text, of: id) }
    }
    // A field that loses the focus shows what was saved, once the focus has really moved on.
    for field in [title, note] { field.onFocusLeave { [weak self] in Task { self?.update() } } }
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  private var editedPicture: PictureID? { isFilling ? nil : shown?.id }

  private static func row(_ name: Label, _ value: Widget) -> Widget {
    Stack(.vertical, spacing: 3, [name.leading().styled("caption-heading", "dim-label"), value])
  }

  private func update() {
    let old = shown
    shown = editor.picture
    form.isVisible = shown != nil
    empty.isVisible = shown == nil
    guard let picture = shown else { return }
    // The field that is being typed in is left alone, since the library is a little behind it.
    let isNew = picture.id != old?.id
    isFilling = true
    if isNew || !title.hasFocusWithin { showTitle(of: picture) }
    if isNew || !note.hasFocusWithin { showNote(of: picture) }
    isFilling = false
    if isNew || picture.original != old?.original { show(picture.factSheet) }
  }

  private func showTitle(of picture: Picture) {
    editor.didShowTitle(of: picture)
    let text = picture.editableTitle
    if title.text != text { title.text = text }
  }

  private func showNote(of picture: Picture) {
    let (text, isWhole) = picture.editableNote
    if note.text != text { note.text = text }
    note.setEditable(isWhole)
    noteHint.isVisible = !isWhole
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

import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Texts

/// The title, note and facts of the selected picture. What is typed is saved as it is typed.
@MainActor
final class DetailsPanel {
  let root: Stack

  private let grid: Grid
  private let title: TextField = TextField(placeholder: tr("Title")).named(tr("Title"))
  private let note: TextArea = TextArea().named(tr("Note")).styled("note").sized(height: 110)
  private let facts: Stack = Stack(.vertical, spacing: 10)
  private let form: ScrolledWindow
  private let empty: StatusPage = StatusPage().styled("compact").expanding(vertically: true)
  private var factRows: [(row: Widget, name: Label, value: Label)] = []
  private var shown: Picture?
  /// What an emptied field goes back to, and not to the last letter that was deleted.
  private var titleBeforeTyping: String = ""
  private var isFilling: Bool = false

  init(grid: Grid) {
    self.grid = grid
    let buttons: [Widget] = [
      Button(tr("Open Source Page"), action: "open-source"),
      Button(tr("Open With…"), action: "open-with"),
    ]
    let rows: [Widget] = [
      Self.row(Label(tr("Title")), title), Self.row(Label(tr("Note")), note), facts,
      Stack(.vertical, spacing: 6, buttons),
    ]
    form = ScrolledWindow(Stack(.vertical, spacing: 14, rows).styled("form")).expanding(
      vertically: true)
    root = Stack(.vertical, [form, empty]).styled("details", "background").sized(width: 260)
      .expanding(horizontally: false)
    empty.set(
      icon: "document-properties-symbolic", title: tr("No Details"),
      description: tr("Select one picture to see its details."))
    title.onChange { [weak self] in self?.save() }
    note.onChange { [weak self] in self?.save() }
    root.onFocusLeave { [weak self] in Task { self?.update() } }
    for signal in [grid.didChange, grid.session.details.didChange] {
      signal.observe(self) { $0.update() }
    }
    update()
  }

  private static func row(_ name: Label, _ value: Widget) -> Widget {
    Stack(.vertical, spacing: 3, [name.leading().styled("caption-heading", "dim-label"), value])
  }

  private func save() {
    guard !isFilling, let shown else { return }
    grid.session.describe(
      shown.id, title: title.text.trimmed.isEmpty ? titleBeforeTyping : title.text, note: note.text)
  }

  private func update() {
    if let id = grid.soleSelection { grid.session.details.prefetch([id]) }
    let picture: Picture? = grid.solePicture
    (form.isVisible, empty.isVisible) = (picture != nil, picture == nil)
    let old: Picture? = shown
    shown = picture
    guard let picture else { return }
    // What comes back from the library while the user types is a little behind.
    if picture.id != old?.id || !root.hasFocusWithin {
      (isFilling, titleBeforeTyping) = (true, picture.title)
      if title.text != picture.title { title.text = picture.title }
      if note.text != picture.note { note.text = picture.note }
      isFilling = false
    }
    guard picture.id != old?.id || picture.original != old?.original else { return }
    show(picture.factSheet)
  }

  /// The rows are reused. GTK 4.8 reads freed memory when the focus goes from a removed label to another.
  private func show(_ sheet: [(name: String, value: String)]) {
    while factRows.count < sheet.count {
      let (name, value): (Label, Label) = (
        Label(), Label().wrapping(lines: 3).yielding().leading().selectable()
      )
      let row: Widget = Self.row(name, value)
      facts.append(row)
      factRows.append((row, name, value))
    }
    for (index, parts) in factRows.enumerated() { parts.row.isVisible = index < sheet.count }
    for (parts, fact) in zip(factRows, sheet) { (parts.name.text, parts.value.text) = fact }
  }
}

import GtkBridge

/// A card of rows in the details panel, each with a name and a value. The rows are reused, because
/// GTK 4.8 reads freed memory when the focus leaves a removed label.
@MainActor
final class RowList {
  private struct Row {
    let root: Widget
    let name: Label
    let value: Label
  }

  let root: Widget

  private let card: Stack = Stack(.vertical).styled("card", "rows")
  private let activate: (@MainActor (Int) -> Void)?
  private var rows: [Row] = []

  /// With `activate`, each row is a button that gives it its index. Otherwise values can be selected.
  init(_ title: String, activate: (@MainActor (Int) -> Void)? = nil) {
    self.activate = activate
    root = DetailsGroup(title, [card]).root
  }

  func show(_ entries: [(name: String, value: String)]) {
    while rows.count < entries.count { rows.append(activate == nil ? addFact() : addButton()) }
    for (index, row) in rows.enumerated() { row.root.isVisible = index < entries.count }
    for (row, entry) in zip(rows, entries) {
      row.name.text = entry.name
      row.value.text = entry.value
      row.value.described(entry.name)
    }
    root.isVisible = !entries.isEmpty
  }

  private func addFact() -> Row {
    let name = Label().leading().styled("dim-label").aligned(.start, .start)
    let value = Label().wrapping(lines: 3).yielding().trailing().selectable().expanding(
      horizontally: true)
    let row = Stack(.horizontal, spacing: 12, [name, value]).styled("row")
    card.append(row)
    return Row(root: row, name: name, value: value)
  }

  private func addButton() -> Row {
    let name = Label().ellipsized().yielding().leading().expanding(horizontally: true)
    let value = Label().styled("dim-label", "numeric")
    let content = Stack(.horizontal, spacing: 8, [name, value, Icon("go-next-symbolic")])
    let button = Button(content: content) { [activate, index = rows.count] in activate?(index) }
    card.append(button.styled("flat", "row"))
    return Row(root: button, name: name, value: value)
  }
}

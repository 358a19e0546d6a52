import GalleryFeatures
import GtkBridge

/// The suggestions for a field. Tab or a click takes one, and so does Enter once the arrow keys have
/// chosen it. The focus never leaves the field.
@MainActor
final class SuggestionList {
  private struct Row {
    let button: Button
    let title: Label
    let detail: Label
  }

  let root: Stack
  /// Gets the field's new text.
  var take: @MainActor (String) -> Void = { _ in }

  private var rows: [Row] = []
  private var suggestions: [Suggestion] = []
  private var chosen: Int?

  init(_ axis: Stack.Axis) {
    root = Stack(axis, spacing: axis == .horizontal ? 6 : 0).styled("suggestions").skippedByFocus()
    root.isVisible = false
  }

  var isEmpty: Bool { suggestions.isEmpty }

  /// The text that Enter takes in place of what is typed, if the arrow keys have chosen one.
  var chosenCompletion: String? { chosen.map { suggestions[$0].completion } }

  func show(_ new: [Suggestion]) {
    guard new != suggestions else { return }
    suggestions = new
    while rows.count < new.count { addRow() }
    for (row, suggestion) in zip(rows, new) {
      row.title.text = suggestion.title
      row.detail.text = suggestion.detail
      row.detail.isVisible = !suggestion.detail.isEmpty
      row.button.named(suggestion.title)
    }
    for (index, row) in rows.enumerated() { row.button.isVisible = index < new.count }
    root.isVisible = !new.isEmpty
    choose(nil)
  }

  /// False if the key means nothing to the list.
  func handle(_ key: KeyPress) -> Bool {
    guard !suggestions.isEmpty else { return false }
    switch key.name {
    case "Tab": take(suggestions[chosen ?? 0].completion)
    case "Down": choose(chosen.map { ($0 + 1) % suggestions.count } ?? 0)
    case "Up": choose(chosen.flatMap { $0 > 0 ? $0 - 1 : nil })
    default: return false
    }
    return true
  }

  private func choose(_ index: Int?) {
    chosen = index
    for (number, row) in rows.enumerated() { row.button.setStyle("chosen", number == index) }
  }

  private func addRow() {
    let index = rows.count
    let title = Label().limited(toLetters: 24).leading().expanding(horizontally: true)
    let detail = Label().styled("dim-label", "caption", "numeric")
    let button = Button(content: Stack(.horizontal, spacing: 8, [title, detail])) { [weak self] in
      if let self, suggestions.indices.contains(index) { take(suggestions[index].completion) }
    }
    root.append(button.styled("flat").expanding(horizontally: false))
    rows.append(Row(button: button, title: title, detail: detail))
  }
}

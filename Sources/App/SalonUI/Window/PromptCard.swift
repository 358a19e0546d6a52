import DragDrop
import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The card in which a title, tags or a section's name is typed. It is part of the window and no
/// popover, so that the very next key goes to its field.
@MainActor
final class PromptCard {
  private static let width: Double = 320
  /// About the height of a card with one line of help.
  private static let height: Double = 120

  private static let heightWithSuggestions: Double = 300

  let root: Stack = Stack(.vertical, spacing: 8).styled("prompt").sized(width: Int(width)).aligned(
    .start, .start)
  /// Called when the keys should go back to the pictures.
  var didFinish: @MainActor () -> Void = {}
  /// The view that the card lies over, and the grid inside that.
  var surroundings: (area: Widget, grid: Widget)?

  private let prompting: Prompting
  private let summary: SummaryReader
  private let suggester: Suggester
  private let heading: Label = Label().ellipsized().yielding().leading().styled("heading")
  private let field: TextField = TextField(placeholder: "")
  private let chips: TagChips
  private let suggestions: SuggestionList = SuggestionList(.vertical)
  private let preview: Label = Label().wrapping().yielding().leading()
  private let hint: Label = Label().wrapping().yielding().leading().styled("caption", "dim-label")
  private var shown: Prompting.Question?
  private var isEdited: Bool = false
  private var isFilling: Bool = false

  /// Until when a lost selection is put back. Nil once a key has been pressed.
  private var reselectsUntil: ContinuousClock.Instant?
  private var reaction: Reaction?

  init(prompting: Prompting, summary: SummaryReader, suggester: Suggester, marks: MarkCommands) {
    self.prompting = prompting
    self.summary = summary
    self.suggester = suggester
    chips = TagChips(width: Self.width - 24, marks: marks)
    root.setChildren([heading, field, suggestions.root, chips.root, preview, hint])
    suggestions.take = { [weak self] in
      self?.field.text = $0 + ", "
      self?.field.continueEditing()
    }
    field.onChange { [weak self] in self?.didType() }
    field.onDeselect { [weak self] in self?.reselect() }

    root.onKey { [weak self] in self?.handle($0) ?? false }
    root.onFocusLeave { [weak self] in
      Task {
        guard let self, self.shown != nil, !self.root.holdsWindowsFocus else { return }
        prompting.leave()
      }
    }
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  private func didType() {
    guard !isFilling else { return }
    isEdited = true
    prompting.type(field.text)
    suggestions.show(
      shown == .tags ? suggester.tags(completing: field.text, except: chips.common) : [])
  }

  /// On X11, GTK drops a selection that directly follows another, when the server confirms the end of that one.
  /// What was typed would then go in front of the old title.
  private func reselect() {
    guard let deadline = reselectsUntil.take(), .now < deadline else { return }
    Reaction.runBeforeNextEvent { [weak self] in
      if let self, !isEdited, field.holdsWindowsFocus { field.beginEditing() }
    }
  }

  private func handle(_ key: KeyPress) -> Bool {
    reselectsUntil = nil
    if key.name == "Escape" {
      prompting.cancel()
      return true
    }
    guard field.holdsWindowsFocus else { return false }
    guard key.name == "Return" else { return suggestions.handle(key) }
    if let completion = suggestions.chosenCompletion { prompting.type(completion) }
    prompting.submit(step: key.held.shift ? -1 : 1)
    return true
  }

  private func update() {
    let question = prompting.question
    let isNew = question != shown
    shown = question
    guard let question else {
      if root.holdsWindowsFocus { didFinish() }
      root.isVisible = false
      return
    }
    root.isVisible = true
    heading.text = prompting.heading
    hint.text = prompting.hint
    hint.isVisible = !hint.text.isEmpty
    preview.text = prompting.preview?.text ?? ""
    preview.isVisible = prompting.preview != nil
    preview.setStyle("error", prompting.preview?.isProblem == true)
    if question != .tags || isNew { chips.show([]) }
    if question == .tags, let tags = summary.current?.tags { chips.show(tags) }
    if isNew { isEdited = false }
    if isNew || (!isEdited && field.text != prompting.offeredText) { offerText() }
    if isNew { place() }

  }

  private func offerText() {
    reselectsUntil = nil
    isFilling = true
    field.text = prompting.offeredText
    isFilling = false
    suggestions.show([])
    field.named(prompting.heading).beginEditing()
    reselectsUntil = .now + .milliseconds(500)
  }

  /// Below its cell, or above that if there is no room, or else at the top in the middle.
  private func place() {
    guard let (area, grid) = surroundings else { return }
    let bounds = area.bounds
    let top = grid.isVisible ? grid.convert(Point.zero, to: area)?.y ?? 0 : 0
    var corner = Point(x: (bounds.width - Self.width) / 2, y: top + 12)
    if let cell = prompting.cellFrame.flatMap({ grid.convert($0, to: area) }) {
      corner.x = Application.isMirrored ? bounds.width - cell.maxX : cell.x
      let height = shown == .tags ? Self.heightWithSuggestions : Self.height
      let fitsBelow = cell.maxY + height + 12 < bounds.height
      corner.y = fitsBelow ? cell.maxY + 6 : max(cell.y - height, 6)
    }
    root.setMargins(start: min(corner.x, bounds.width - Self.width - 8), top: corner.y)
  }
}

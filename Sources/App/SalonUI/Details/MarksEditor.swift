import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages

/// The stars, the flag and the tags in the details panel.
@MainActor
final class MarksEditor {
  let root: Stack = Stack(.vertical, spacing: 16)
  /// Called when the keys should go back to the pictures.
  var didFinishTyping: @MainActor () -> Void = {}

  private let marks: MarkCommands
  private let suggester: Suggester
  private let line: Stack = Stack(.horizontal).styled("rating")
  private let rating: DetailsGroup
  private let chips: TagChips
  private let field: TextField = TextField(placeholder: tr("Add a tag")).named(tr("Add a tag"))
  private let suggestions: SuggestionList = SuggestionList(.vertical)
  private var starButtons: [Button] = []
  private var flagButtons: [(flag: Marks.Flag, button: Button)] = []
  private var stars: Int?
  private var flag: Marks.Flag?

  init(width: Double, marks: MarkCommands, suggester: Suggester) {
    self.marks = marks
    self.suggester = suggester
    chips = TagChips(width: width, marks: marks)
    rating = DetailsGroup(tr("Rating"), [line])
    root.setChildren([
      rating.root, DetailsGroup(tr("Tags"), [chips.root, field, suggestions.root]).root,
    ])
    addButtons()
    suggestions.take = { [weak self] in self?.addTags(in: $0) }
    field.onChange { [weak self] in
      if let self { suggestions.show(suggester.tags(completing: field.text, except: chips.common)) }
    }
    field.onKey { [weak self] in self?.handle($0) ?? false }
  }

  /// A nil value is one on which the pictures differ.
  func show(stars: Int?, flag: Marks.Flag?, tags: [SelectionSummary.TagUse]) {
    self.stars = stars
    self.flag = flag
    rating.heading.text =
      switch (stars, flag) {
      case (nil, nil): tr("Rating · Mixed")
      case (nil, _): tr("Rating · Mixed stars")
      case (_, nil): tr("Rating · Mixed flags")
      default: tr("Rating")
      }
    for (button, count) in zip(starButtons, 1...) {
      let isLit = count <= stars ?? 0
      button.setIcon(isLit ? "starred-symbolic" : "non-starred-symbolic")
      button.setPressed(isLit)
    }
    for entry in flagButtons { entry.button.setPressed(entry.flag == flag) }
    chips.show(tags)
  }

  /// A tag that was half typed for other pictures must not go to these.
  func clearField() {
    field.text = ""
  }

  /// A click on what is set already takes it away.
  private func addButtons() {
    starButtons = (1...Marks.starRange.upperBound).map { count in
      Button(toggleIcon: "non-starred-symbolic", name: MarkChange.stars(count).spoken) {
        [weak self] in
        if let self { marks.markSelectionInPlace([.stars(stars == count ? 0 : count)]) }
      }.styled("flat", "star")
    }
    flagButtons = [Marks.Flag.pick, .reject].map { own in
      let button = Button(
        toggleIcon: "salon-\(own.rawValue)-symbolic", name: WindowAction.flag(own).plainTitle
      ) { [weak self] in
        if let self { marks.markSelectionInPlace([.flag(flag == own ? .unflagged : own)]) }
      }
      return (own, button.styled("flat", own.rawValue))
    }
    let space = Stack(.horizontal).expanding(horizontally: true)
    line.setChildren(starButtons + [space] + flagButtons.map(\.button))
  }

  private func handle(_ key: KeyPress) -> Bool {
    guard key.name == "Return" || key.name == "Escape" else { return suggestions.handle(key) }
    if key.name == "Return", !field.text.isEmpty {
      addTags(in: suggestions.chosenCompletion ?? field.text)
    } else {
      clearField()
      didFinishTyping()
    }
    return true
  }

  private func addTags(in text: String) {
    marks.tagSelection(with: text)
    clearField()
  }
}

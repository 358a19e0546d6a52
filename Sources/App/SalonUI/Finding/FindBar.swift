import GalleryFeatures
import GtkBridge
import Localization
import Observation
import Scheduling
import Texts

/// The field for a query, and the menus that write terms into it. It lies in a plain box: a
/// `GtkSearchBar` slides in, which would resize the grid on every frame of the slide.
@MainActor @Observable
final class FindBar {
  /// A button that names a choice, and opens its menu.
  @MainActor
  private struct Chip {
    let label: Label = Label()
    let dot: Swatch = Swatch(radius: 6)
    let popup: PopupButton

    init(name: String, menu: @escaping @MainActor () -> [[MenuItem]]) {
      dot.root.styled("dot").sized(width: 12, height: 12).aligned(.center, .center).isVisible =
        false
      popup = PopupButton(
        Stack(.horizontal, spacing: 4, [dot.root, label, Icon("pan-down-symbolic", size: 12)]),
        name: name,
        menu: menu)
    }
  }

  let root: Stack = Stack(.vertical, spacing: 6).styled("find-bar")
  /// Called when the focus should go to the results, or back to the gallery.
  @ObservationIgnored var didLeave: @MainActor () -> Void = {}

  private let finding: Finding
  private let suggester: Suggester
  private let tallies: Tallies
  private let target: SearchTarget
  private let field: TextField = TextField(searchingFor: "").named(tr("Search")).expanding(
    horizontally: true)
  private let save: Button = Button(tr("Save"), action: WindowAction.saveQuery.name)
  private let saveEdit: Button = Button(tr("Save"), action: WindowAction.saveQuery.name).styled(
    "suggested-action")
  private let problem: Label = Label().wrapping().leading().styled("caption", "error")
  private let chipRow: Stack = Stack(.horizontal, spacing: 6).styled("facets")
  private let suggestions: SuggestionList = SuggestionList(.horizontal)
  @ObservationIgnored private var sample: SampleChip?
  @ObservationIgnored private var colorMenu: ColorMenu?

  @ObservationIgnored private var scope: Chip?
  @ObservationIgnored private var chips: [(facet: Facet, chip: Chip)] = []
  @ObservationIgnored private var reaction: Reaction?
  /// True while the field is given the model's text, which is not to be sent back.
  @ObservationIgnored private var isFilling: Bool = false
  /// The facet whose menu was opened last.
  private var openFacet: Facet = .stars
  /// Whether the text was last changed by typing, so that suggestions are of use.
  private var isTyping: Bool = false

  init(
    finding: Finding, suggester: Suggester, tallies: Tallies, target: SearchTarget,
    bridge: DragDropBridge
  ) {
    self.target = target
    self.finding = finding
    self.suggester = suggester
    self.tallies = tallies
    root.isVisible = false
    field.leaveDropsToParent()
    bridge.attach(target.interaction, to: root)
    let purpose = WindowAction.saveQuery.definition.title
    save.named(purpose).setTooltip(purpose)
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  static func scopeValue(isEverywhere: Bool) -> String { isEverywhere ? "everywhere" : "here" }

  /// The value of the open menu's option that the query has.
  var chosenValue: String {
    let terms = openFacet.terms(in: finding.text)
    return Self.value(of: terms.count > 1 ? "\n" : terms.first ?? "", in: openFacet)
  }

  func beginEditing(selectingAll: Bool = true) {
    update()
    if selectingAll { field.beginEditing() } else { field.continueEditing() }
  }

  /// Takes the value of a menu's option.
  func choose(_ value: String) {
    let name = value.prefix { $0 != " " }
    guard let facet = Facet(rawValue: String(name)) else { return }
    let term = String(value.dropFirst(name.count + 1))
    let text = facet.applying(term, to: finding.text)
    isTyping = term.hasSuffix(":")
    finding.setText(text.isEmpty || isTyping ? text : text + " ")
    if isTyping { beginEditing(selectingAll: false) } else { didLeave() }
  }

  private static func value(of term: String, in facet: Facet) -> String {
    "\(facet.rawValue) \(term)"
  }

  /// The widgets are put together when the bar first opens.
  private func build() {
    let scope = Chip(name: tr("Where to Look")) {
      [
        [false, true].map {
          .option(
            Self.scopeTitle(isEverywhere: $0), action: ValueAction.searchScope.rawValue,
            value: Self.scopeValue(isEverywhere: $0))
        }
      ]
    }
    self.scope = scope
    chips = Facet.allCases.map { facet in
      (facet, Chip(name: facet.title) { [weak self] in self?.menu(for: facet) ?? [] })
    }
    chipRow.setChildren([scope.popup.root] + chips.map(\.chip.popup.root))
    let strip = ScrolledWindow(Stack(.horizontal, [chipRow, suggestions.root])).sideways()
    let sample = SampleChip(finding: finding)
    self.sample = sample
    root.setChildren([
      Stack(.horizontal, spacing: 6, [sample.root, field, save, saveEdit]), strip, problem,
    ])
    suggestions.take = { [weak self] in self?.complete($0) }
    field.onChange { [weak self] in
      guard let self, !isFilling else { return }
      isTyping = true
      finding.setText(field.text)
    }
    field.onKey { [weak self] in self?.handle($0) ?? false }
    field.onFocusLeave { [weak self] in self?.isTyping = false }
  }

  private static func scopeTitle(isEverywhere: Bool) -> String {
    isEverywhere ? tr("Everywhere") : tr("Only Here")
  }

  private func menu(for facet: Facet) -> [[MenuItem]] {
    openFacet = facet
    var groups: [[MenuItem]] = facet.options(tags: tallies.tags).map { group in
      group.map {
        .option(
          $0.title, action: ValueAction.filterTerm.rawValue,
          value: Self.value(of: $0.term, in: facet))
      }
    }
    guard facet == .colour else { return groups }
    let colors = ColorMenu { [weak self] in self?.choose(Self.value(of: $0, in: facet)) }
    colorMenu = colors
    groups[1] = [.custom(colors.root)]
    return groups + [MenuItem.items(.chooseColor, .eyedropper)]
  }

  private func handle(_ key: KeyPress) -> Bool {
    if suggestions.handle(key) { return true }
    if key.name == "Return", let completion = suggestions.chosenCompletion {
      complete(completion)
      return true
    }
    guard ["Escape", "Down", "Return"].contains(key.name) else { return false }
    if key.name == "Escape" { finding.close() }
    if key.name == "Return", finding.editedGallery != nil { finding.save() }
    didLeave()
    return true
  }

  private func complete(_ text: String) {
    finding.setText(text)
    beginEditing(selectingAll: false)
  }

  private func update() {
    if finding.isOpen, scope == nil { build() }
    root.isVisible = finding.isOpen
    if field.text != finding.text {
      isFilling = true
      field.text = finding.text
      isFilling = false
    }
    guard finding.isOpen else { return }
    field.setStyle("drop-target", target.isHovered)
    sample?.update()
    field.setPlaceholder(
      finding.searchesEverywhere
        ? tr("Search all pictures, or drop a picture or a colour") : tr("Filter these pictures"))
    scope?.label.text = Self.scopeTitle(isEverywhere: finding.searchesEverywhere)
    scope?.popup.root.isVisible = finding.editedGallery == nil && finding.sample == nil
    for (facet, chip) in chips {
      let summary = facet.summary(of: finding.text)
      chip.label.text = summary ?? facet.title
      chip.popup.root.setStyle("active", summary != nil)

      let color = facet == .colour ? Facet.color(in: finding.text) : nil
      chip.dot.root.isVisible = color != nil
      chip.dot.color = color ?? 0
    }
    suggestions.show(isTyping ? suggester.terms(completing: finding.text) : [])
    chipRow.isVisible = suggestions.isEmpty
    // A term that is still being completed is not yet wrong.
    problem.text =
      (suggestions.isEmpty ? finding.problem : finding.earlierProblem) ?? finding.subjectFailure
      ?? ""
    problem.isVisible = !problem.text.isEmpty
    save.isVisible = finding.editedGallery == nil && finding.canSave
    saveEdit.isVisible = finding.editedGallery != nil

  }
}

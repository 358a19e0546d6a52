import DragDrop
import GalleryModel
import GalleryStore
import Localization
import Messages
import Observation
import Texts

/// The one-line questions that a window asks over its pictures: a title, tags, or a section's name.
@MainActor @Observable
package final class Prompting {
  package enum Question: Equatable {
    case title(PictureID)
    case titlePattern([PictureID])
    case tags
    /// A nil picture is the gallery's end.
    case newSection(before: PictureID?)
    case sectionOf([PictureID])
    case sectionName(Section)
  }

  private static let previewCount: Int = 2

  package private(set) var question: Question?
  /// The first titles that the pattern makes, or what is wrong with it.
  package private(set) var preview: (text: String, isProblem: Bool)?

  private let selection: SelectionModel
  private let viewport: GridViewport
  private let viewer: Viewer
  private let details: PictureDetails
  private let editor: WindowEditor
  private let marks: MarkCommands
  private let sections: SectionCommands
  /// What has been typed. Nil while the field is as it was offered.
  @ObservationIgnored private var typed: String?

  init(
    selection: SelectionModel, viewport: GridViewport, viewer: Viewer, details: PictureDetails,
    editor: WindowEditor, marks: MarkCommands, sections: SectionCommands
  ) {
    self.selection = selection
    self.viewport = viewport
    self.viewer = viewer
    self.details = details
    self.editor = editor
    self.marks = marks
    self.sections = sections
  }

  package var heading: String {
    switch question {
    case .title, nil: tr("Title")
    case .titlePattern(let ids): tr("Retitle \(pictureCount(ids.count))")
    case .tags: tr("Tag \(details.name(of: selection.orderedIDs))")
    case .newSection, .sectionOf: tr("New Section")
    case .sectionName: tr("Section")
    }
  }

  /// What the field starts with. A title may be read only after the question is asked.
  package var offeredText: String {
    switch question {
    case .title(let id): details[id]?.editableTitle.text ?? ""
    case .titlePattern: "{gallery} {n}"
    case .sectionName(let section): section.displayName
    default: ""
    }
  }

  package var hint: String {
    switch question {
    case .title: tr("Enter goes on to the next picture, and Shift+Enter back.")
    case .titlePattern where preview?.isProblem != true:
      tr("The fields are \(TitlePattern.Field.list).")
    case .tags: tr("Commas separate tags, and Tab takes a suggestion.")
    default: ""
    }
  }

  /// The cell that the question is about, in the grid's coordinates, if it is in view.
  package var cellFrame: Rect? {
    let slot: SlotID? =
      switch question {
      case .title(let id), .newSection(let id?): id.slot
      case .sectionName(let section): section.id.slot
      case .tags: selection.soleID?.slot
      default: nil
      }
    return viewer.current == nil ? slot.flatMap(viewport.frameInView) : nil
  }

  /// Asks for a new name of what has the cursor: a heading, a picture, or several by a pattern.
  package func retitle() {
    if selection.focusedHeading != nil { return renameSection() }
    guard !selection.contents.source.holdsTrash else { return }
    if let id = selection.soleID {
      ask(.title(id))
    } else if selection.count > 1 {
      ask(.titlePattern(selection.orderedIDs))
    }
  }

  package func tag() {
    ask(.tags)
  }

  package func startSection() {
    ask(.newSection(before: selection.orderedIDs.first))
  }

  package func groupSelection() {
    ask(selection.count > 0 ? .sectionOf(selection.orderedIDs) : .newSection(before: nil))
  }

  package func renameSection() {
    if let section = selection.section { ask(.sectionName(section)) }
  }

  package func type(_ text: String) {
    typed = text
    if case .titlePattern(let ids) = question { showPreview(of: text, for: ids) }
  }

  /// What Enter does. For a title it goes on by `step`, to the next picture or the one before.
  package func submit(step: Int = 1) {
    let text = typed ?? offeredText
    switch question {
    case .title(let id):
      leave()
      if let next = selection.contents.neighbour(of: id, step: step) { moveOn(to: next) }
      return
    case .titlePattern(let ids):
      guard let pattern = pattern(text) else { return }
      selection.contents.keptInView.formUnion(ids)
      editor.perform(.retitle(ids, pattern))
    case .tags: marks.tagSelection(with: text)
    case .newSection(let picture): sections.start(named: text, before: picture)
    case .sectionOf(let ids): sections.group(ids, named: text)
    case .sectionName, nil: return leave()
    }
    cancel()
  }

  /// The focus has moved on. A name that was typed over an old one is kept.
  package func leave() {
    switch (question, typed) {
    case (.title(let id), let text?):
      selection.contents.keptInView.insert(id)
      editor.perform(.describe(id, PicturePatch(title: text)))
    case (.sectionName(let section), let text?): sections.rename(section.id, to: text)
    default: break
    }
    cancel()
  }

  package func cancel() {
    question = nil
    typed = nil
    preview = nil
  }

  private func ask(_ new: Question) {
    leave()
    question = new
    switch new {
    case .title(let id):
      viewport.reveal(id)
      details.prefetch(
        [id] + [1, -1].compactMap { selection.contents.neighbour(of: id, step: $0) })
    case .titlePattern(let ids): showPreview(of: offeredText, for: ids)
    case .sectionName(let section): viewport.collection.reveal(section.id.slot)
    default: break
    }
  }

  private func moveOn(to id: PictureID) {
    if viewer.current == nil { selection.value = Selection([id]) } else { viewer.open(id) }
    ask(.title(id))
  }

  /// Nil for a wrong pattern, which the preview then explains.
  private func pattern(_ text: String) -> TitlePattern? {
    do {
      return try TitlePattern(text)
    } catch {
      preview = (explain(error), true)
      return nil
    }
  }

  private func showPreview(of text: String, for ids: [PictureID]) {
    guard let pattern = pattern(text) else { return }
    editor.reader.read { [first = Array(ids.prefix(Self.previewCount))] in
      try $0.titles(of: first, by: pattern, count: ids.count).map(\.title)
    } then: { [weak self] titles in
      guard let self, let titles, question == .titlePattern(ids), typed ?? offeredText == text
      else { return }
      let lines =
        titles.map { $0.withoutControlCharacters.shortened(to: 60) }
        + (ids.count > titles.count ? ["…"] : [])
      preview = (lines.joined(separator: "\n"), false)
    }
  }
}

import GLibBridge
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages
import Texts

/// The rows of the details panel, for one picture or many. What is typed is saved as it is typed.
@MainActor
final class DetailsForm {
  private static let mostHolders: Int = 12

  let root: ScrolledWindow

  private let model: WindowModel
  private let galleries: GalleryIndex
  private let preview: DetailsPreview
  private let count: Label = Label().styled("heading")
  private let title: DetailsField
  private let commonTitle: Label = Label().ellipsized().yielding().leading().expanding(
    horizontally: true)
  private let titles: Widget
  private let marks: MarksEditor
  private let palette: PaletteStrip
  let note: DetailsField
  private var holderList: RowList?
  private let facts: RowList = RowList(tr("File"))
  private let making: RowList = RowList(tr("Camera and Credits"))
  private let remarks: FileRemarks
  private let openSource: Button = Button(.openSource)
  private let openWith: Button = Button(.openWith)
  private var holders: [SelectionSummary.Holder] = []

  /// `didFinishTyping` is called when the keys should go back to the pictures, and `didLeaveField`
  /// once the focus has moved on from a field.
  init(
    width: Double, model: WindowModel, textures: ThumbnailTextures, bridge: DragDropBridge,
    didFinishTyping: @escaping @MainActor () -> Void, didLeaveField: @escaping @MainActor () -> Void
  ) {
    self.model = model
    galleries = model.galleryList.galleries
    let editor = model.details
    let titleField = TextField(placeholder: tr("Title"))
    preview = DetailsPreview(width: width, textures: textures)
    title = DetailsField(tr("Title"), input: titleField) { text, ids in
      if let id = ids.first { editor.setTitle(text, of: id) }
    }
    titles =
      DetailsGroup(
        tr("Titles"), [Stack(.horizontal, spacing: 6, [commonTitle, Button(.retitle)])]
      ).root
    marks = MarksEditor(width: width, marks: model.marks, suggester: model.suggester)
    note = DetailsField(tr("Note"), input: TextArea().styled("note").sized(height: 64)) {
      editor.setNote($0, of: $1)
    }
    palette = PaletteStrip(colors: model.colors, bridge: bridge)
    remarks = FileRemarks(model: model)
    let rows = Stack(.vertical, spacing: 16).styled("form")
    root = ScrolledWindow(rows).expanding(vertically: true)
    let holderList = RowList(tr("In Galleries")) { [weak self] in self?.openHolder(at: $0) }
    self.holderList = holderList
    rows.setChildren([
      preview.root, count, title.root, titles, marks.root, note.root, palette.root, remarks.root,
      holderList.root,
      facts.root, making.root,
      Stack(.vertical, spacing: 6, [openSource, openWith]),
    ])
    titleField.onEnter(didFinishTyping)
    marks.didFinishTyping = didFinishTyping
    for field in [title, note] {
      field.input.onFocusLeave {
        editor.endTyping()
        Task { didLeaveField() }
      }
    }
  }

  func selectionDidChange() {
    marks.clearField()
  }

  /// One picture is known at once, and only its galleries and metadata come later.
  func show(_ picture: Picture) {
    showRows(forSeveral: false)
    preview.show(picture.image.map { [$0] } ?? [])
    title.show(picture.editableTitle, of: [picture.id], isSaving: model.details.isSaving)
    note.show(picture.editableNote, of: [picture.id], isSaving: model.details.isSaving)
    marks.show(
      stars: picture.marks.stars, flag: picture.marks.flag,
      tags: picture.marks.tags.map { .init(name: $0, isOnAll: true) })
    marks.root.isVisible = picture.original != nil
    palette.show(picture.image.map(model.analysing.palette.colors) ?? [])
    facts.show(picture.factSheet)
    openSource.isVisible = picture.webPage != nil
    openWith.isVisible = picture.original != nil
    guard let summary = model.summary.current else { return }
    showHolders(of: summary)
    making.show(summary.metadata.factSheet)
    remarks.show(picture.original?.facts, summary: summary)
  }

  /// The last selection's values stay until this one's have been read, so that nothing blinks.
  func showSeveral() {
    showRows(forSeveral: true)
    count.text = pictureCount(model.selection.count)
    guard let summary = model.summary.current else { return note.suspend() }
    preview.show(summary.samples)
    commonTitle.text = summary.title?.withoutControlCharacters.shortened(to: 300) ?? tr("Mixed")
    commonTitle.setStyle("dim-label", summary.title == nil)
    note.show(summary.editableNote, of: summary.ids, isSaving: model.details.isSaving)
    marks.show(stars: summary.stars, flag: summary.flag, tags: summary.tags)
    marks.root.isVisible = !summary.samples.isEmpty
    facts.show([(tr("Together"), Readable.size(bytes: summary.byteCount))])
    making.show([])
    remarks.show(nil, summary: summary)
    showHolders(of: summary)
  }

  func showNothing() {
    preview.show([])
  }

  private func showRows(forSeveral isSeveral: Bool) {
    count.isVisible = isSeveral
    titles.isVisible = isSeveral
    title.root.isVisible = !isSeveral
    guard isSeveral else { return }
    palette.show([])
    openSource.isVisible = false
    openWith.isVisible = false
  }

  private func showHolders(of summary: SelectionSummary) {
    holders = Array(
      summary.holders.filter { galleries[$0.gallery] != nil }.prefix(Self.mostHolders))
    holderList?.show(
      holders.map { holder in
        (
          galleries[holder.gallery].map(galleries.displayPath) ?? "",
          holder.pictures.count > 1 ? grouped(holder.pictures.count) : ""
        )
      })
  }

  private func openHolder(at index: Int) {
    guard let holder = holders.dropFirst(index).first else { return }
    model.navigation.reveal(holder.pictures, in: holder.gallery)
  }
}

import DragDrop
import GalleryModel
import GalleryStore
import Localization
import Messages
import Texts

/// What the pointer, the keys and the menus do with the sections of the gallery on screen.
@MainActor
package struct SectionCommands {
  let editor: WindowEditor
  let selection: SelectionModel
  let navigation: Navigation
  let viewport: GridViewport
  let notices: Inbox<Notice>
  let announcements: Inbox<String>

  private var contents: GalleryContents { selection.contents }

  /// Puts a heading in front of a picture, or at the end for nil. A blank name takes "Section N".
  func start(named name: String, before picture: PictureID?) {
    guard let gallery = contents.source.gallery else { return }
    let edit = Edit.addSection(name: Self.chosen(name), at: Destination(gallery, before: picture))
    editor.perform(edit) { effect in
      if picture == nil, let section = effect?.section { navigation.reveal(section) }
    }
  }

  func group(_ ids: [PictureID], named name: String) {
    guard let gallery = contents.source.gallery else { return }
    editor.perform(.group(ids, name: Self.chosen(name))) { effect in
      if effect != nil, navigation.source.gallery == gallery { navigation.reveal(ids, in: gallery) }
    }
  }

  func rename(_ id: SectionID, to name: String) {
    if !name.trimmed.isEmpty { editor.perform(.renameSection(id, name)) }
  }

  /// A filter shows every section open.
  package func toggleFold(_ id: SectionID) {
    guard let section = contents.outline[id]?.section, !contents.source.isFiltered else { return }
    if selection.section?.id == id { selection.focus(on: id) }
    editor.write { library in
      try library.sectionEdits.setFolded(library.sections[id]?.isFolded == false, [id])
    }
    let name = section.displayName
    announcements.post(section.isFolded ? tr("Unfolded “\(name)”") : tr("Folded “\(name)”"))
  }

  /// Folds them all if any is open, and else unfolds them all.
  package func toggleAllFolds() {
    let sections = contents.sections
    if let current = selection.section { selection.focus(on: current.id) }
    editor.write {
      try $0.sectionEdits.setFolded(!sections.allSatisfy(\.isFolded), sections.map(\.id))
    }
  }

  package func dissolve(_ section: Section) {
    let text = tr(
      "The section “\(section.name.shortened(to: 40))” was dissolved. Its pictures stay.")
    editor.perform(.dissolveSection(section.id), saying: text)
  }

  /// Moves a section's pictures to the trash, and removes its heading. If a filter hides some, they stay
  /// under the heading.
  package func trash(_ section: Section) {
    guard let entry = contents.outline[section.id] else {
      return editor.perform(.trashSection(section.id))
    }
    let shown = contents.slots(under: entry)
    let isPart = contents.source.isFiltered && entry.hiddenCount > 0
    let count = shown.count + (isPart ? 0 : entry.hiddenCount)
    guard count > 0 || isPart else { return dissolve(section) }
    let name = section.name.shortened(to: 40)
    let text = tr(
      count, "{n} picture of “\(name)” moved to the trash",
      "{n} pictures of “\(name)” moved to the trash")
    editor.perform(
      isPart ? .trash(shown.compactMap(\.id.picture)) : .trashSection(section.id), saying: text)
  }

  /// Moves the selection to a section's end.
  package func moveSelection(to id: SectionID) {
    guard let gallery = contents.source.gallery,
      let section = contents.sections.first(where: { $0.id == id })
    else { return }
    let ids = selection.orderedIDs
    let text = tr(
      ids.count, "{n} picture moved to “\(section.name.shortened(to: 40))”",
      "{n} pictures moved to “\(section.name.shortened(to: 40))”")
    editor.perform(.move(ids, to: Destination(gallery, at: contents.end(of: id))), saying: text)
  }

  /// To the `start` or the `end`, or past one neighbour.
  package func move(_ id: SectionID, _ move: CursorMove) {
    let order = contents.outline.entries.map(\.section.id)
    guard let index = order.firstIndex(of: id) else { return }
    let target =
      switch move {
      case .start: 0
      case .end: order.count
      case .previous, .up, .pageUp: max(index - 1, 0)
      case .next, .down, .pageDown: min(index + 2, order.count)
      }
    self.move(id, before: order.dropFirst(target).first)
    viewport.collection.reveal(id.slot)
    let number = target > index ? target : target + 1
    announcements.post(tr("Position \(grouped(number)) of \(grouped(order.count))"))
  }

  func move(_ id: SectionID, before next: SectionID?) {
    guard let entry = contents.outline[id], next != id else { return }
    let slots = [id.slot] + contents.slots(under: entry).map(\.id)
    let following = contents.slots.slots.dropFirst(entry.position + slots.count).first?.id.section
    guard next != following else { return }
    editor.perform(.moveSection(id, before: next), preview: .outline(entry.section.gallery))
    contents.slots.move(slots, before: next?.slot)
  }

  /// Makes a gallery of a section's pictures, which are copied unless it `moves` them.
  package func makeGallery(of section: Section, at place: GalleryPlace, moves: Bool = false) {
    let text = tr("A gallery was made of “\(section.name.shortened(to: 40))”")
    editor.perform(.galleryOfSection(section.id, at: place, moves: moves)) { effect in
      guard let gallery = effect?.gallery else { return }
      notices.post(
        Notice(text, action: Notice.Action(label: tr("Show")) { navigation.open(gallery) }))
    }
  }

  private static func chosen(_ name: String) -> String? { name.trimmed.isEmpty ? nil : name }
}

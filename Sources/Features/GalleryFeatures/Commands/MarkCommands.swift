import DragDrop
import GalleryModel
import GalleryStore
import Localization
import Messages
import Texts

/// Sets stars, flags and tags, and looks after the tags themselves.
@MainActor
package struct MarkCommands {
  let editor: WindowEditor
  let selection: SelectionModel
  let navigation: Navigation
  let viewport: GridViewport
  let viewer: Viewer
  let details: PictureDetails
  let notices: Inbox<Notice>
  let announcements: Inbox<String>

  /// What a key or a menu does. Pictures that no longer meet a filter leave the view.
  package func markSelection(_ change: MarkChange, advancing: Bool = false) {
    let ids = selection.orderedIDs
    guard let last = ids.last, !navigation.source.holdsTrash else { return }
    selection.contents.keptInView.subtract(ids)
    selection.selectsSuccessor = true
    mark(ids, with: [change])
    if advancing { advance(from: last) }
  }

  /// What a panel does. The pictures stay in view, even if they no longer meet a filter.
  package func markSelectionInPlace(_ changes: [MarkChange]) {
    let ids = selection.orderedIDs
    selection.contents.keptInView.formUnion(ids)
    mark(ids, with: changes)
  }

  /// Adds the tags in a text, which commas separate.
  package func tagSelection(with text: String) {
    let names = text.split(whereSeparator: \.separatesTags).map(\.asTagName).filter { !$0.isEmpty }
    if !names.isEmpty { markSelectionInPlace(names.map(MarkChange.tag)) }
  }

  /// What a drop does. It says so in a toast, since a tag shows only faintly on a cell.
  func tag(_ ids: [PictureID], with tag: String) {
    let name = details.name(of: ids)
    let shown = tag.shortened(to: 40)
    mark(ids, with: [.tag(tag)]) { effect in
      guard effect.changedAnything else {
        return notices.post(Notice(tr(ids.count, "\(name) already tagged “\(shown)”")))
      }
      notices.post(
        Notice(tr(ids.count, "\(name) tagged “\(shown)”"), action: editor.undoAction(for: effect)))
    }
  }

  /// A name that another tag has merges the two.
  package func renameTag(_ old: String, to new: String) {
    let isShown = navigation.source.tag == old
    editor.perform { library in
      try library.apply(.renameTag(old, to: new))
    } then: { effect in
      guard let effect, effect.changedAnything else { return }
      editor.reader.read {
        try $0.tags.spelling(of: new)
      } then: { spelling in
        guard case let name?? = spelling else { return }
        if isShown, navigation.source.tag == old { navigation.show(.tag(name)) }
        let text = tr("“\(old.shortened(to: 40))” is now “\(name.shortened(to: 40))”")
        notices.post(Notice(text, action: editor.undoAction(for: effect)))
      }
    }
  }

  /// The pictures stay.
  package func deleteTag(_ name: String) {
    editor.perform(.deleteTag(name)) { effect in
      guard let effect, effect.changedAnything else { return }
      if navigation.source.tag == name { navigation.goHome() }
      let text = tr("The tag “\(name.shortened(to: 40))” was taken off its pictures")
      notices.post(Notice(text, action: editor.undoAction(for: effect)))
    }
  }

  private func mark(
    _ ids: [PictureID], with changes: [MarkChange],
    then done: @escaping @MainActor (Effect) -> Void = { _ in }
  ) {
    guard !ids.isEmpty else { return }
    let name = details.name(of: ids)
    let loading = navigation.contents.slots
    let unloaded = ids.count {
      loading.placeholder($0.slot) != nil || details[$0]?.state == .failed
    }
    editor.perform(.mark(ids, changes)) { effect in
      guard let effect else { return }
      if unloaded < ids.count {
        announcements.post("\(name): " + changes.map(\.spoken).joined(separator: ", "))
        done(effect)
      }
      guard unloaded > 0 else { return }
      notices.post(
        Notice(
          tr(
            unloaded, "{n} picture has not loaded, and was not marked.",
            "{n} pictures have not loaded, and were not marked.")))
    }
  }

  private func advance(from id: PictureID) {
    guard viewer.current == nil else { return viewer.go(.next) }
    guard let next = selection.contents.neighbour(of: id, step: 1) else { return }
    selection.value = Selection([next])
    viewport.reveal(next)
  }

  /// Gives the selection what it lacks of the titles, notes and marks in its files.
  package func takeLabelsFromFiles() {
    editor.perform { [ids = selection.orderedIDs] in
      try $0.apply(.sequence($0.labelEdits(for: ids)))
    }
  }
}

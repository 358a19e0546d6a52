import GalleryModel
import GalleryStore
import Localization

/// One window's way to the library's editor. It reports a failure in that window, and shows there
/// what an undo has changed. Each `done` gets nil if nothing was saved.
@MainActor
package struct WindowEditor {
  let editor: LibraryEditor
  let writer: LibraryWriter
  let reader: LibraryReader
  let health: LibraryHealth
  let notices: Inbox<Notice>
  let announcements: Inbox<String>
  let navigation: Navigation

  /// Undoes or redoes one step.
  package func step(_ direction: History.Direction) {
    editor.step(direction) { result in
      let answer = value(of: result)
      reveal(answer)
      if case _?? = answer { announcements.post(direction == .undo ? tr("Undone") : tr("Redone")) }
    }
  }

  /// Posts "Everything is saved" once the earlier writes are done. Its own empty write fails if the
  /// library has been moved or replaced.
  package func confirmSaved() {
    write { _ in
    } then: { [notices] saved in
      if saved != nil {
        notices.post(Notice(tr("Everything is saved. Salon saves after every change.")))
      }
    }
  }

  /// Saves one gesture as one undo step. `preview` says what the caller has already shown of it.
  func perform(
    _ edit: Edit, preview: Preview? = nil, joining: LibraryEditor.Joining = .never,
    then done: @escaping @MainActor (Effect?) -> Void = { _ in }
  ) {
    let options = LibraryWriter.Options(preview: preview, mayFreeSpace: edit.isTrashing)
    editor.perform(options, joining: joining, { try $0.apply(edit) }, then: { done(value(of: $0)) })
  }

  /// Saves a gesture and, if it changed anything, says `text` in a toast that offers to undo it.
  func perform(_ edit: Edit, preview: Preview? = nil, saying text: String) {
    perform(edit, preview: preview) { effect in
      guard let effect, effect.changedAnything else { return }
      notices.post(Notice(text, action: undoAction(for: effect)))
    }
  }

  /// Saves a gesture that must read the library before it edits.
  func perform(
    preview: Preview? = nil, _ work: @escaping @Sendable (Transaction) throws -> Effect,
    then done: @escaping @MainActor (Effect?) -> Void = { _ in }
  ) {
    editor.perform(LibraryWriter.Options(preview: preview), work) { done(value(of: $0)) }
  }

  /// A write that cannot be undone.
  func write<Value: Sendable>(
    mayFreeSpace: Bool = false, _ work: @escaping @Sendable (Transaction) throws -> Value,
    then done: @escaping @MainActor (Value?) -> Void = { _ in }
  ) {
    writer.write(LibraryWriter.Options(mayFreeSpace: mayFreeSpace), work) { done(value(of: $0)) }
  }

  /// A toast's button that takes back this very edit, even if others have been made since.
  func undoAction(for effect: Effect) -> Notice.Action {
    Notice.Action(label: tr("Undo")) { editor.undo(effect) { reveal(value(of: $0)) } }
  }

  /// A toast's button that goes to where an edit's pictures are now.
  func showAction(for effect: Effect) -> Notice.Action {
    Notice.Action(label: tr("Show")) {
      reader.read({ try Focus(on: effect, in: $0) }, then: reveal)
    }
  }

  func report(_ outcome: String, because error: any Error) {
    health.report(outcome, because: error, to: notices)
  }

  /// The outer nil is a failure that has been reported, and the inner one means nothing to see.
  private func reveal(_ answer: Focus??) {
    if case let focus?? = answer { navigation.reveal(focus) }
  }

  private func value<Value>(of result: Result<Value, any Error>) -> Value? {
    do {
      return try result.get()
    } catch {
      if !(error is CancellationError) { report(tr("The change was not saved."), because: error) }
      return nil
    }
  }
}

import GalleryModel
import Synchronization

/// Turns the user's gestures into undoable writes, and owns the history of them.
@MainActor
package final class LibraryEditor {
  package typealias Completion<Value> = @MainActor (Result<Value, any Error>) -> Void

  /// How a gesture relates to the step before it.
  package enum Joining: Sendable {
    case never
    /// Changes in a row to one picture's texts are one step.
    case typing
    /// The edit goes on with the typing of the step before it, in the texts of several pictures.
    case typingOn
    /// One undo takes back both the edit and the gallery that was just made for it.
    case creation(of: GalleryID)
  }

  /// Changed only on the writer's thread, so that undo is ordered with the edits however fast they come.
  private final class SharedHistory: Sendable {
    let value: Mutex<History> = Mutex(History())
  }

  private let writer: LibraryWriter
  private let history: SharedHistory = SharedHistory()

  package init(writer: LibraryWriter) {
    self.writer = writer
  }

  /// Saves one gesture as one undo step.
  package func perform(
    _ options: LibraryWriter.Options = LibraryWriter.Options(), joining: Joining = .never,
    _ work: @escaping @Sendable (Transaction) throws -> Effect,
    then done: @escaping Completion<Effect>
  ) {
    write(options, then: done) { library, history in
      // Trashing the last gallery leaves an empty one, which the same undo takes away.
      let effect = try Effect([work(library), library.galleryEdits.ensureOneExists()])
      Self.record(effect.inverse, joining: joining, in: &history)
      return effect
    }
  }

  /// Takes a step back or forward. `done` gets where to look to see what changed.
  package func step(_ direction: History.Direction, then done: @escaping Completion<Focus?>) {
    write(LibraryWriter.Options(), then: done) { library, history in
      // A step whose subject has gone is passed over.
      while let edit = history.next(direction) {
        let effect = try Self.applyStep(edit, in: library)
        history.step(direction, inverse: effect.inverse)
        if effect.changedAnything { return try Focus(on: effect, in: library) }
      }
      return nil
    }
  }

  /// Takes back one particular edit, even if others have been made since.
  package func undo(_ effect: Effect, then done: @escaping Completion<Focus?>) {
    write(LibraryWriter.Options(), then: done) { library, history in
      let undone = try library.applyInverse(effect.inverse)
      if history.next(.undo) == effect.inverse {
        history.step(.undo, inverse: undone.inverse)
      } else {
        history.record(undone.inverse)
      }
      return try Focus(on: undone, in: library)
    }
  }

  /// The history changes only if the transaction commits.
  private func write<Value: Sendable>(
    _ options: LibraryWriter.Options, then done: @escaping Completion<Value>,
    _ work: @escaping @Sendable (Transaction, inout History) throws -> Value
  ) {
    let commit: @Sendable (Connection) throws -> Value = { [history] connection in
      var next = history.value.withLock { $0 }
      let value = try connection.write { library in
        let value = try work(library, &next)
        try library.galleryEdits.ensureOneExists()
        return value
      }
      history.value.withLock { $0 = next }
      return value
    }
    writer.submit(options, commit, then: done)
  }

  private nonisolated static func applyStep(_ edit: Edit, in library: Transaction) throws -> Effect
  {
    guard edit.dependsOnGalleries else { return try library.applyInverse(edit) }
    do { return try library.attempt { try library.applyInverse(edit) } } catch LibraryError
      .nameTaken, LibraryError.galleryGone, LibraryError.galleryInsideItself,
      LibraryError.nestedTooDeep
    {
      // Another process took the old name or place. Failing would block every earlier step for good.
      return Effect()
    }
  }

  private nonisolated static func record(
    _ inverse: Edit, joining: Joining, in history: inout History
  ) {
    switch (joining, history.next(.undo), inverse) {
    case (.typing, .describe(let earlier, let older), .describe(let id, let newer))
    where earlier == id && history.next(.redo) == nil:
      history.replaceLatest(with: .describe(id, newer.followed(by: older)))
    case (.typingOn, .describeEach(let older), .describeEach(let newer))
    where history.next(.redo) == nil:
      history.replaceLatest(with: .describeEach(newer.merging(older) { $0.followed(by: $1) }))
    case (.creation(let gallery), .undoGallery(let made), _) where gallery == made:
      history.replaceLatest(with: .sequence([inverse, .undoGallery(gallery)]))
    default:
      history.record(inverse)
    }
  }
}

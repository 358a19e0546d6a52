import Dispatch
import GLibBridge
import GalleryModel
import Localization
import Posix

/// A read model or a service that follows the library.
@MainActor
package protocol ChangeSubscriber: AnyObject {
  func apply(_ changes: ChangeSet)
}

/// What the screen shows of an edit before it is saved.
package enum Preview {
  /// The pictures already stand on screen where the edit will put them.
  case exact([PictureID])
  /// Something stands in for the edit's result, and is taken away when the result arrives.
  case placeholder
  /// The gallery's list has been changed in ways that only reading it again can take back.
  case outline(GalleryID)
}

/// Brings the library's changes to its subscribers, in order, whichever process made them.
///
/// The feed waits while a previewed edit is unsaved, since rows that were read before that edit
/// would take it off the screen again.
@MainActor
package final class ChangeFeed {
  private struct Subscription {
    weak var subscriber: (any ChangeSubscriber)?
  }

  /// The previews that the next change set will confirm or take back.
  private struct Previews {
    var begun: Int = 0
    var unsaved: Int = 0
    var pictures: [PictureID] = []
    var outlines: [GalleryID] = []
    /// The numbers of the commits that were previewed exactly.
    var commits: Set<Int64> = []
    var hasFailed: Bool = false
  }

  /// How many edits have been previewed so far.
  package private(set) var previewCount: Int = 0

  private let reader: LibraryReader
  private var subscriptions: [Subscription] = []
  private var monitor: DirectoryMonitor?
  /// The number of the latest commit that the subscribers know.
  private var sequence: Int64?
  private var previews: Previews = Previews()
  /// The callers of `refresh`, the oldest first.
  private var waiting: [@MainActor () -> Void] = []
  /// How many of `waiting` the read that is under way will answer. Zero if there is none.
  private var answeredByRead: Int = 0

  /// A subscriber that reads through the same `reader` never gets an answer older than a change set.
  package init(reader: LibraryReader) {
    self.reader = reader
  }

  /// Whether the screen shows an edit that no change set has confirmed yet.
  package var hasPreviews: Bool { previews.begun > 0 }

  /// Subscribers are held weakly, and told in the order in which they subscribed.
  package func subscribe(_ subscriber: any ChangeSubscriber) {
    subscriptions.removeAll { $0.subscriber == nil }
    subscriptions.append(Subscription(subscriber: subscriber))
  }

  /// Gives the subscribers the library as it is, and follows other processes from then on.
  package func start() async throws {
    if sequence == nil { deliver(try await reader.run { try ChangeSet(after: nil, in: $0) }) }
    monitor = DirectoryMonitor(
      directory: reader.location.root,
      changed: { [weak self] in DispatchQueue.main.async { self?.followOtherProcesses() } },
      failed: { Console.warn(tr("Changes made by other programs will not show."), because: $0) })
  }

  package func stop() {
    monitor = nil
  }

  /// Calls `done` once the subscribers know everything that has been committed so far: in the same
  /// turn of the main loop, unless whole galleries had to be read again.
  package func refresh(then done: @escaping @MainActor () -> Void) {
    waiting.append(done)
    readIfNeeded()
  }

  /// Calls `done` once every `refresh` so far is answered. It reads only if none is waiting.
  func afterPendingRefreshes(_ done: @escaping @MainActor () -> Void) {
    guard let last = waiting.popLast() else { return refresh(then: done) }
    waiting.append {
      last()
      done()
    }
  }

  func begin(_ preview: Preview) {
    previews.begun += 1
    previewCount += 1
    previews.unsaved += 1
    if case .exact(let ids) = preview { previews.pictures += ids }
    if case .outline(let gallery) = preview { previews.outlines.append(gallery) }
  }

  /// `commit` holds the commit's number, or nil if the edit changed nothing. A `refresh` must follow.
  func end(_ preview: Preview, commit: Result<Int64?, any Error>) {
    previews.unsaved -= 1
    switch commit {
    case .success(let number):
      if case .exact = preview, let number { previews.commits.insert(number) }
    case .failure:
      previews.hasFailed = true
    }
  }

  private func followOtherProcesses() {
    // A read that is under way may have begun before the other process committed.
    if monitor != nil, waiting.count == answeredByRead { refresh {} }
  }

  private func readIfNeeded() {
    guard answeredByRead == 0, !waiting.isEmpty, previews.unsaved == 0 else { return }
    answeredByRead = waiting.count
    reader.read { [sequence, previewed = previews.pictures, outlines = previews.outlines] in
      try ChangeSet(after: sequence, previewed: previewed, outlines: outlines, in: $0)
    } then: { [self, previewsBefore = previews.begun] changes in
      let answered = answeredByRead
      answeredByRead = 0
      if previews.begun == previewsBefore { finishRead(changes, answering: answered) }
      readIfNeeded()
    }
  }

  private func finishRead(_ changes: ChangeSet?, answering count: Int) {
    let callers = waiting.prefix(count)
    waiting.removeFirst(count)
    if let changes, changes.sequence != sequence || hasPreviews { deliver(changes) }
    let answer: @MainActor () -> Void = { for caller in callers { caller() } }
    guard changes?.needsFurtherReads == true else { return answer() }
    reader.afterPendingReads(answer)
  }

  private func deliver(_ read: ChangeSet) {
    var changes = read
    if let sequence, hasPreviews, !previews.hasFailed {
      changes.onlyConfirmsPreviews = changes.sequence - sequence == previews.commits.count
    }
    sequence = changes.sequence
    previews = Previews()
    for subscription in subscriptions { subscription.subscriber?.apply(changes) }
  }
}

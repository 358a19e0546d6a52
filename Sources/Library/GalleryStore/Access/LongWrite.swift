import Posix
import SQLiteBridge
import Scheduling

/// How far a write through very many pictures has come.
package struct WriteProgress: Sendable {
  package enum Activity: Sendable {
    case sorting, moving, trashing, restoring
  }

  package let activity: Activity
  package let done: Int
  package let total: Int
  /// Ends the write, of which nothing then remains.
  package let cancellation: Cancellation
}

/// Takes one transaction through long lists a page at a time, and reports on it if they are very long.
final class LongWrite {
  static let pageLength: Int = 10_000
  /// Fewer steps end before anyone could read a progress bar.
  private static let fewestSteps: Int = 50_000

  private let database: Database
  private let report: (WriteProgress) -> Void
  private let cancellation: Cancellation = Cancellation()
  private var activity: WriteProgress.Activity = .moving
  private var done: Int = 0
  private var total: Int = 0

  init(database: Database, report: @escaping (WriteProgress) -> Void) {
    self.database = database
    self.report = report
  }

  var isLong: Bool { total >= Self.fewestSteps }

  /// Names what the next steps are for, and says that at least this many are to come. A step is one item of one pass.
  func begin(_ next: WriteProgress.Activity, steps: Int) throws {
    activity = next
    try expect(steps)
  }

  private func expect(_ steps: Int) throws {
    let wasLong = isLong
    total = max(total, done + steps)
    // With SQLite's usual cache, the pages of an index would be written to the log again and again.
    if isLong, !wasLong { try database.setCache(megabytes: 32) }
  }

  /// Throws `CancellationError` if the user has given the write up.
  func advance(by steps: Int) throws {
    done += steps
    guard isLong else { return }
    try cancellation.check()
    report(
      WriteProgress(
        activity: activity, done: min(done, total), total: total, cancellation: cancellation))
  }

  func forEachPage<Item>(of items: [Item], _ body: (ArraySlice<Item>) throws -> Void) throws {
    try expect(items.count)
    for page in items.pages {
      try body(page)
      try advance(by: page.count)
    }
  }

  func end() throws {
    guard isLong else { return }
    try database.setCache(megabytes: Database.usualCacheMegabytes)
    Heap.noteRelease()
  }
}

extension Array {
  /// Its parts of at most `LongWrite.pageLength`.
  var pages: [ArraySlice<Element>] {
    stride(from: 0, to: count, by: LongWrite.pageLength).map {
      self[$0...].prefix(LongWrite.pageLength)
    }
  }
}

import GalleryModel
import GalleryStore
import Observation

/// Reads the `SelectionSummary` of a window's selection, for as long as a view asks for it.
@MainActor @Observable
package final class SummaryReader: ChangeSubscriber {
  private let selection: SelectionModel
  private let reader: LibraryReader
  private var lastRead: SelectionSummary?
  private var isOutdated: Bool = false
  /// Changes when a read has ended, so that views ask again if the selection has moved on meanwhile.
  private var readCount: Int = 0
  @ObservationIgnored private var isReading: Bool = false
  @ObservationIgnored private var hasFailed: Bool = false
  @ObservationIgnored private var changeCount: Int = 0

  init(selection: SelectionModel, reader: LibraryReader) {
    self.selection = selection
    self.reader = reader
  }

  /// The last that was read. Asking starts a read if it is not the selection's, or is out of date.
  package var latest: SelectionSummary? {
    _ = readCount
    if selection.count > 0, isOutdated || lastRead?.ids != selection.value.ids { read() }
    return selection.count > 0 ? lastRead : nil
  }

  /// Nil until the summary is that of the selection as it is now.
  package var current: SelectionSummary? {
    latest.flatMap { $0.ids == selection.value.ids ? $0 : nil }
  }

  /// Reads the selection's summary once.
  package func read(then done: @escaping @MainActor (SelectionSummary?) -> Void) {
    reader.read(
      { [ids = selection.orderedIDs] in try SelectionSummary(of: ids, in: $0) }, then: done)
  }

  package func apply(_ changes: ChangeSet) {
    hasFailed = false
    changeCount += 1
    if !isOutdated { isOutdated = true }
  }

  private func read() {
    // A selection of pictures that are not in the list yet would be read again and again.
    guard !isReading, !hasFailed, selection.contents.isLoaded else { return }
    isReading = true
    read { [weak self, seen = changeCount] summary in
      guard let self else { return }
      isReading = false
      hasFailed = summary == nil
      lastRead = summary
      isOutdated = changeCount != seen
      readCount += 1
    }
  }
}

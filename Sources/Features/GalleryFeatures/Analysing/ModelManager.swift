import Analysis
import GLibBridge
import Localization
import Observation
import Posix
import Scheduling

/// Gets the user a model, by download or from a folder, and removes it again.
@MainActor
@Observable
package final class ModelManager {
  package enum State: Equatable {
    case unknown
    /// The payload is the size of what a stopped download has left.
    case absent(partialBytes: Int)
    case downloading(bytes: Int)
    /// A chosen folder is being tried.
    case checking
    case downloaded
    case chosen(FilePath)
    /// The command line or the environment names the folder.
    case named(FilePath)
  }

  /// A download's progress is shown in steps of this many bytes.
  private nonisolated static let progressStep: Int = 4_000_000

  package private(set) var state: State = .unknown
  /// Why the last download or choice failed.
  package private(set) var failure: String?
  package let download: ModelDownload

  private let analysis: Analysis
  private let service: AnalysisService
  private let notices: Inbox<Notice>
  @ObservationIgnored private var task: Task<Void, Never>?

  init(
    analysis: Analysis, download: ModelDownload, service: AnalysisService, notices: Inbox<Notice>
  ) {
    self.analysis = analysis
    self.download = download
    self.service = service
    self.notices = notices
  }

  /// What the user is told before choosing it.
  package var terms: String {
    tr(
      "\(ModelRelease.title), \(Readable.size(bytes: download.byteCount)) from \(download.host), under the \(ModelRelease.licence) licence"
    )
  }

  package var isAbsent: Bool {
    if case .absent = state { true } else { false }
  }

  /// Nil unless a stopped download has left something.
  package var resumption: String? {
    guard case .absent(let bytes) = state, bytes > 0 else { return nil }
    return tr("\(Readable.size(bytes: bytes)) of it is here, and the download goes on from there.")
  }

  /// Looks at the disk, where a command may have changed things.
  package func refresh() {
    guard task == nil else { return }
    Task {
      let found = await stateOnDisk()
      guard task == nil, found != state else { return }
      let isNews = state != .unknown
      state = found
      guard isNews else { return }
      failure = nil
      modelDidChange()
    }
  }

  package func startDownload() {
    change(showing: .downloading(bytes: 0), failing: tr("The search model was not downloaded.")) {
      [self] in
      let steps = AsyncStream.makeStream(of: Int.self, bufferingPolicy: .bufferingNewest(1))
      let watcher = Task {
        for await bytes in steps.stream where state != .downloading(bytes: bytes) {
          state = .downloading(bytes: bytes)
        }
      }
      defer { watcher.cancel() }
      try await analysis.fetchModel(by: download) {
        steps.continuation.yield($0 - $0 % Self.progressStep)
      }
      notices.post(Notice(tr("The search model is ready. Salon now looks at your pictures.")))
    }
  }

  /// What has come so far is kept for the next download.
  package func cancel() {
    task?.cancel()
  }

  package func choose(folder uri: String) {
    change(showing: .checking, failing: tr("That folder was not taken.")) { [self] in
      try await BlockingQueue(width: 1).run { [analysis] in
        guard let folder = GioFile(uri: uri, cancellation: $0).path else {
          throw GestureError.notLocal(uri: uri)
        }
        try analysis.models.choose(folder)
      }

      notices.post(Notice(tr("The search model is ready. Salon now looks at your pictures.")))
    }
  }

  package func remove() {
    change(showing: state, failing: tr("The search model was not removed.")) { [location] in
      try await BlockingQueue.files.run { _ in try location.remove() }
    }
  }

  func dismissFailure() {
    failure = nil
  }

  func stop() async {
    cancel()
    await task?.value
  }

  private var location: ModelLocation { analysis.models.setup.location }

  /// One change runs at a time.
  private func change(
    showing busy: State, failing outcome: String,
    _ work: @escaping @MainActor () async throws -> Void
  ) {
    guard task == nil else { return }
    state = busy
    failure = nil
    task = Task {
      do {
        try await work()
      } catch is CancellationError {
        // The user has stopped it.
      } catch {
        failure = sentences(outcome, explain(error))
      }
      // A task of its own is not cancelled with this one.
      state = await Task { await stateOnDisk() }.value
      task = nil
      modelDidChange()
    }
  }

  private func modelDidChange() {
    service.restart()
    service.didChange()
  }

  private func stateOnDisk() async -> State {
    do {
      let (folder, partialBytes) = try await BlockingQueue.files.run { [location] _ in
        (try location.folder(), try location.partialBytes())
      }
      guard let folder else { return .absent(partialBytes: partialBytes) }
      return location.named != nil
        ? .named(folder) : folder == location.home ? .downloaded : .chosen(folder)
    } catch {
      failure = explain(error)
      return .absent(partialBytes: 0)
    }
  }
}

import Exchange
import GalleryStore
import Imaging
import Observation
import Posix
import Scheduling

/// Runs the windows' exports and print jobs one after another.
@MainActor @Observable
package final class ExportRunner {
  typealias Reading = @Sendable (Snapshot) throws -> ExportOrder
  typealias Completion = @MainActor (Result<ExportReport, any Error>) -> Void

  private struct Job {
    let id: Int
    let path: FilePath
    let task: Task<Void, Never>
    var progress: JobProgress
  }

  let reader: LibraryReader
  let decoders: DecoderPool
  /// The first is running. One that is cancelled leaves at once, though it may still be cleaning up.
  private var jobs: [Job] = []
  @ObservationIgnored private var last: (id: Int, task: Task<Void, Never>)?

  init(reader: LibraryReader, decoders: DecoderPool) {
    self.reader = reader
    self.decoders = decoders
  }

  /// The progress of the running export, or nil if there is none.
  package var progress: JobProgress? { jobs.first?.progress }

  package var waitingCount: Int { max(jobs.count - 1, 0) }

  /// Where the unfinished exports will be.
  var destinations: [FilePath] { jobs.map(\.path) }

  /// Cancels the running export. The next one starts.
  package func cancel() {
    if !jobs.isEmpty { jobs.removeFirst().task.cancel() }
  }

  package func cancelAll() {
    while !jobs.isEmpty { cancel() }
  }

  /// Returns once the exports have removed their temporary files.
  func stop() async {
    cancelAll()
    await last?.task.value
  }

  /// The file dialog has asked about replacing what is there now, and not about what an earlier export may
  /// yet put there. `done` is not called after a cancellation.
  func export(_ read: @escaping Reading, count: Int, to path: FilePath, done: @escaping Completion)
  {
    let exists = Task { try await BlockingQueue.files.run { _ in FileSystem.exists(path) } }
    enqueue(read, count: count, path: path, done: done) { [self] order, id in
      try await write(order, to: path, replacing: exists.value, id: id)
    }
  }

  /// `send` gives a PDF to the printer, and returns once that has taken it.
  func print(
    _ read: @escaping Reading, count: Int,
    send: @escaping @MainActor (FilePath) async throws -> Void,
    done: @escaping Completion
  ) {
    let location = reader.location
    let path = location.handOuts.appending(FileSystem.uniqueName() + ".pdf")
    enqueue(read, count: count, path: path, done: done) { [self] order, id in
      try await BlockingQueue.files.run { _ in try location.makeDirectory(path.parent) }
      let report = try await write(order, to: path, replacing: false, id: id)
      // A task of its own, so that the printer is not left with half a file after a cancellation.
      let sending = await Task { try await send(path) }.result
      // The PDF holds the pictures, and must not outlive a "Delete Forever" of one.
      await BlockingQueue.files.cleanUp { FileSystem.removeOrWarn(path) }
      try sending.get()
      return report
    }
  }

  /// The library is read at once, so that edits while the job waits do not change it.
  private func enqueue(
    _ read: @escaping Reading, count: Int, path: FilePath, done: @escaping Completion,
    _ work: @escaping @MainActor (ExportOrder, _ id: Int) async throws -> ExportReport
  ) {
    let previous = last?.task
    let id = (last?.id ?? 0) + 1
    let reading = Task { [reader] in try await reader.run(read) }
    let task = Task {
      await previous?.value
      do {
        let order = try await reading.value
        try Task.checkCancellation()
        done(.success(try await work(order, id)))
      } catch {
        if !(error is CancellationError) { done(.failure(error)) }
      }
      jobs.removeAll { $0.id == id }
    }
    last = (id, task)
    jobs.append(
      Job(id: id, path: path, task: task, progress: JobProgress(done: 0, total: max(count, 1))))
  }

  private func write(_ order: ExportOrder, to path: FilePath, replacing: Bool, id: Int) async throws
    -> ExportReport
  {
    let exporter = Exporter(location: reader.location, decoders: decoders)
    return try await exporter.export(order, to: path, replacing: replacing) { done, total in
      Task { @MainActor in
        if self.jobs.first?.id == id {
          self.jobs[0].progress = JobProgress(done: done, total: total)
        }
      }
    }
  }
}

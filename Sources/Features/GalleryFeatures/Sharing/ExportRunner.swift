import Exchange
import GalleryStore
import Imaging
import Observation
import Posix
import Scheduling

/// Runs the windows' exports and print jobs, one at a time.
@MainActor @Observable
package final class ExportRunner {
  /// The progress of the running export, or nil if there is none.
  package private(set) var progress: JobProgress?

  private let reader: LibraryReader
  private let decoders: DecoderPool
  @ObservationIgnored private var task: Task<Void, Never>?

  init(reader: LibraryReader, decoders: DecoderPool) {
    self.reader = reader
    self.decoders = decoders
  }

  package func cancel() {
    task?.cancel()
    progress = nil
  }

  /// Returns once a running export has removed its temporary files.
  func stop() async {
    cancel()
    await task?.value
  }

  /// The file dialog has already asked about replacing. `done` is not called after a cancellation.
  func export(
    _ subject: ExportSubject, as format: ExportFormat, page: PageSetup, to path: FilePath,
    done: @escaping @MainActor (Result<ExportReport, any Error>) -> Void
  ) {
    start(subject, done: done) { [self] in
      try await write(subject, as: format, page: page, to: path)
    }
  }

  /// `send` gives a PDF to the printer, and returns once that has taken it.
  func print(
    _ subject: ExportSubject, page: PageSetup,
    send: @escaping @MainActor (FilePath) async throws -> Void,
    done: @escaping @MainActor (Result<ExportReport, any Error>) -> Void
  ) {
    let location = reader.location
    let path = location.handOuts.appending(FileSystem.uniqueName() + ".pdf")
    start(subject, done: done) { [self] in
      try await BlockingQueue.files.run { _ in try location.makeDirectory(path.parent) }
      let report = try await write(subject, as: .pdf, page: page, to: path)
      // A task of its own, so that the printer is not left with half a file after a cancellation.
      let sending = await Task { try await send(path) }.result
      // The PDF holds the pictures, and must not outlive a "Delete Forever" of one.
      await BlockingQueue.files.cleanUp { FileSystem.removeOrWarn(path) }
      try sending.get()
      return report
    }
  }

  private func start(
    _ subject: ExportSubject, done: @escaping @MainActor (Result<ExportReport, any Error>) -> Void,
    _ work: @escaping @MainActor () async throws -> ExportReport
  ) {
    guard task == nil else { return done(.failure(GestureError.exportRunning)) }
    progress = JobProgress(done: 0, total: max(subject.ids.count, 1))
    task = Task {
      do {
        done(.success(try await work()))
      } catch {
        if !(error is CancellationError) { done(.failure(error)) }
      }
      task = nil
      progress = nil
    }
  }

  private func write(
    _ subject: ExportSubject, as format: ExportFormat, page: PageSetup, to path: FilePath
  )
    async throws -> ExportReport
  {
    let (pictures, outline) = try await reader.run { try subject.read(for: format, from: $0) }
    let exporter = Exporter(location: reader.location, decoders: decoders)
    return try await exporter.export(
      pictures, named: subject.name, outline: outline, as: format, page: page, to: path,
      replacing: true
    ) {
      done, total in
      Task { @MainActor in
        if self.progress != nil { self.progress = JobProgress(done: done, total: total) }
      }
    }
  }
}

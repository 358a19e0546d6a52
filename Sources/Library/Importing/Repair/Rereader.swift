import DecoderProtocol
import GalleryModel
import GalleryStore
import Imaging
import Posix
import Scheduling

/// Reads the facts and the metadata of the originals that an earlier Salon added, and makes their
/// thumbnails again where the old recipe was wrong. It changes no title, note or mark.
package struct Rereader: Sendable {
  package struct Outcome: Sendable {
    package var readCount: Int = 0
    /// The files that could not be read this time, which are tried again the next time.
    package var failures: [ImportFailure] = []
  }

  /// Few enough for the change feed to list their pictures.
  private static let batchSize: Int = 64

  private let writer: LibraryWriter
  private let reader: LibraryReader
  private let thumbnails: ThumbnailCache
  private let location: LibraryLocation

  package init(
    location: LibraryLocation, writer: LibraryWriter, reader: LibraryReader,
    thumbnails: ThumbnailCache
  ) {
    self.location = location
    self.writer = writer
    self.reader = reader
    self.thumbnails = thumbnails
  }

  /// Reads one file at a time. What it has saved stays if it is cancelled.
  package func run() async throws -> Outcome {
    var outcome = Outcome()
    var last: OriginalID?
    while true {
      let batch = try await reader.run { [last] in
        try $0.originals.unread(after: last, limit: Self.batchSize)
      }
      guard !batch.isEmpty else { return outcome }
      last = batch.last?.id
      var readings: [(original: Original, metadata: Metadata)] = []
      for (_, original) in batch {
        do {
          readings.append(try await read(original))
        } catch let error as DecodeError where !error.dependsOnTheSystem {
          // Its cell says why it cannot be shown, and its facts stay as they are.
          readings.append((original, Metadata()))
        } catch  where error is SystemError || error is DecodeError {
          outcome.failures.append(
            ImportFailure(label: location.path(of: original).description, error: error))
        }
      }
      try await writer.run { [readings] library in
        for reading in readings {
          try library.importEdits.finishReading(reading.original, metadata: reading.metadata)
        }
      }
      outcome.readCount += readings.count
    }
  }

  /// Most files need only their header read.
  private func read(_ stored: Original) async throws -> (original: Original, metadata: Metadata) {
    let path = location.path(of: stored)
    let header = try await thumbnails.decoders.decode(path, .header, priority: .background)
    let old = stored.facts
    var new = header.facts
    if (new.recipe, new.width, new.height) == (old.recipe, old.width, old.height) {
      new.hasAlpha = old.hasAlpha
      new.averageColor = old.averageColor
    } else {
      try await BlockingQueue.files.run(priority: .background) { _ in
        try thumbnails.removeThumbnails(of: [stored.sha256])
      }
      new = try await thumbnails.examine(
        path, sha256: stored.sha256, byteCount: stored.byteCount, priority: .background
      ).original.facts
    }
    new.takenAt = new.takenAt ?? old.takenAt
    var original = stored
    original.facts = new
    return (original, header.metadata)
  }
}

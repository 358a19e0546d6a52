import Analysis
import GalleryStore
import Imaging
import Localization
import Posix
import Scheduling

/// Removes what nothing needs any more. Its jobs run in the background, one after another.
@MainActor
final class Housekeeping {
  private let writer: LibraryWriter
  private let reader: LibraryReader
  private let thumbnails: ThumbnailCache
  private let analysis: Analysis
  private let backups: BackupScheduler
  private var latestJob: Task<Void, Never>?

  init(
    writer: LibraryWriter, reader: LibraryReader, thumbnails: ThumbnailCache, analysis: Analysis,
    backups: BackupScheduler
  ) {
    self.analysis = analysis
    self.writer = writer
    self.reader = reader
    self.thumbnails = thumbnails
    self.backups = backups
  }

  /// Clears away what the last run left. Call it before any edit: an undo step may name a hidden picture.
  func sweep() {
    writer.write { library in
      try library.purging.deleteHiddenPictures()
      try library.importEdits.removeStaleStagedFiles()
    } then: { [self] swept in
      enqueue(failed: Self.warn) { [self] in
        try swept.get()
        try await removePurgedFiles()
        let folder = HandOutFolder(location: writer.location)
        try await BlockingQueue.files.run(priority: .background) { _ in try folder.removeOld() }
      }
    }
  }

  /// Gives back the space of what has just been purged.
  func finishPurge(failed: @escaping @MainActor (any Error) -> Void) {
    enqueue(failed: failed) { [self] in
      // An older backup would bring the pictures back without their files.
      defer { backups.backUpNow() }
      try await removePurgedFiles()
    }
  }

  func waitUntilDone() async {
    await latestJob?.value
  }

  /// The copies in the cache go first. Their originals stay on the list until then, so that after a
  /// crash the next sweep still finds them.
  private func removePurgedFiles() async throws {
    let purged = try await reader.run { try $0.purgedOriginals.all() }
    let handOuts = HandOutFolder(location: writer.location)
    let cacheResult = try await BlockingQueue.files.run { [thumbnails, analysis] _ in
      Result {
        try thumbnails.removeThumbnails(of: purged.map(\.sha256))
        try handOuts.removeCopies(of: purged)

        try analysis.forget(purged.map(\.sha256))
      }
    }
    // A cache that cannot be cleared must not keep the originals' space.
    try await writer.run(LibraryWriter.Options(mayFreeSpace: true)) {
      try $0.purging.removeFiles(of: purged)
    }
    try cacheResult.get()
  }

  private func enqueue(
    failed: @escaping @MainActor (any Error) -> Void,
    _ job: @escaping @MainActor () async throws -> Void
  ) {
    latestJob = Task { [previous = latestJob] in
      await previous?.value
      do { try await job() } catch { failed(error) }
    }
  }

  private static func warn(of error: any Error) {
    Console.warn(tr("Old temporary files were not removed."), because: error)
  }
}

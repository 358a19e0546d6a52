import GalleryModel
import GalleryStore
import Hashing
import Imaging
import Localization
import Posix
import Scheduling

/// Recovers a damaged library, and gathers the originals that its database does not know.
package struct LibraryRepair: Sendable {
  package struct Outcome: Sendable {
    /// When the backup that was restored had been made, in seconds since 1970.
    package var backupTime: Int64?
    /// Where the damaged database now lies.
    package var setAside: FilePath?
    /// Orphan files that are no pictures, and stay where they are.
    package var failures: [ImportFailure] = []
    fileprivate var pictures: [StagedPicture] = []

    package var gathered: Int { pictures.count }
  }

  package static let galleryName: String = tr("Recovered")

  private let location: LibraryLocation
  private let thumbnails: ThumbnailCache

  package init(location: LibraryLocation, thumbnails: ThumbnailCache) {
    self.location = location
    self.thumbnails = thumbnails
  }

  /// Nobody may have the library open. `progress` counts the orphan files.
  package func recover(progress: @escaping @Sendable (Int, Int) -> Void = { _, _ in }) async throws
    -> Outcome
  {
    guard let recovery = try await BlockingQueue.files.run({ _ in try Recovery(at: location) })
    else { return Outcome() }
    let files = try await BlockingQueue.files.run { _ in
      try recovery.write { try $0.originals.orphanFiles() }
    }
    var outcome = try await examine(files, progress: progress)
    outcome.backupTime = recovery.backup?.madeAt
    outcome.setAside = try await BlockingQueue.files.run { [pictures = outcome.pictures] _ in
      try recovery.write { try Self.add(pictures, in: $0) }
      return try recovery.finish()
    }
    return outcome
  }

  /// Gathers orphan files in a library whose database is sound.
  package func gather(_ files: [FilePath], with writer: LibraryWriter) async throws -> Outcome {
    let outcome = try await examine(files) { _, _ in }
    try await writer.run { try Self.add(outcome.pictures, in: $0) }
    return outcome
  }

  private static func add(_ pictures: [StagedPicture], in library: Transaction) throws {
    guard !pictures.isEmpty else { return }
    let gallery = try library.galleryEdits.findOrCreate(named: galleryName)
    for picture in pictures { _ = try library.importEdits.append(picture, to: gallery) }
  }

  private func examine(_ files: [FilePath], progress: @escaping @Sendable (Int, Int) -> Void)
    async throws -> Outcome
  {
    let results = try await files.mapConcurrently(progress: progress) { file in
      do {
        return Result<(original: Original, metadata: Metadata), any Error>.success(
          try await examine(file))
      } catch {
        return .failure(error)
      }
    }
    var outcome = Outcome()
    for (file, result) in zip(files, results) {
      switch result {
      case .success(let (original, metadata)):
        let title = metadata.title ?? "\(Self.galleryName) \(outcome.gathered + 1)"
        var picture = StagedPicture(
          file: file, original: original, title: title, source: nil, page: nil,
          allowsDuplicate: true)
        picture.metadata = metadata
        outcome.pictures.append(picture)
      case .failure(let error):
        outcome.failures.append(ImportFailure(label: file.description, error: error))
      }
    }
    return outcome
  }

  private func examine(_ file: FilePath) async throws -> (original: Original, metadata: Metadata) {
    let (sha256, byteCount) = try await BlockingQueue.files.run { _ in
      (try SHA256.hash(fileAt: file), try File(reading: file).size())
    }
    return try await thumbnails.examine(
      file, sha256: sha256, byteCount: byteCount, priority: .batch)
  }
}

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
    package var gathered: Int = 0
    /// Spare files that are no pictures, and stay where they are.
    package var failures: [ImportFailure] = []
  }

  package static let galleryName: String = tr("Recovered")

  private let location: LibraryLocation
  private let thumbnails: ThumbnailCache

  package init(location: LibraryLocation, thumbnails: ThumbnailCache) {
    self.location = location
    self.thumbnails = thumbnails
  }

  /// Nobody may have the library open. `progress` counts the spare files.
  package func recover(progress: @escaping @Sendable (Int, Int) -> Void = { _, _ in }) async throws
    -> Outcome
  {
    guard let recovery = try await BlockingQueue.files.run({ _ in try Recovery(at: location) })
    else { return Outcome() }
    let files: [FilePath] = try await BlockingQueue.files.run { _ in
      try recovery.withLibrary { try $0.spareFiles() }
    }
    var (pictures, outcome): ([StagedPicture], Outcome) = try await examine(
      files, progress: progress)
    outcome.backupTime = recovery.backup?.madeAt
    outcome.setAside = try await BlockingQueue.files.run { [pictures] _ in
      try recovery.withLibrary { try Self.add(pictures, to: $0) }
      return try recovery.finish()
    }
    return outcome
  }

  /// For a library whose database is sound.
  @MainActor
  package func gather(_ files: [FilePath], into library: LibraryQueue) async throws -> Outcome {
    let (pictures, outcome): ([StagedPicture], Outcome) = try await examine(files) { _, _ in }
    try await library.run { try Self.add(pictures, to: $0) }
    return outcome
  }

  private static func add(_ pictures: [StagedPicture], to library: Library) throws {
    guard !pictures.isEmpty else { return }
    try library.write {
      _ = try library.append(pictures, to: library.findOrCreateGallery(named: galleryName))
    }
  }

  private func examine(_ files: [FilePath], progress: @escaping @Sendable (Int, Int) -> Void)
    async throws -> ([StagedPicture], Outcome)
  {
    var (pictures, outcome): ([StagedPicture], Outcome) = ([], Outcome())
    let results: [Result<Original, any Error>] = try await files.mapConcurrently(progress: progress)
    { file in
      do {
        let (sha256, size): (String, Int) = try await BlockingQueue.files.run { _ in
          (try SHA256.hash(fileAt: file), try File(reading: file).size())
        }
        return .success(
          try await thumbnails.examine(file, sha256: sha256, byteCount: size, priority: .batch))
      } catch {
        return .failure(error)
      }
    }
    for (file, result) in zip(files, results) {
      do {
        pictures.append(
          StagedPicture(
            file: file, original: try result.get(),
            title: "\(Self.galleryName) \(pictures.count + 1)", source: nil, page: nil,
            allowsDuplicate: true))
      } catch {
        outcome.failures.append(ImportFailure(label: file.description, error: error))
      }
    }
    outcome.gathered = pictures.count
    return (pictures, outcome)
  }
}

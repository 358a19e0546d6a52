import GalleryStore
import Hashing
import Posix

/// The cache's folder of copies for other applications. Every call blocks.
struct HandOutFolder: Sendable {
  /// Receivers may open a file long after the drop.
  private static let lifetime: Duration = .seconds(7 * 24 * 3600)

  let location: LibraryLocation

  func removeOld() throws {
    try FileSystem.removeEntries(of: location.handOuts, olderThan: Self.lifetime)
  }

  /// Removes the copies of purged originals. One that a receiver has edited is the user's own work,
  /// and stays.
  func removeCopies(of purged: [PurgedOriginal]) throws {
    let hashes = Set(purged.map(\.sha256))
    let sizes = Set(purged.map(\.byteCount))
    func removeCopies(in folder: FilePath) throws {
      for entry in try FileSystem.entries(of: folder) {
        if try FileSystem.isDirectory(entry) {
          try removeCopies(in: entry)
        } else if try FileSystem.isRegularFile(entry),
          try sizes.contains(nil) || sizes.contains(FileSystem.version(of: entry)?.size),
          try hashes.contains(SHA256.hash(fileAt: entry))
        {
          try FileSystem.remove(entry)
        }
      }
    }
    if !purged.isEmpty { try removeCopies(in: location.handOuts) }
  }
}

import GalleryModel
import GalleryStore
import Hashing
import Posix

/// The cache's folder of copies for other applications. Every call blocks.
struct HandOutFolder: Sendable {
  /// Receivers may open a file long after the drop.
  private static let lifetime: Duration = .seconds(7 * 24 * 3600)

  let location: LibraryLocation

  /// Writes an adjusted copy. An empty file beside it names both hashes and its size, so that
  /// purging the original finds the copy too.
  func write(_ bytes: [UInt8], madeOf original: Original, to path: FilePath) throws {
    let record = location.handOuts.appending(
      "\(original.sha256)-\(SHA256.hash(bytes))-\(bytes.count)")
    try FileSystem.replaceContents(of: record, with: [])
    do {
      try File(creating: path, permissions: .usual).write(bytes)
    } catch {
      FileSystem.removeOrWarn(path)
      throw error
    }
  }

  func removeOld() throws {
    try FileSystem.removeEntries(of: location.handOuts, olderThan: Self.lifetime)
  }

  /// Removes the copies of purged originals. One that a receiver has edited is the user's own work,
  /// and stays.
  func removeCopies(of purged: [PurgedOriginal]) throws {
    guard !purged.isEmpty else { return }
    var hashes = Set(purged.map(\.sha256))
    var sizes = Set(purged.map(\.byteCount))
    for record in try FileSystem.entries(of: location.handOuts) {
      let names = record.name.split(separator: "-").map(String.init)
      guard names.count == 3, hashes.contains(names[0]) else { continue }
      hashes.insert(names[1])
      sizes.insert(Int(names[2]))
      try FileSystem.remove(record)
    }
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
    try removeCopies(in: location.handOuts)
  }
}

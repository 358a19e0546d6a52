import GalleryModel
import Localization
import Posix
import Scheduling

/// Upright sRGB thumbnails on disk, by hash, size and recipe. Any of them can be deleted at any time.
package struct ThumbnailCache: Sendable {
  /// The lengths of the shorter side that are aimed at.
  package static let sizes: [Int] = [256, 512, 1024]
  /// The size that is made on import.
  package static let usualSize: Int = 256
  /// Raise it when thumbnails are made differently, so that the old ones are not used.
  private static let recipe: Int = 1

  package let decoders: DecoderPool
  private let directory: FilePath

  package init(directory: FilePath, decoders: DecoderPool) {
    self.directory = directory
    self.decoders = decoders
  }

  /// The smallest size that is sharp when the shorter side is drawn this many pixels long.
  package static func size(forShorterSide pixels: Double) -> Int {
    sizes.first { Double($0) >= pixels * 0.92 } ?? sizes[sizes.count - 1]
  }

  package func path(of original: Original, size: Int = usualSize) -> FilePath {
    let fileExtension: String = original.facts.hasAlpha ? "png" : "jpg"
    return directory.appending(
      "\(original.sha256.prefix(2))/\(original.sha256)-\(size)-\(Self.recipe).\(fileExtension)")
  }

  /// Decodes a new file to its end, which proves it whole, and keeps the thumbnail that this gives.
  package func examine(_ file: FilePath, sha256: String, byteCount: Int, priority: Priority)
    async throws -> Original
  {
    let decoded: Decoded = try await decoders.decode(
      file, .roughThumbnail(size: Self.usualSize, hasAlpha: nil), priority: priority)
    let original = Original(sha256: sha256, byteCount: byteCount, facts: decoded.facts)
    try await store(decoded.bytes, at: path(of: original))
    return original
  }

  /// Makes a thumbnail from the original's `file`, keeps it, and returns its bytes.
  package func make(of original: Original, in file: FilePath, size: Int) async throws -> [UInt8] {
    let decoded: Decoded = try await decoders.decode(
      file, .roughThumbnail(size: size, hasAlpha: original.facts.hasAlpha), priority: .visible)
    try await store(decoded.bytes, at: path(of: original, size: size))
    return decoded.bytes
  }

  /// Blocks. For originals that have been deleted for ever.
  package func removeThumbnails(of hashes: [String]) throws {
    for (prefix, group) in Dictionary(grouping: hashes, by: { $0.prefix(2) }) {
      let (folder, gone): (FilePath, Set<String>) = (
        directory.appending(String(prefix)), Set(group)
      )

      for file in try FileSystem.entries(of: folder)
      where gone.contains(String(file.name.prefix { $0 != "-" })) {
        try FileSystem.remove(file)
      }
    }
  }

  /// Blocks. Gives up thumbnails until the disk that holds `folder` has `bytes` free, or as many have gone.
  package func makeRoom(for bytes: Int, at folder: FilePath) throws {
    var removed = 0
    for group in try FileSystem.entries(of: directory) {
      guard removed < bytes, try FileSystem.room(at: folder) < bytes else { return }
      for file in try FileSystem.entries(of: group) {
        removed += try FileSystem.version(of: file)?.size ?? 0
        try FileSystem.remove(file)
      }
    }
  }

  /// A cache that cannot be written costs time, but no picture.
  private func store(_ bytes: [UInt8], at path: FilePath) async throws {
    try await BlockingQueue.files.run { _ in
      do {
        try FileSystem.replaceContents(of: path, with: bytes)
      } catch {
        Console.warn(tr("a thumbnail was not cached: \(error)"))
      }
    }
  }
}

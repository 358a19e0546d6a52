import DecoderProtocol
import GalleryModel
import Localization
import Posix
import Scheduling

/// Upright sRGB thumbnails on disk, by hash, size, recipe and adjustments. Any of them can be deleted at any time.
package struct ThumbnailCache: Sendable {
  /// The nominal lengths of a thumbnail's shorter side.
  package static let sizes: [Int] = [256, 512, 1024]
  /// The size that is made on import.
  package static let usualSize: Int = 256

  package let decoders: DecoderPool
  private let store: ThumbnailStore
  /// A trim can take seconds, which would hold up a thread of `BlockingQueue.files`.
  private let trimQueue: BlockingQueue = BlockingQueue(width: 2)

  /// Does not touch the disk.
  /// - Parameters:
  ///   - ancestor: A directory above `directory` that the cache must never create. While it is
  ///     missing, thumbnails are made but not cached.
  ///   - byteLimit: Above this size, the least recently used thumbnails are removed down to 70% of it.
  package init(
    directory: FilePath, inside ancestor: FilePath? = nil, decoders: DecoderPool,
    byteLimit: Int = 2 << 30
  ) {
    store = ThumbnailStore(directory: directory, ancestor: ancestor, byteLimit: byteLimit)
    self.decoders = decoders
  }

  /// The smallest size that is sharp when the shorter side is drawn this many pixels long.
  package static func size(forShorterSide pixels: Double) -> Int {
    sizes.first { Double($0) >= pixels * 0.92 } ?? sizes[sizes.count - 1]
  }

  package func path(of original: Original, size: Int = usualSize) -> FilePath {
    path(of: AdjustedImage(original), size: size)
  }

  package func path(of image: AdjustedImage, size: Int = usualSize) -> FilePath {
    let (facts, orientation) = (image.original.facts, image.adjustments.orientation)
    var parts = [size, facts.recipe]
    if image.isAdjusted { parts += [orientation.quarterTurns, orientation.isMirrored ? 1 : 0] }
    if let crop = image.adjustments.crop { parts += [crop.x, crop.y, crop.width, crop.height] }
    let variant = parts.map(String.init).joined(separator: "-") + (facts.hasAlpha ? ".png" : ".jpg")
    return store.path(sha256: image.original.sha256, variant: variant)
  }

  /// Blocks. Reads a cached thumbnail, and marks it as used. Throws `SystemError` if there is none.
  package func read(_ image: AdjustedImage, size: Int = usualSize) throws -> [UInt8] {
    try store.read(path(of: image, size: size))
  }

  /// Decodes a new file to its end, which proves it whole, and caches the thumbnail that this gives.
  /// It waits for a trim that it causes, so that a short command does not exit in the middle of one.
  package func examine(_ file: FilePath, sha256: String, byteCount: Int, priority: Priority)
    async throws -> (original: Original, metadata: Metadata)
  {
    let decoded: Decoded
    do {
      decoded = try await decoders.decode(file, .examine(size: Self.usualSize), priority: priority)
    } catch DecodeError.crashed {
      // Exiv2 aborts on some broken metadata, which is no damage to the picture.
      decoded = try await decoders.decode(
        file, .roughThumbnail(size: Self.usualSize, hasAlpha: nil), priority: priority)
    }
    let original = Original(
      sha256: sha256, byteCount: byteCount, facts: decoded.facts,
      fileExtension: decoded.fileExtension)
    let isFull = try await cache(decoded.bytes, at: path(of: original), priority: priority)
    if isFull { await trim() }
    return (original, decoded.metadata)
  }

  /// Makes a thumbnail from the original's `file`, caches it, and returns its bytes. A trim that
  /// this causes goes on in the background.
  package func make(of image: AdjustedImage, in file: FilePath, size: Int, priority: Priority)
    async throws -> [UInt8]
  {
    let decoded = try await decoders.decode(
      file, .roughThumbnail(size: size, hasAlpha: image.original.facts.hasAlpha),
      as: image, priority: priority)
    let isFull = try await cache(decoded.bytes, at: path(of: image, size: size), priority: priority)
    if isFull { Task { await trim() } }
    return decoded.bytes
  }

  /// Makes the usual thumbnail of an adjusted picture, unless it is there. Turning the
  /// original's own thumbnail is enough where there is no crop.
  package func prepare(adjusted image: AdjustedImage, in file: FilePath) async throws {
    let plain = path(of: image.original)
    let (isThere, hasPlain) = try await BlockingQueue.files.run { _ in
      (FileSystem.exists(path(of: image)), FileSystem.exists(plain))
    }
    guard !isThere else { return }
    let source = image.adjustments.crop == nil && hasPlain ? plain : file
    _ = try await make(of: image, in: source, size: Self.usualSize, priority: .batch)
  }

  /// Blocks. Removes every thumbnail of the originals with these hashes.
  package func removeThumbnails(of hashes: [String]) throws {
    try store.removeFiles(ofHashes: hashes)
  }

  /// Returns whether a trim is due. A failure is only a warning: the thumbnail can be made again.
  private func cache(_ bytes: [UInt8], at path: FilePath, priority: Priority) async throws -> Bool {
    try await BlockingQueue.files.run(priority: priority) { _ in
      do {
        return try store.write(bytes, to: path)
      } catch {
        Console.warn(tr("A thumbnail was not cached."), because: error)
        return false
      }
    }
  }

  private func trim() async {
    do {
      try await trimQueue.run { _ in try store.trim() }
    } catch is CancellationError {
      // The total is still over the limit, so the next write trims.
    } catch {
      Console.warn(tr("The thumbnail cache was not trimmed."), because: error)
    }
  }
}

import GalleryModel
import GalleryStore
import Hashing
import Imaging
import Posix

/// Finds the files that the library has already, which then need no copy and no decoding.
struct StoredTwins: Sendable {
  let location: LibraryLocation
  let reader: LibraryReader

  /// Blocks. The library's file with this hash and one of these extensions. Nil unless it is whole, since adding a
  /// file again repairs its original.
  func file(sha256: String, extensions: [String]) -> FilePath? {
    let path = extensions.lazy.map { location.path(sha256: sha256, fileExtension: $0) }.first(
      where: FileSystem.exists)
    // One that cannot be read is replaced like a damaged one.
    return path.flatMap { (try? SHA256.hash(fileAt: $0)) == sha256 ? $0 : nil }
  }

  /// What decoding the file would give. Nil unless the library has all of that, the thumbnail too.
  func facts(sha256: String, thumbnails: ThumbnailCache) async throws -> (
    original: Original, metadata: Metadata
  )? {
    try await reader.runOffMainThread { library in
      guard let original = try library.originals.ifRead(sha256),
        FileSystem.exists(thumbnails.path(of: original))
      else { return nil }
      return (original, try library.metadata[original])
    }
  }
}

import GalleryModel
import Hashing
import Posix

/// What is wrong with a stored original.
package enum FileFault: Error {
  case missing
  case altered
  case unreadable(any Error)

  /// Nil if the file is sound. It blocks while it reads the whole file.
  package init?(of original: Original, in location: LibraryLocation) {
    let path = location.path(of: original)
    guard FileSystem.exists(path) else {
      self = .missing
      return
    }
    do {
      guard try SHA256.hash(fileAt: path) != original.sha256 else { return nil }
      self = .altered
    } catch {
      self = .unreadable(error)
    }
  }
}

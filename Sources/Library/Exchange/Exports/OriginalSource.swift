import DecoderProtocol
import GalleryModel
import GalleryStore
import Hashing
import Imaging
import Posix
import Scheduling

/// The library's originals as an export reads them: checked against their hashes.
struct OriginalSource: Sendable {
  let location: LibraryLocation
  let decoders: DecoderPool
  var priority: Priority = .batch

  func converter(for image: AdjustedImage) -> FileConverter {
    FileConverter(
      location.path(of: image.original), as: image, decoders: decoders, priority: priority)
  }

  /// Damage can pass a decoder unnoticed, so whatever is only decoded must be verified too.
  func verify(_ original: Original) async throws {
    try await BlockingQueue.files.run(priority: priority) { _ in
      try original.confirm(hash: SHA256.hash(fileAt: location.path(of: original)))
    }
  }

  /// Blocks. Makes a verified copy.
  func copy(_ original: Original, to path: FilePath) throws {
    try FileSystem.copy(location.path(of: original), to: path, permissions: .usual)
    try original.confirm(hash: SHA256.hash(fileAt: path))
  }

  /// Blocks. The pictures whose originals are missing or of the wrong size, found without reading any.
  func plainFaults(among items: [ExportItem]) -> [PictureID: any Error] {
    var errors: [PictureID: any Error] = [:]
    for item in items {
      let original = item.image.original
      do {
        guard let version = try FileSystem.version(of: location.path(of: original)) else {
          throw OriginalError.missing
        }
        guard version.size == original.byteCount else { throw OriginalError.damaged }
      } catch {
        errors[item.picture.id] = error
      }
    }
    return errors
  }

  /// Whether an error is a fault of the original. A fault of the destination ends the export instead.
  func isFault(_ error: any Error, of original: Original) -> Bool {
    error is OriginalError || error is DecodeError || error is FileChanged
      || (error as? SystemError)?.subject == location.path(of: original).description
  }
}

extension Original {
  func confirm(hash: String) throws {
    guard hash == sha256 else { throw OriginalError.damaged }
  }
}

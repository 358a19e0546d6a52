import DecoderProtocol
import GalleryModel
import Imaging
import Posix
import Scheduling

/// Reads the small previews in files that are waiting to be added.
struct EmbeddedPreviews: Sendable {
  /// Its own decoder never waits behind a whole picture, and a dead network share holds up no other.
  private let decoder: DecoderPool = DecoderPool(width: 1, timeoutSeconds: 10)
  private let files: BlockingQueue = BlockingQueue(width: 1)

  /// Nil unless the plan is for a local file that has one. What is wrong with a file is said when it is loaded.
  func preview(of plan: ImportPlan) async -> Decoded? {
    guard case .file(let uri) = plan.candidates.first, let path = FileURI.path(of: uri),
      PictureFormat.jpeg.fileExtensions.contains(Titles.fileExtension(of: path.name))
        || PictureFormat.heic.fileExtensions.contains(Titles.fileExtension(of: path.name)),
      (try? await files.run({ _ in try FileSystem.isRegularFile(path) })) == true,
      let decoded = try? await decoder.decode(path, .embeddedPreview, priority: .visible)
    else { return nil }
    return decoded.bytes.isEmpty ? nil : decoded
  }
}

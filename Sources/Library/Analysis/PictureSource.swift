import GalleryModel
import GalleryStore
import Imaging
import Likeness
import Posix
import Scheduling

/// Gives a pool of decoders the cheapest file that shows a library's picture well enough to analyse it.
struct PictureSource: Sendable {
  /// A picture of up to this many pixels is decoded as quickly as its thumbnail, which has lost a little.
  private static let smallPixels: Double = 500_000

  let library: LibraryLocation
  let thumbnails: ThumbnailCache
  let decoders: DecoderPool
  let priority: Priority

  func miniature(of image: AdjustedImage) async throws -> Miniature {
    let path =
      image.adjustments.crop == nil
      ? try await path(of: image.original) : library.path(of: image.original)
    return try await decoders.miniature(
      of: path, as: image.isAdjusted ? image : nil, priority: priority)
  }

  func compare(_ original: Original, with other: Miniature) async throws -> Alignment.Verdict {
    try await decoders.compare(path(of: original), with: other, priority: priority)
  }

  private func path(of original: Original) async throws -> FilePath {
    let (file, thumbnail) = (library.path(of: original), thumbnails.path(of: original))
    let isSmall = original.facts.kind == .picture && original.facts.size.area <= Self.smallPixels
    return try await BlockingQueue.files.run(priority: priority) { _ in
      (isSmall ? [file, thumbnail] : [thumbnail, file]).first(where: FileSystem.exists) ?? file
    }
  }
}

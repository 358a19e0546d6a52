import DragDrop
import GLibBridge
import GalleryModel
import GalleryStore
import GtkBridge
import Imaging
import PixelGeometry
import Posix
import Scheduling

/// A picture's thumbnail at a size in device pixels. Needs that differ only in their turns are equal,
/// since one texture serves them all.
struct ThumbnailNeed: Hashable {
  let image: AdjustedImage
  /// Before the turns.
  let size: PixelSize

  init(_ image: AdjustedImage, in frame: Rect, scale: Double) {
    self.image = image
    size = image.adjustments.orientation.turning(
      PixelSize(
        width: max(Int((frame.width * scale).rounded()), 1),
        height: max(Int((frame.height * scale).rounded()), 1)))
  }

  /// The picture with a shorter side of this length.
  init(_ image: AdjustedImage, side: Double, scale: Double) {
    let ratio = Double(image.facts.aspectRatio)
    self.init(
      image, in: Rect(x: 0, y: 0, width: side * max(ratio, 1), height: side / min(ratio, 1)),
      scale: scale)
  }

  var original: Original { image.original }
  var crop: PixelArea? { image.adjustments.crop }

  func hasSquarePixels(atWidth width: Int) -> Bool {
    original.facts.hasSquarePixels(atZoom: Double(width) / Double(image.unturned.size.width))
  }

  /// Reads the cached thumbnail, or has one made, and scales it on `queue`.
  func load(
    from cache: ThumbnailCache, in location: LibraryLocation, on queue: BlockingQueue,
    priority: Priority
  ) async throws -> Texture {
    let side = ThumbnailCache.size(forShorterSide: Double(min(size.width, size.height)))
    do {
      return try await queue.run(priority: priority) { _ in
        try texture(encoded: cache.read(image.unturned, size: side))
      }
    } catch  where error is SystemError || error is GLibError {
      // The thumbnail has not been made yet, or a crash left it cut short.
      let bytes = try await cache.make(
        of: image.unturned, in: location.path(of: original), size: side, priority: priority)
      return try await queue.run(priority: priority) { _ in try texture(encoded: bytes) }
    }
  }

  /// Blocks.
  func texture(encoded bytes: [UInt8]) throws -> Texture {
    try Texture(
      encoded: bytes, width: size.width, height: size.height,
      hasSquarePixels: hasSquarePixels(atWidth: size.width))
  }

  static func == (left: ThumbnailNeed, right: ThumbnailNeed) -> Bool {
    left.size == right.size && left.crop == right.crop
      && left.original.sha256 == right.original.sha256
      && left.original.facts.recipe == right.original.facts.recipe
  }

  func hash(into hasher: inout Hasher) {
    hasher.combine(original.sha256)
  }
}

extension PosedTexture {
  /// Shows a picture by a texture that holds at least its area. `held` is that texture's crop.
  init(_ texture: Texture, holding held: PixelArea?, as image: AdjustedImage) {
    let size = image.original.facts.size
    let (outer, inner) = (Adjustments(crop: held).area(of: size), image.adjustments.area(of: size))
    let (width, height) = (Double(outer.width), Double(outer.height))
    let part = Rect(
      x: Double(inner.x - outer.x) / width, y: Double(inner.y - outer.y) / height,
      width: Double(inner.width) / width, height: Double(inner.height) / height)
    self.init(
      texture, orientation: image.adjustments.orientation, part: inner == outer ? nil : part)
  }
}

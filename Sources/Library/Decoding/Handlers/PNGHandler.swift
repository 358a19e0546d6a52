import CodecBridge
import GalleryModel

/// PNG, and its animated form.
final class PNGHandler: PictureHandler {
  static let formats: [PictureFormat] = [.png]

  private(set) var header: Header
  private let file: MappedFile
  private let chunks: [PNGChunk]
  private let stored: Image
  private let animation: AnimatedPNG?

  init(_ file: MappedFile, format: PictureFormat) throws {
    self.file = file
    chunks = PNGChunk.all(in: file)
    stored = try Image.opening(file, with: "pngload_buffer")
    animation = AnimatedPNG(chunks: chunks, in: file)
    header = try Header(of: stored)
    header.tags = PNGChunk.colorTags(among: chunks, in: file)
    if let animation { header.delays = animation.patches.map(\.milliseconds) }
  }

  func firstFrame(scale: Double) -> Frame { Frame(stored, orientation: stored.orientation) }

  func forEachFrame(_ body: (Frame) throws -> Void) throws {
    guard let animation else { return try body(firstFrame(scale: 1)) }
    var canvas = AnimationCanvas(size: animation.size)
    for patch in animation.patches {
      let rgba = try Image.opening(
        MappedFile(copying: animation.png(of: patch)), with: "pngload_buffer"
      )
      .normalized(hasTags: false).rendered().convertedToSRGB(tags: nil).rgbaPixels()
      let image = try Image(
        pixels: canvas.frame(drawing: rgba, as: patch), size: animation.size, bands: 4)
      try body(Frame(image.with(profile: stored.profile), orientation: stored.orientation))
    }
  }

  /// The chunk `eXIf` is given apart, since not every Exiv2 looks for it.
  func metadataBlocks() -> [MetadataBlock] {
    let exif = chunks.filter { $0.type == "eXIf" }.prefix(1).map {
      MetadataBlock.exif(file.copy(at: $0.offset, count: $0.length))
    }
    return [.file(file)] + exif
  }
}

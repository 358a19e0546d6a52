import CodecBridge
import GalleryModel

/// GIF and WebP, moving or still. libvips gives their frames one below another.
final class AnimationHandler: PictureHandler {
  static let formats: [PictureFormat] = [.gif, .webp]

  private(set) var header: Header
  private let file: MappedFile
  private let format: PictureFormat
  private let first: Image

  init(_ file: MappedFile, format: PictureFormat) throws {
    self.file = file
    self.format = format
    first = try Image.opening(file, with: "\(format.rawValue)load_buffer")
    header = try Header(of: first)
    let stated = first.integers("delay")
    header.delays = (0..<max(first.pageCount, 1)).map { $0 < stated.count ? stated[$0] : 0 }
  }

  /// libwebp shrinks as it decodes, which spares it the whole picture in memory. A better filter does the last half.
  func firstFrame(scale: Double) throws -> Frame {
    let shrinks =
      format == .webp && header.delays.count == 1 && scale < 0.25
      && Double(min(first.width, first.height)) * scale >= 16
    let image = shrinks ? try Image.opening(file, with: "webpload_buffer", scale: 2 * scale) : first
    return Frame(image, orientation: first.orientation)
  }

  func forEachFrame(_ body: (Frame) throws -> Void) throws {
    let all = try Image(
      loading: file, with: "\(format.rawValue)load_buffer", [("n", "-1"), ("access", "sequential")])
    for index in header.delays.indices {
      let rows = index * first.height..<(index + 1) * first.height
      let frame = try all.cropped(columns: 0..<first.width, rows: rows).rendered()
      try body(Frame(frame, orientation: first.orientation))
    }
  }

  /// Exiv2 reads nothing in a GIF, whose XMP is stored as plain text.
  func metadataBlocks() -> [MetadataBlock] { [format == .gif ? .xmp(file) : .file(file)] }
}

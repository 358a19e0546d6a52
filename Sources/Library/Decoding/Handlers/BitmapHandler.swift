import CodecBridge
import GalleryModel

/// BMP, and an icon by its largest picture. Either may only wrap a PNG or a JPEG file.
final class BitmapHandler: PictureHandler {
  private enum Content {
    case bitmap(Bitmap)
    case wrapped(PictureFile)
  }

  static let formats: [PictureFormat] = [.bmp, .ico]

  let header: Header
  private let content: Content

  init(_ file: MappedFile, format: PictureFormat) throws {
    content = format == .ico ? try Self.content(ofIcon: file) : try Self.content(of: Bitmap(file))
    switch content {
    case .bitmap(let bitmap): header = try Header(size: bitmap.size)
    case .wrapped(let inner): header = try Header(size: inner.header.size, tags: inner.header.tags)
    }
  }

  func firstFrame(scale: Double) throws -> Frame {
    switch content {
    case .wrapped(let inner): try inner.handler.firstFrame(scale: scale)
    case .bitmap(let bitmap):
      Frame(
        try Image(pixels: bitmap.pixels(), size: bitmap.size, bands: 4).with(
          profile: bitmap.profile))
    }
  }

  func metadataBlocks() -> [MetadataBlock] { [] }

  private static func content(ofIcon file: MappedFile) throws -> Content {
    guard let entry = IconDirectory.largestEntry(in: file) else {
      throw CodecError.failed(message: nil)
    }
    if entry.starts(with: PNGChunk.signature) { return try wrapping(entry) }
    return try content(of: Bitmap(icon: MappedFile(copying: entry)))
  }

  private static func content(of bitmap: Bitmap) throws -> Content {
    try bitmap.embeddedFile.map(wrapping) ?? .bitmap(bitmap)
  }

  private static func wrapping(_ bytes: [UInt8]) throws -> Content {
    .wrapped(
      try PictureFile(MappedFile(copying: bytes), handlers: [PNGHandler.self, JPEGHandler.self]))
  }
}

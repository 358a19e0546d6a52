import CodecBridge
import GalleryModel

/// JPEG XL, moving or still.
final class JXLHandler: PictureHandler {
  static let formats: [PictureFormat] = [.jxl]

  private(set) var header: Header
  private let codec: JXLCodec

  init(_ file: MappedFile, format: PictureFormat) throws {
    codec = try JXLCodec(file, checkSize: Header.check)
    header = try Header(size: codec.size, tags: codec.tags)
    header.hasUnusualSamples = true
    if codec.delays.count > 1 { header.delays = codec.delays }
  }

  func firstFrame(scale: Double) throws -> Frame {
    var first: Image?
    try codec.forEachFrame {
      first = $0
      return false
    }
    guard let first else { throw CodecError.failed(message: nil) }
    return Frame(first)
  }

  func forEachFrame(_ body: (Frame) throws -> Void) throws {
    try codec.forEachFrame {
      try body(Frame($0))
      return true
    }
  }

  func metadataBlocks() throws -> [MetadataBlock] { try codec.metadata() }
}

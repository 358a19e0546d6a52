import CodecBridge
import GalleryModel

/// AVIF, moving or still. libavif and libheif each read sound files that the other refuses, so
/// `HEIFHandler` gets what libavif cannot open.
final class AVIFHandler: PictureHandler {
  static let formats: [PictureFormat] = [.avif]

  private(set) var header: Header
  private let file: MappedFile
  private let codec: AVIFCodec

  static func format(of file: MappedFile, signedAs format: PictureFormat) -> PictureFormat? {
    format == .avif && (try? AVIFCodec(file)) != nil ? format : nil
  }

  init(_ file: MappedFile, format: PictureFormat) throws {
    self.file = file
    codec = try AVIFCodec(file)
    header = try Header(size: codec.orientation.turning(codec.size), tags: codec.tags)
    let delays = codec.delays
    if delays.count > 1 { header.delays = delays }
  }

  func firstFrame(scale: Double) throws -> Frame {
    do {
      let image = try codec.frame(0)
      // A file may state its colours only beside its pixels.
      header.tags = codec.tags
      return Frame(image, orientation: codec.orientation)
    } catch let error as CodecError {
      guard let frame = try? HEIFHandler(file, format: .avif).firstFrame(scale: scale) else {
        throw error
      }
      return frame
    }
  }

  func forEachFrame(_ body: (Frame) throws -> Void) throws {
    for index in header.delays.indices {
      try body(Frame(codec.frame(index), orientation: codec.orientation))
    }
  }

  func metadataBlocks() -> [MetadataBlock] { codec.metadata }
}

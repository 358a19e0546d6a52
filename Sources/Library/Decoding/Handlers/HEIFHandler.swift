import CodecBridge
import GalleryModel

/// HEIC, and the AVIF files that libavif refuses.
final class HEIFHandler: PictureHandler {
  static let formats: [PictureFormat] = [.heic, .avif]

  let header: Header
  private let file: MappedFile
  private let codec: HEIFCodec

  init(_ file: MappedFile, format: PictureFormat) throws {
    self.file = file
    do {
      codec = try HEIFCodec(file, isAV1: format == .avif)
    } catch CodecError.failed
      where Self.lists(brand: "tmap", in: file) && !HEIFCodec.readsSharedReferences
    {
      let simplified = HEIFReferences.simplified(file).map(MappedFile.init(copying:))
      guard let opened = simplified.flatMap({ try? HEIFCodec($0, isAV1: format == .avif) }) else {
        throw CodecError.unsupported(message: "it needs libheif 1.18.1 or later")
      }
      codec = opened
    } catch CodecError.failed where format == .heic && Self.lists(brand: "msf1", in: file) {
      throw CodecError.unsupported(message: "a sequence without a still picture")
    }
    header = try Header(size: codec.size, tags: codec.tags)
  }

  func firstFrame(scale: Double) throws -> Frame { Frame(try codec.decode()) }

  func embeddedPreview() throws -> Frame? { try codec.decodeThumbnail().map { Frame($0) } }

  /// Exiv2 reads the file itself too, since a simplified one has lost the way to its metadata.
  func metadataBlocks() throws -> [MetadataBlock] { try codec.metadata() + [.file(file)] }

  private static func lists(brand: String, in file: MappedFile) -> Bool {
    file.copy(at: 8, count: min(file.bigEndian(0, 4), 256) - 8).contains(brand.utf8)
  }
}

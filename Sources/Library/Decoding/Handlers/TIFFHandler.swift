import CodecBridge
import GalleryModel

/// One page of a TIFF file.
final class TIFFHandler: PictureHandler {
  static let formats: [PictureFormat] = [.tiff]

  private(set) var header: Header
  private let file: MappedFile
  private let stored: Image

  convenience init(_ file: MappedFile, format: PictureFormat) throws {
    try self.init(file, page: 0)
  }

  private init(_ file: MappedFile, page: Int) throws {
    let pages = TIFFStructure(file).pages
    self.file = file
    stored = try Image.opening(file, with: "tiffload_buffer", page: pages[page])
    header = try Header(of: stored)
    header.pageCount = pages.count
  }

  func firstFrame(scale: Double) -> Frame { Frame(stored, orientation: stored.orientation) }

  func page(_ index: Int) throws -> any PictureHandler { try TIFFHandler(file, page: index) }

  func metadataBlocks() -> [MetadataBlock] { [.file(file)] }
}

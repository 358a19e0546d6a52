import ArchiveBridge
import CodecBridge
import DecoderProtocol
import GalleryModel

/// Krita and OpenRaster: ZIP files that hold their flattened picture as a PNG.
final class PaintingHandler: PictureHandler {
  static let formats: [PictureFormat] = [.kra, .ora]

  private let flattened: PictureFile

  init(_ file: MappedFile, format: PictureFormat) throws {
    do {
      guard let png = try Self.mergedImage(in: file) else { throw DecodeError.notFlattened(format) }
      flattened = try PictureFile(MappedFile(copying: png), handlers: [PNGHandler.self])
    } catch let error as ArchiveError {
      throw CodecError.failed(message: error.message)
    } catch DecodeError.damaged(_, let detail) {
      throw CodecError.failed(message: detail)
    }
  }

  var header: Header { flattened.header }

  func firstFrame(scale: Double) throws -> Frame { try flattened.handler.firstFrame(scale: scale) }

  func forEachFrame(_ body: (Frame) throws -> Void) throws {
    try flattened.handler.forEachFrame(body)
  }

  func metadataBlocks() throws -> [MetadataBlock] { try flattened.handler.metadataBlocks() }

  private static func mergedImage(in file: MappedFile) throws -> [UInt8]? {
    defer { withExtendedLifetime(file) {} }
    let zip = try ZipReader(reading: file.bytes)
    while let name = try zip.nextEntry() {
      guard name == "mergedimage.png" else { continue }
      var png: [UInt8] = []
      while let piece = try zip.read() {
        guard png.count + piece.count <= Limits.fileBytes else { throw CodecError.outOfMemory }
        png += piece
      }
      return png
    }
    return nil
  }
}

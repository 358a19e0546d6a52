import CodecBridge
import GalleryModel

final class SVGHandler: PictureHandler {
  static let formats: [PictureFormat] = [.svg]

  /// libxml2 refuses a text of over 10 MB, such as an embedded photograph. Lifting that limit also
  /// lifts its guard against entities that multiply, so it is lifted only for a file that may need it.
  private static let largestLimitedBytes: Int = 9_000_000

  private(set) var header: Header
  private let file: MappedFile

  init(_ file: MappedFile, format: PictureFormat) throws {
    self.file = file
    header = try Header(size: Self.load(file, scale: 1).size)
    header.isScalable = true
    if file.offset(of: "foreignObject") != nil,
      file.offset(of: "http://www.w3.org/1999/xhtml") != nil
    {
      header.caveat = .foreignObject
    }
  }

  func firstFrame(scale: Double) throws -> Frame {
    // The shorter side of a long drawing must not shrink to nothing.
    let least = 1 / Double(min(header.size.width, header.size.height))
    return Frame(try Self.load(file, scale: max(scale, least)))
  }

  func metadataBlocks() -> [MetadataBlock] { [.xmp(file)] }

  private static func load(_ file: MappedFile, scale: Double) throws -> Image {
    let options = [("scale", "\(scale)"), ("unlimited", "\(file.count > largestLimitedBytes)")]
    return try Image(loading: file, with: "svgload_buffer", options)
  }
}

import CodecBridge
import GalleryModel
import PixelGeometry

/// libvips reads the header, and libjpeg the pixels.
final class JPEGHandler: PictureHandler {
  static let formats: [PictureFormat] = [.jpeg]

  private(set) var header: Header
  private let file: MappedFile
  private let stored: Image

  init(_ file: MappedFile, format: PictureFormat) throws {
    self.file = file
    stored = try Image.opening(file, with: "jpegload_buffer")
    header = try Header(of: stored)
    // A camera that is set to Adobe RGB says so in EXIF, and embeds no profile.
    if stored.text("exif-ifd4-InteroperabilityIndex")?.hasPrefix("R03") == true,
      stored.profile.isEmpty
    {
      header.tags = ColorTags(primaries: .adobeRGB, transfer: .gamma(2.2))
    }
  }

  /// Without the EXIF orientation.
  var storedSize: PixelSize { stored.size }

  /// Whether a viewer that knows neither EXIF nor profiles shows it right.
  func isShownAsStored() throws -> Bool {
    guard stored.orientation == .upright, header.tags == nil, stored.bands == 3 else {
      return false
    }
    return try stored.profile.isEmpty || SRGBProfile.isEquivalent(stored.profile)
  }

  func firstFrame(scale: Double) throws -> Frame { try frame(eighths: Self.eighths(for: scale)) }

  func part(_ area: PixelArea, scale: Double) throws -> Frame? {
    let eighths = Self.eighths(for: scale)
    let scaled = PixelSize(
      width: (stored.width * eighths + 7) / 8, height: (stored.height * eighths + 7) / 8)
    let unturned = stored.orientation.inverse.turning(area, in: header.size)
    return try frame(eighths: eighths, area: unturned.scaled(from: stored.size, to: scaled))
  }

  func roughFrame(near scale: Double) throws -> Frame? {
    guard let eighths = (1...8).first(where: { Double($0) / 8 >= 0.92 * scale }),
      Double(eighths) / 8 <= 2 * scale
    else { return nil }
    return try frame(eighths: eighths)
  }

  func embeddedPreview() throws -> Frame? {
    let bytes = stored.blob("jpeg-thumbnail-data")
    guard !bytes.isEmpty else { return nil }
    let image = try JPEGCodec.decode(MappedFile(copying: bytes), eighths: 8)
    return Frame(try image.with(profile: stored.profile), orientation: stored.orientation)
  }

  /// Most pictures from the web have none, and Exiv2 would take a twentieth of a small one's time to say so.
  func metadataBlocks() -> [MetadataBlock] {
    let hasAny = ["exif-data", "xmp-data", "iptc-data"].contains(where: stored.has)
    return hasAny ? [.file(file)] : []
  }

  /// libjpeg's scaling is a coarse filter, so it stops at least a fifth above the final size. Its other sizes are
  /// slower than these, by more than they save.
  private static func eighths(for scale: Double) -> Int {
    [1, 2, 4, 5, 6].first { Double($0) >= 9.6 * scale } ?? 8
  }

  private func frame(eighths: Int, area: PixelArea? = nil) throws -> Frame {
    let skimmed = eighths == 1 && area == nil ? try JPEGCodec.skim(file) : nil
    let image = try skimmed ?? JPEGCodec.decode(file, eighths: eighths, area: area)
    return Frame(try image.with(profile: stored.profile), orientation: stored.orientation)
  }
}

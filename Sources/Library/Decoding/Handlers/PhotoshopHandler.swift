import CodecBridge
import DecoderProtocol
import GalleryModel

/// A Photoshop file, by its flattened picture.
final class PhotoshopHandler: PictureHandler {
  static let formats: [PictureFormat] = [.psd, .psb]

  let header: Header
  private let file: MappedFile
  private let document: PhotoshopFile

  init(_ file: MappedFile, format: PictureFormat) throws {
    self.file = file
    document = try PhotoshopFile(file)
    guard document.isFlattened else { throw DecodeError.notFlattened(format) }
    header = try Header(size: document.size)
  }

  func firstFrame(scale: Double) throws -> Frame {
    let image = try Image(
      pixels: document.pixels(), size: document.size, bands: document.bands, depth: document.depth,
      interpretation: document.mode == .cmyk ? "cmyk" : nil)
    guard document.mode == .lab else {
      return Frame(try image.with(profile: document.resource(.profile)))
    }
    // Photoshop stretches L over a byte, and adds 128 to a and b.
    let (factors, offsets) =
      document.bands == 4 ? ("0.392157 1 1 1", "0 -128 -128 0") : ("0.392157 1 1", "0 -128 -128")
    return Frame(
      try image.applying("linear", ["a": factors, "b": offsets]).applying(
        "copy", ["interpretation": "lab"]))
  }

  /// Exiv2 cannot open a PSB file, so the resources are given apart too.
  func metadataBlocks() -> [MetadataBlock] {
    [
      .file(file), .exif(document.resource(.exif)),
      .xmp(MappedFile(copying: document.resource(.xmp))),
    ]
  }
}

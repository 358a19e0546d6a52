import CodecBridge
import DecoderProtocol
import GalleryModel
import PixelGeometry

/// A camera's RAW file: its embedded preview where that is large enough, and else the developed
/// sensor data. If LibRaw cannot develop it, the header shrinks to the preview and says so.
final class RawHandler: PictureHandler {
  /// The camera's own rendering, which is decoded only if it is used.
  private struct Preview {
    /// Upright.
    let size: PixelSize
    let decode: (_ scale: Double) throws -> Frame
  }

  static let formats: [PictureFormat] = [.raw]

  /// A preview serves down to this share of the wanted width, as one of the sensor's nominal size does.
  private static let leastShare: Double = 0.9
  private static let extensionsBySignature: KeyValuePairs<String, String> = [
    "ftyp": "cr3", "HEAP": "crw", "IIU": "rw2", "FUJI": "raf", "MRM": "mrw", "FOVb": "x3f",
  ]
  private static let extensionsByMake: [String: String] = [
    "canon": "cr2", "epson": "erf", "hasselblad": "3fr", "kodak": "dcr", "leaf": "mos",
    "mamiya": "mef",
    "nikon": "nef", "olympus": "orf", "om digital": "orf", "pentax": "pef", "phase one": "iiq",
    "ricoh": "pef", "samsung": "srw", "sony": "arw",
  ]

  private(set) var header: Header
  private let file: MappedFile

  /// Most RAW files pass for TIFF by their first bytes.
  static func format(of file: MappedFile, signedAs format: PictureFormat) -> PictureFormat? {
    guard format == .tiff else { return format == .raw ? .raw : nil }
    let tiff = TIFFStructure(file)
    return tiff.isCameraRaw || (tiff.startsWithCameraPreview && (try? RawCodec(file)) != nil)
      ? .raw : nil
  }

  init(_ file: MappedFile, format: PictureFormat) throws {
    self.file = file
    var byMake: String?
    do {
      let codec = try RawCodec(file)
      byMake = codec.isDNG ? "dng" : Self.extensionsByMake[codec.make.lowercased()]
      header = try Header(size: codec.size())
    } catch let error as CodecError {
      if Container(format: .raw, file: file).rawSeemsCut { throw CodecError.failed(message: nil) }
      guard let preview = Self.previewByExiv2(in: file) else {
        if case .unsupported = error { throw DecodeError.cameraRaw }
        throw error
      }
      header = try Header(size: preview.size)
      header.caveat = .previewOnly
    }
    let start = file.copy(at: 0, count: 12)
    header.rawExtension =
      Self.extensionsBySignature.first { start.contains($0.key.utf8) }?.value ?? byMake
  }

  func firstFrame(scale: Double) throws -> Frame {
    // Only developing shows whether a file that seems cut short really is.
    if Container(format: .raw, file: file).rawSeemsCut { return try develop(scale: scale) }
    let wanted = header.size.scaled(by: scale)
    let preview = header.caveat == nil ? try previewByLibRaw() : nil
    if let preview, serves(preview, for: wanted), let frame = try? decode(preview, for: wanted) {
      return frame
    }
    do {
      return try develop(scale: scale)
    } catch let error as CodecError {
      if case .outOfMemory = error { throw error }
      guard let standIn = preview ?? Self.previewByExiv2(in: file) else { throw error }
      header.size = standIn.size
      header.caveat = .previewOnly
      return try decode(standIn, for: wanted)
    }
  }

  func metadataBlocks() -> [MetadataBlock] { [.file(file)] }

  private func develop(scale: Double) throws -> Frame {
    Frame(try RawCodec(file).develop(atHalfSize: scale <= 0.5))
  }

  /// A preview of another shape has black bars, or shows only a crop.
  private func serves(_ preview: Preview, for wanted: PixelSize) -> Bool {
    let widths = Double(preview.size.width) / Double(header.size.width)
    let heights = Double(preview.size.height) / Double(header.size.height)
    return abs(widths / heights - 1) < 0.03
      && Double(preview.size.width) >= Self.leastShare * Double(wanted.width)
  }

  private func decode(_ preview: Preview, for wanted: PixelSize) throws -> Frame {
    try preview.decode(min(Double(wanted.width) / Double(preview.size.width), 1))
  }

  private func previewByLibRaw() throws -> Preview? {
    let codec = try RawCodec(file)
    let orientation = codec.orientation
    switch try codec.preview() {
    case .jpeg(let bytes): return Self.preview(in: bytes, orientation: orientation)
    case .pixels(let image):
      return Preview(size: orientation.turning(image.size)) { _ in
        Frame(image, orientation: orientation)
      }
    case nil: return nil
    }
  }

  /// Exiv2 finds the previews of many cameras that are newer than this system's LibRaw.
  private static func previewByExiv2(in file: MappedFile) -> Preview? {
    guard let reader = try? TagStore(file), let bytes = try? reader.largestPreview() else {
      return nil
    }
    let orientation = reader.text("Exif.Image.Orientation").flatMap { Int($0) } ?? 1
    return preview(in: bytes, orientation: Orientation(exif: orientation))
  }

  /// Nil for a broken preview, which costs nothing while the sensor data is sound.
  private static func preview(in bytes: [UInt8], orientation: Orientation) -> Preview? {
    guard
      let inner = try? PictureFile(
        MappedFile(copying: bytes), handlers: [JPEGHandler.self, TIFFHandler.self])
    else { return nil }
    // The RAW file's orientation counts, and not one that the preview repeats.
    let stored = (inner.handler as? JPEGHandler)?.storedSize ?? inner.header.size
    return Preview(size: orientation.turning(stored)) {
      Frame(try inner.handler.firstFrame(scale: $0).image, orientation: orientation)
    }
  }
}

import CodecBridge
import DecoderProtocol
import GalleryModel
import Posix

/// A file in a format that Salon reads, within the pixel limit. It is given only to the loader of
/// that format, so that libvips' other loaders never see untrusted bytes.
final class PictureFile {
  let format: PictureFormat

  private let header: Image
  private let contents: MappedFile

  init(_ file: File) throws {
    guard let contents = try MappedFile(file) else { throw DecodeError.empty }
    self.contents = contents
    let signature = FileSignature(head: contents.head(count: FileSignature.headLength))
    guard case .picture(let format) = signature else { throw signature.refusal ?? .notAPicture }
    self.format = format
    if format == .tiff, TIFFStructure(bytes: contents).isCameraRaw { throw DecodeError.cameraRaw }
    let container = Container(format: format, bytes: contents)
    if let size = container.claimedSize {
      try Self.checkSize(width: size.width, height: size.height)
    }
    guard container.isComplete else { throw DecodeError.damaged(format, detail: nil) }
    do {
      header = try Self.load(contents, as: format)
    } catch let error as CodecError {
      throw DecodeError(error, format: format)
    }
    try Self.checkSize(width: header.width, height: header.height)
  }

  var uprightWidth: Int { header.orientation.isSideways ? header.height : header.width }
  var uprightHeight: Int { header.orientation.isSideways ? header.width : header.height }

  /// How long each frame shows, in milliseconds. As in browsers, a delay of 10 or less means 100.
  var frameDelays: [Int] {
    let stated = header.integers("delay")
    let count = format == .gif || format == .webp ? header.pageCount : 1
    return (0..<count).map { $0 < stated.count && stated[$0] > 10 ? stated[$0] : 100 }
  }

  var exifDateTaken: String? {
    let field = "exif-ifd2-DateTimeOriginal"
    guard format == .avif || format == .heic else { return header.text(field) }
    do {
      return try Image(loading: contents, with: "heifload_buffer", [:]).text(field)
    } catch {
      // libvips refuses some sound HEIF files, whose dates then stay unknown.
      return nil
    }
  }

  /// Decodes to the last pixel, into upright 8-bit sRGB. Several frames come one below another.
  func decode(scale: Double, frameCount: Int = 1) throws -> Image {
    let width = max(Int((Double(header.width) * scale).rounded()), 1)
    let height = max(Int((Double(header.height) * scale).rounded()), 1)
    guard frameCount == 1 else {
      return try Image(
        loading: contents, with: Self.loader(of: format), ["n": "-1", "access": "sequential"]
      )
      .resized(width: width, height: height * frameCount).rendered().convertedToSRGB().rendered()
    }
    let shrink = Double(header.width) / Double(width)
    var image = header
    if format == .jpeg {
      // libjpeg's scaling is a coarse filter, so it stops at least a quarter above the final size.
      image = try decodeJPEG(eighths: [1, 2, 4].first { Double($0) * shrink >= 10 } ?? 8)
    } else if format == .svg {
      image = try Image(
        loading: contents, with: Self.loader(of: format), ["scale": "\(1 / shrink)"])
    }
    return try image.convertedToEightBits().resized(width: width, height: height).rendered()
      .convertedToSRGB().rendered().turned(by: header.orientation)
  }

  /// Nil unless this is a JPEG that libjpeg can scale to between 92% and twice `scale`.
  func decodeWithoutResampling(near scale: Double) throws -> Image? {
    guard format == .jpeg, let eighths = (1...8).first(where: { Double($0) / 8 >= 0.92 * scale }),
      Double(eighths) / 8 <= 2 * scale
    else { return nil }
    return try decodeJPEG(eighths: eighths).convertedToSRGB().rendered().turned(
      by: header.orientation)
  }

  private func decodeJPEG(eighths: Int) throws -> Image {
    let image = try JPEGCodec.decode(contents, eighths: eighths)
    image.copyField(Image.profileField, from: header)
    return image
  }

  private static func checkSize(width: Int, height: Int) throws {
    guard Double(width) * Double(height) <= Double(Limits.pixels) else {
      throw DecodeError.tooManyPixels(width: width, height: height)
    }
  }

  private static func loader(of format: PictureFormat) -> String {
    format == .bmp ? "magickload_buffer" : "\(format.rawValue)load_buffer"
  }

  private static func load(_ contents: MappedFile, as format: PictureFormat) throws -> Image {
    switch format {
    case .avif:
      // libavif and libheif each read sound files that the other refuses.
      do { return try AVIFCodec.decode(contents) } catch is CodecError {
        return try HEIFCodec.decode(contents, checkSize: checkSize)
      }
    case .heic: return try HEIFCodec.decode(contents, checkSize: checkSize)
    default:
      return try Image(
        loading: contents, with: loader(of: format), ["access": "sequential", "fail_on": "error"])
    }
  }
}

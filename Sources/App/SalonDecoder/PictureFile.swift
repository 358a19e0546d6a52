import DecoderProtocol
import GalleryModel
import Glibc
import Posix

/// A file whose format is one of ours and whose size is within the limit. Only the loader of that
/// format ever sees it.
final class PictureFile {
  let format: PictureFormat
  let header: Image

  private let mapping: FileMapping

  init(_ file: File) throws {
    mapping = try FileMapping(file)
    let bytes: UnsafeRawBufferPointer = mapping.bytes
    let signature = FileSignature(
      head: Array(bytes.prefix(FileSignature.headLength)))
    guard case .picture(let format) = signature else { throw signature.refusal ?? .notAPicture }
    self.format = format
    if format == .tiff, TIFFStructure.isCameraRaw(bytes) { throw DecodeError.cameraRaw }
    let container = Container(format: format, bytes: bytes)
    if let size = container.claimedSize { try Self.checkLimit(size.width, size.height) }
    guard container.isComplete else { throw DecodeError.damaged(format, detail: "it ends early") }
    do {
      header = try Self.load(format, bytes)
    } catch let error as CodecError {
      throw error.refusal(of: format)
    }
    try Self.checkLimit(header.width, header.height)
  }

  /// In milliseconds, one for each frame. As in browsers, a delay of next to nothing means 100.
  var frameDelays: [Int] {
    let stated: [Int] = header.integers("delay")
    let count: Int = [.gif, .webp].contains(format) ? header.pageCount : 1
    return (0..<count).map { $0 < stated.count && stated[$0] > 10 ? stated[$0] : 100 }
  }

  /// As EXIF writes it.
  var dateTaken: String? {
    let field = "exif-ifd2-DateTimeOriginal"
    guard format == .avif || format == .heic else { return header.text(field) }
    // A header that libvips cannot read only means that the date is unknown.
    guard
      case .success(let tags) = Result(catching: {
        try Image.load("heifload_buffer", mapping.bytes, [:])
      })
    else { return nil }
    return tags.text(field)
  }

  /// Decodes to the last pixel, into eight bits of sRGB. The size is as stored, before turning.
  /// Several frames come one below another.
  func decode(width: Int, height: Int, frameCount: Int) throws -> Image {
    guard frameCount == 1 else {
      return try Image.load(
        "\(format.rawValue)load_buffer", mapping.bytes, ["n": "-1", "access": "sequential"]
      )
      .resized(width: width, height: height * frameCount).rendered().convertedToSRGB().rendered()
    }
    let shrink = Double(header.width) / Double(width)
    var image: Image = header
    if format == .jpeg {
      // A little larger than is needed, since DCT scaling is a coarse filter.
      image = try decodeJPEG(eighths: [1, 2, 4].first { Double($0) * shrink >= 10 } ?? 8)
    } else if format == .svg {
      image = try Image.load("svgload_buffer", mapping.bytes, ["scale": "\(1 / shrink)"])
    }
    return try image.narrowed().resized(width: width, height: height).rendered().convertedToSRGB()
      .rendered().turned(by: header.orientation)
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
    let image: Image = try JPEGCodec.decode(mapping.bytes, eighths: eighths)
    image.copyField(Image.profileField, from: header)
    return image
  }

  private static func checkLimit(_ width: Int, _ height: Int) throws {
    guard Double(width) * Double(height) <= Double(Limits.pixels) else {
      throw DecodeError.tooManyPixels(width: width, height: height)
    }
  }

  private static func load(_ format: PictureFormat, _ bytes: UnsafeRawBufferPointer) throws -> Image
  {
    switch format {
    case .avif:
      // Each of the two libraries reads sound files that the other refuses.
      do { return try AVIFCodec.decode(bytes) } catch is CodecError {
        return try HEIFCodec.decode(bytes, checkSize: checkLimit)
      }
    case .heic: return try HEIFCodec.decode(bytes, checkSize: checkLimit)
    default:
      return try Image.load(
        format == .bmp ? "magickload_buffer" : "\(format.rawValue)load_buffer", bytes,
        ["access": "sequential", "fail_on": "error"])
    }
  }
}

/// A whole file in memory, read-only.
private final class FileMapping {
  let bytes: UnsafeRawBufferPointer

  init(_ file: File) throws {
    let length: Int = try file.size()
    guard length > 0 else { throw DecodeError.empty }
    let start: UnsafeMutableRawPointer? = mmap(
      nil, length, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file.descriptor, 0)
    guard start != MAP_FAILED else { throw SystemError(.read, "the picture", code: errno) }
    bytes = UnsafeRawBufferPointer(start: start, count: length)
  }

  deinit {
    munmap(UnsafeMutableRawPointer(mutating: bytes.baseAddress), bytes.count)
  }
}

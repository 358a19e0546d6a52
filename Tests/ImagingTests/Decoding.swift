import DecoderProtocol
import GalleryModel
import Posix
import TestSupport
import Testing

@testable import Imaging

/// A decoded thumbnail, read back by the `vips` command.
struct Shown {
  let facts: PictureFacts
  let width: Int
  let height: Int
  private let pixels: [UInt8]

  static let pool = DecoderPool(executable: Project.program("salon-decoder"))

  init(_ file: FilePath, _ request: DecodeRequest = .thumbnail(size: 128, hasAlpha: nil))
    async throws
  {
    let decoded = try await Self.pool.decode(file, request, priority: .batch)
    let scratch = try Scratch()
    let flat = try await Pictures.vips(
      "extract_band", scratch.write("shown", decoded.bytes), scratch["shown.ppm[strip]"], "0",
      "--n=3")
    let bytes = try FileSystem.contents(of: flat)
    let header = String(decoding: bytes.prefix(200), as: UTF8.self).split(separator: "\n").filter {
      !$0.hasPrefix("#")
    }
    let size = header[1].split(separator: " ").compactMap { Int($0) }
    facts = decoded.facts
    width = size[0]
    height = size[1]
    pixels = bytes.suffix(size[0] * size[1] * 3)
  }

  /// The RGB values at a point that is given as fractions of the width and height.
  func color(_ x: Double, _ y: Double) -> [Int] {
    pixels.dropFirst((Int(y * Double(height)) * width + Int(x * Double(width))) * 3).prefix(3).map(
      Int.init)
  }

  /// The colours of the four quarters in reading order, each as R, G, B or Y.
  var quarters: String {
    [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map { x, y in
      let bright = color(x, y).map { $0 > 130 }
      return [
        [true, false, false]: "R", [false, true, false]: "G", [false, false, true]: "B",
        [true, true, false]: "Y",
      ][bright] ?? "?"
    }.joined()
  }
}

/// Why a file gets no thumbnail, or nil if it gets one.
func refusal(of file: FilePath, by pool: DecoderPool = Shown.pool) async throws -> DecodeError? {
  do {
    _ = try await pool.decode(file, .thumbnail(size: 128, hasAlpha: nil), priority: .batch)
    return nil
  } catch let error as DecodeError {
    return error
  }
}

/// `Pictures.quarters` in another format. `name` may end in libvips' `[options]`.
func quarters(as name: String, in scratch: Scratch) async throws -> FilePath {
  let opaque = try await Pictures.vips(
    "flatten", scratch.write("quarters", Pictures.quarters), scratch["opaque.png"])
  guard name.hasSuffix("bmp") else { return try await Pictures.vips("copy", opaque, scratch[name]) }
  try await Program.succeed("vips", ["magicksave", "\(opaque)", "\(scratch[name])"])
  return scratch[name]
}

/// A JPEG with a segment put in after its first marker.
func inserting(_ segment: [UInt8], into jpeg: [UInt8]) -> [UInt8] {
  jpeg[..<2] + segment + jpeg[2...]
}

func exifSegment(_ tiff: [UInt8]) -> [UInt8] {
  [0xFF, 0xE1] + Pictures.bigEndian(tiff.count + 8).suffix(2) + Array("Exif\0\0".utf8) + tiff
}

/// A big-endian TIFF structure with one directory of short values.
func tiffDirectory(_ entries: [(tag: Int, value: Int)]) -> [UInt8] {
  var bytes = Array("MM\0*\0\0\0\u{08}\0".utf8) + [UInt8(entries.count)]
  for entry in entries {
    bytes +=
      Pictures.bigEndian(entry.tag << 16 | 3) + [0, 0, 0, 1] + Pictures.bigEndian(entry.value << 16)
  }
  return bytes + [0, 0, 0, 0]
}

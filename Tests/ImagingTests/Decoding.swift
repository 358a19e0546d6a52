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

  static let pool = DecoderPool(executable: Project.decoder)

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
  var quarters: String { quarterNames(color) }
}

/// The quarters of each frame or page, as `Shown.quarters` names them.
func quarters(ofFrames frames: Frames) -> [String] {
  frames.delays.indices.map { index in
    quarterNames { x, y in
      let row = index * frames.height + Int(y * Double(frames.height))
      let start = 4 * (row * frames.width + Int(x * Double(frames.width)))
      return frames.rgba[start..<start + 3].map(Int.init)
    }
  }
}

private func quarterNames(_ color: (Double, Double) -> [Int]) -> String {
  let names = [
    [true, false, false]: "R", [false, true, false]: "G", [false, false, true]: "B",
    [true, true, false]: "Y",
  ]
  return [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map {
    names[color($0, $1).map { $0 > 130 }] ?? "?"
  }.joined()
}

func isNear(_ color: [Int], _ expected: [Int], within tolerance: Int = 7) -> Bool {
  zip(color, expected).allSatisfy { abs($0 - $1) <= tolerance }
}

func frames(of file: FilePath, _ choice: FrameChoice = .all, side: Int = 999) async throws -> Frames
{
  try await Shown.pool.frames(
    choice, of: file, width: side, height: side, pixels: 64_000_000, priority: .batch)
}

/// A PNG with chunks put in after its header.
func inserting(chunks: [(type: String, content: [UInt8])], intoPNG png: [UInt8]) -> [UInt8] {
  png[..<33] + chunks.flatMap { Pictures.chunk($0.type, $0.content) } + png[33...]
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

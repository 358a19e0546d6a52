import DecoderProtocol
import Foundation
import GalleryModel
import Posix
import TestSupport
import Testing

@testable import Messages

@Suite(.serialized)
struct FormatTests {
  static let formats: [(String, PictureFormat)] = [
    ("a.jpg", .jpeg), ("a.jpg[interlace]", .jpeg), ("a.png", .png), ("a.png[interlace]", .png),
    ("a.gif", .gif), ("a.webp", .webp),
    ("a.avif", .avif), ("a.heic", .heic), ("a.jxl", .jxl), ("a.tif[compression=lzw]", .tiff),
    ("a.bmp", .bmp),
  ]

  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: formats)
  func eachFormatIsToldByContentAndRefusedWhenCutShort(name: String, format: PictureFormat)
    async throws
  {
    let bytes = try await FileSystem.contents(of: quarters(as: name, in: scratch))
    let shown = try await Shown(scratch.write("misnamed.txt", bytes))
    #expect(shown.facts.format == format && shown.facts.width == 120 && shown.facts.height == 80)
    #expect(shown.quarters == "RGBY" && !shown.facts.hasAlpha)
    for percent in [30, 60, 90] {
      let error = try await refusal(
        of: scratch.write("cut", bytes.prefix(bytes.count * percent / 100)))
      #expect(error?.explanation.contains("damaged or incomplete") == true, "at \(percent)%")
    }
  }

  @Test(arguments: zip(1...8, ["RGBY", "GRYB", "YBGR", "BYRG", "RBGY", "BRYG", "YGBR", "GYRB"]))
  func exifOrientationsComeOutUpright(orientation: Int, expected: String) async throws {
    let plain = try await FileSystem.contents(of: quarters(as: "a.jpg[strip]", in: scratch))
    let file = try scratch.write(
      "turned", inserting(exifSegment(tiffDirectory([(274, orientation)])), into: plain))
    for request in [DecodeRequest.thumbnail(size: 64, hasAlpha: nil), .png] {
      let shown = try await Shown(file, request)
      #expect(shown.quarters == expected && shown.facts.width == (orientation < 5 ? 120 : 80))
    }
  }

  @Test(arguments: [
    ("2024:05:17 09:30:00", "2024-05-17T09:30:00"), ("2024:02:29 23:59:59", "2024-02-29T23:59:59"),
    ("0000:00:00 00:00:00", nil), ("    :  :     :  :  ", nil), ("2023:02:29 09:30:00", nil),
    ("2024:13:01 09:30:00", nil),
  ])
  func theDateTakenMustBeInTheCalendar(written: String, expected: String?) async throws {
    // Two directories of one entry each: the pointer to the EXIF directory, and DateTimeOriginal.
    var tiff = Array("MM\0*\0\0\0\u{08}".utf8)
    for entry in [[0x8769_0004, 1, 26, 0], [0x9003_0002, 20, 44, 0]] {
      tiff += [0, 1] + entry.flatMap { Pictures.bigEndian($0) }
    }
    tiff += Array(written.utf8) + [0]
    let plain = try await FileSystem.contents(of: quarters(as: "a.jpg[strip]", in: scratch))
    let file = try scratch.write("dated", inserting(exifSegment(tiff), into: plain))
    #expect(try await Shown(file, .examine(size: 64)).facts.takenAt == expected)
  }

  @Test func aSoundJPEGOfAKindThatLibjpegLacksIsNotCalledDamaged() async throws {
    var jpeg = try await FileSystem.contents(of: quarters(as: "a.jpg[strip]", in: scratch))
    let baselineMarker = try #require(jpeg.firstRange(of: [0xFF, 0xC0]))
    // The marker of a hierarchical JPEG.
    jpeg.replaceSubrange(baselineMarker, with: [0xFF, 0xC5])
    let error = try await refusal(of: scratch.write("hierarchical", jpeg))
    #expect(error?.explanation.hasPrefix("This system’s JPEG codec cannot read it (") == true)
  }

  /// Both files were made from `Pictures.quarters`, and say "a quarter turn" in `irot` and in EXIF.
  @Test(arguments: ["turned-twice.heic", "turned-twice.avif"])
  func aTurnStatedInTheContainerAndInEXIFIsMadeOnce(name: String) async throws {
    let shown = try await Shown(Project.fixture(name))
    #expect(shown.quarters == "BRYG" && shown.facts.width == 80 && shown.facts.height == 120)
  }

  @Test(arguments: [
    ("cmyk", "a.jpg"), ("cmyk", "a.tif"), ("rgb16", "a.png"), ("rgb16", "a.tif"), ("lab", "a.tif"),
    ("labq", "a.tif"),
  ])
  func otherColourSpacesKeepTheirColours(space: String, name: String) async throws {
    let converted = try await Pictures.vips(
      "colourspace", quarters(as: "rgb.png", in: scratch), scratch[name], space)
    let shown = try await Shown(converted)
    // Green and blue lie far outside what ink can print.
    #expect(shown.quarters.wholeMatch(of: space == "cmyk" ? /R..Y/ : /RGBY/) != nil)
  }

  @Test(arguments: ["a.jpg", "a.png", "a.webp", "a.avif", "a.tif"])
  func anEmbeddedProfileIsApplied(name: String) async throws {
    let source = try scratch.write("flat.png", Pictures.png(0xE02020))
    let wide = try await Pictures.vips(
      "icc_transform", source, scratch[name], "p3", "--input-profile=srgb")
    // In Display P3 this red is about CE3B2F.
    #expect(
      try await zip(Shown(wide).color(0.5, 0.5), [0xE0, 0x20, 0x20]).allSatisfy {
        abs($0 - $1) <= 7
      })
  }

  @Test func sixteenBitGreyIsAGradient() async throws {
    let row: [UInt8] = [0] + (0..<128).map { UInt8($0 * 2) }
    let rows = Array(repeatElement(row, count: 8).joined())
    let shown = try await Shown(
      scratch.write("grey", Pictures.png(width: 64, height: 8, depth: 16, type: 0, rows: rows)))
    #expect([0.1, 0.5, 0.9].map { (shown.color($0, 0.5)[1] + 12) / 25 } == [1, 5, 9])
  }

  @Test(arguments: [(UInt32(0x0000_00FF), true), (0xFFFF_FFFF, false)])
  func lineArtOnTransparencyGetsABackdropThatShowsIt(ink: UInt32, isBackdropLight: Bool)
    async throws
  {
    let facts = try await Shown(
      scratch.write("art", Pictures.png(width: 300, height: 300) { x, _ in x % 20 < 3 ? ink : 0 })
    ).facts
    #expect(facts.backdropColor.map { $0 & 0xFF > 128 } == isBackdropLight)
  }

  @Test(arguments: [(16992, 288), (33000, 200), (200, 9000), (1, 1)])
  func extremeShapesAreShownWhole(width: Int, height: Int) async throws {
    let shown = try await Shown(
      scratch.write("strip", Pictures.png(0x00E000, width: width, height: height)))
    #expect(shown.facts.width == width && shown.facts.height == height && shown.quarters == "GGGG")
    #expect(
      max(shown.width, shown.height) <= 640 && (shown.width > shown.height) == (width > height))
  }

  @Test(arguments: [(10200, 14000, 1), (3008, 19648, 6)])
  func hugePhotographsGetThumbnails(width: Int, height: Int, orientation: Int) async throws {
    try await Program.succeed(
      "vips", ["black", "\(scratch["big.jpg[strip]"])", "\(width)", "\(height)"])
    let bytes = inserting(
      exifSegment(tiffDirectory([(274, orientation)])),
      into: try FileSystem.contents(of: scratch["big.jpg"]))
    let shown = try await Shown(scratch.write("big", bytes))
    #expect(
      shown.facts.width == (orientation == 1 ? width : height)
        && (shown.width > shown.height) == (orientation == 6))
  }

  @Test func theOdditiesOfRealCamerasAreNoDamage() async throws {
    let jpeg = try await FileSystem.contents(of: quarters(as: "a.jpg[strip]", in: scratch))
    let stray = inserting([0xFF, 0xFE, 0, 3, 65, 1, 2, 3], into: jpeg)
    let video = jpeg + Array("\0\0\0\u{18}ftypmp42".utf8) + [UInt8](repeating: 0xFF, count: 5000)
    let brokenEXIF = inserting(
      exifSegment(Array("MM\0*".utf8) + [0xFF, 0xFF, 0xFF, 0xF0, 9]), into: jpeg)
    let badProfile = inserting(
      [0xFF, 0xE2, 0, 20] + Array("ICC_PROFILE\0".utf8) + [1, 1, 9, 9, 9, 9], into: jpeg)
    for bytes in [
      stray, video, brokenEXIF, badProfile, jpeg.dropLast(2), Pictures.quarters + [1, 2, 3],
    ] {
      #expect(try await Shown(scratch.write("odd", bytes)).quarters == "RGBY")
    }
    // Stray bytes must not hide lost pixels behind them.
    #expect(try await refusal(of: scratch.write("odd", stray.dropLast(200))) != nil)
  }

  @Test func anAnimationCountsItsFramesAndIsDamagedIfALaterOneIsCut() async throws {
    let strip = try await quarters(as: "strip.png", in: scratch)
    let gif = try await Pictures.vips("copy", strip, scratch["a.gif[page-height=20]"])
    #expect(try await Shown(gif).facts.frameCount == 4)
    let frames = try await Shown.pool.frames(
      of: gif, width: 999, height: 999, pixels: 2400, priority: .batch)
    #expect(frames.width == 60 && frames.height == 10 && frames.delays.count == 4)
    #expect(
      try await refusal(of: scratch.write("cut", FileSystem.contents(of: gif).dropLast(60))) != nil)
  }

  @Test func aDrawingCannotReachLocalFiles() async throws {
    let secret = try scratch.write("secret.png", Pictures.png(0xE00000))
    let svg = """
      <?xml version="1.0"?><!-- a comment --><svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" \
      width="40" height="30"><rect width="40" height="30" fill="#00e000"/><image xlink:href="\(secret.uri)" width="20" height="30"/>\
      <image xlink:href="\(secret)" x="20" width="20" height="30"/></svg>
      """
    let shown = try await Shown(scratch.write("a.svg", svg.utf8))
    #expect(shown.facts.format == .svg && shown.quarters == "GGGG" && shown.height == 128)
  }

  @Test func whatIsNoPictureSaysWhatItIs() async throws {
    let claim = Pictures.png(width: 60_000, height: 60_000, depth: 8, type: 6, rows: [0])
    let cases: [([UInt8], DecodeError)] = [
      ([], .empty), (Array("%PDF-1.4".utf8), .notAPicture),
      (Array("<!DOCTYPE html><svg>".utf8), .webPage),
      (Array("II*\0\u{10}\0\0\0CR\u{02}\0".utf8) + [UInt8](repeating: 0, count: 200), .cameraRaw),
      (Array("\0\0\0\u{10}ftypM4A \0\0\0\0".utf8), .notAPicture),
      (claim, .tooManyPixels(width: 60_000, height: 60_000)),
    ]
    for (bytes, expected) in cases {
      #expect(try await refusal(of: scratch.write("a.jpg", bytes)) == expected)
    }
  }

  static let samples = ProcessInfo.processInfo.environment["SALON_SAMPLES"]

  @Test(.enabled(if: samples != nil, "SALON_SAMPLES names no folder of public test pictures"))
  func thePublicSamplesAreAllRead() async throws {
    let folder = FilePath(try #require(Self.samples))
    let rows = String(
      decoding: try FileSystem.contents(of: folder.appending("manifest.tsv")), as: UTF8.self
    )
    .split(whereSeparator: \.isNewline).dropFirst().map { $0.components(separatedBy: "\t") }
    for row in rows {
      let shown = try await Shown(folder.appending(row[0]))
      if let width = Int(row[4]) {
        #expect(shown.facts.width == width && shown.facts.height == Int(row[5]), "\(row[0])")
      }
      if row[0].contains("red-at-12") {
        #expect(shown.color(0.5, 0.1)[0] > 200 && shown.color(0.5, 0.1)[1] < 60, "\(row[0])")
      }
      if row[0].contains("cmyk") { #expect(shown.facts.averageColor >> 16 > 150) }
    }
  }
}

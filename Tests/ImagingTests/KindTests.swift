import DecoderProtocol
import Foundation
import GalleryModel
import Imaging
import Localization
import Messages
import Posix
import TestSupport
import Testing

/// Art files, icons, animations, pages, phone files and files at the codecs' own limits.
@Suite(.serialized) struct KindTests {
  let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  @Test(arguments: [
    ("deep.psb", "psb", 120), ("lab.psd", "psd", 120), ("tagged.psd", "psd", 120),
    ("runs.bmp", "bmp", 120),
    ("masks.bmp", "bmp", 60), ("oldest.bmp", "bmp", 60), ("bitmaps.ico", "ico", 48),
    ("tagged.jxl", "jxl", 120),
  ])
  func eachVariantShowsItsQuartersAndIsRefusedWhenCutShort(name: String, format: String, width: Int)
    async throws
  {
    let shown = try await Shown(Project.fixture(name))
    #expect(
      shown.quarters == "RGBY" && shown.facts.format.rawValue == format
        && shown.facts.width == width)
    let bytes = try FileSystem.contents(of: Project.fixture(name))
    let error = try await refusal(of: scratch.write("cut", bytes.dropLast(40)))
    #expect(error?.explanation.contains("damaged or incomplete") == true)
  }

  @Test(arguments: [
    ("sketch.kra", "kra", 240), ("sketch.ora", "ora", 240), ("paint.psd", "psd", 240),
    ("icon.ico", "ico", 64),
  ])
  func layeredFilesShowTheirFlattenedPictureAndIconsTheirLargest(
    name: String, format: String, width: Int
  ) async throws {
    let shown = try await Shown(Project.fixture(name))
    #expect(shown.facts.format.rawValue == format && shown.facts.width == width)
    // Each has a white mark in its first corner.
    #expect(
      isNear(shown.color(0.05, 0.05), [255, 255, 255])
        && !isNear(shown.color(0.5, 0.5), [255, 255, 255]))
  }

  @Test func photoshopsInksAndWhiteMatteAreUndone() async throws {
    #expect(try await Shown(Project.fixture("cmyk.psd")).quarters.wholeMatch(of: /R..Y/) != nil)
    // Half-transparent red, as Photoshop stores it: blended with white.
    let file = try scratch.write("matte", photoshop(channels: [255, 127, 127, 128], resources: []))
    #expect(isNear(try await frames(of: file).rgba.map(Int.init), [255, 0, 0, 128], within: 2))
    // A saved selection is no transparency.
    let selection = photoshop(channels: [255, 0, 0, 0], resources: resource(1053, [0, 0, 0, 7]))
    #expect(try await frames(of: scratch.write("selection", selection)).rgba == [255, 0, 0, 255])
  }

  @Test func aFileWithoutItsFlattenedPictureSaysSo() async throws {
    let blank = photoshop(
      channels: [255, 255, 255], resources: resource(1057, [0, 0, 0, 1, 0, 0]))
    #expect(try await refusal(of: scratch.write("a.psd", blank)) == .notFlattened(.psd))
    try scratch.write("mimetype", "application/x-krita".utf8)
    try await Program.succeed("env", ["-C", "\(scratch.path)", "zip", "-0", "a.kra", "mimetype"])
    #expect(try await refusal(of: scratch["a.kra"]) == .notFlattened(.kra))
  }

  @Test(arguments: ["patched.png", "patched.avif", "patched.jxl"])
  func everyAnimationGivesItsFrames(name: String) async throws {
    let file = Project.fixture(name)
    #expect(try await Shown(file).facts.kind == .animation)
    let all = try await frames(of: file, side: 60)
    #expect(
      quarters(ofFrames: all) == ["RGBY", "RGBR"] && all.delays == [250, 250] && all.width == 60)
    #expect(quarters(ofFrames: try await frames(of: file, .page(0))) == ["RGBY"])
  }

  @Test func anAPNGBlendsClearsAndUndoesItsPatches() async throws {
    func patch(_ number: Int, x: Int, disposal: UInt8, color: [UInt8]) -> [(String, [UInt8])] {
      let data = Pictures.png(width: 1, height: 1, depth: 8, type: 6, rows: [0] + color).dropFirst(
        41
      ).dropLast(16)
      return [
        (
          "fcTL",
          [2 * number, 1, 1, x, 0].flatMap(Pictures.bigEndian) + [0, 1, 0, 10, disposal, 1]
        ),
        ("fdAT", Pictures.bigEndian(2 * number + 1) + data),
      ]
    }
    let still = Pictures.png(width: 2, height: 1) { _, _ in 0x1010_10FF }
    let later =
      patch(0, x: 0, disposal: 0, color: [200, 0, 0, 255])
      + patch(1, x: 0, disposal: 2, color: [0, 200, 0, 128])
      + patch(2, x: 1, disposal: 1, color: [0, 0, 200, 255])
      + patch(3, x: 0, disposal: 0, color: [9, 9, 9, 0])
    let start = inserting(chunks: [("acTL", [4, 0].flatMap(Pictures.bigEndian))], intoPNG: still)
    let file = try scratch.write(
      "a", start.dropLast(12) + later.flatMap(Pictures.chunk) + still.suffix(12))
    let expected = [
      [200, 0, 0, 255, 0, 0, 0, 0], [99, 100, 0, 255, 0, 0, 0, 0],
      [200, 0, 0, 255, 0, 0, 200, 255], [200, 0, 0, 255, 0, 0, 0, 0],
    ]
    #expect(try await frames(of: file).rgba.map(Int.init) == Array(expected.joined()))
  }

  @Test func pagesAreCountedAndPyramidsAreNot() async throws {
    let scan = Project.fixture("scan-3-pages.tiff")
    #expect(try await Shown(scan).facts.pageCount == 3)
    var pages: Set<[UInt8]> = []
    for page in 0..<3 { pages.insert(try await frames(of: scan, .page(page)).rgba) }
    #expect(pages.count == 3)
    let pyramid = try await quarters(
      as: "a.tif[pyramid,tile,tile-width=16,tile-height=16,bigtiff]", in: scratch)
    #expect(try await Shown(pyramid).facts.pageCount == 1)
  }

  @Test func aDrawingWithHTMLInItSaysSo() async throws {
    let svg = """
      <svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><foreignObject width="40" height="30">\
      <div xmlns="http://www.w3.org/1999/xhtml">Start</div></foreignObject></svg>
      """
    #expect(try await Shown(scratch.write("a.svg", svg.utf8)).facts.caveat == .foreignObject)
  }

  @Test func aPhonesHEICIsReadAndALostTileIsDamage() async throws {
    let shared = try await Shown(Project.fixture("shared-references.heic"))
    #expect(shared.facts.width == 240 && shared.facts.height == 160)
    #expect(try await Shown(Project.fixture("grid.heic")).facts.width == 768)
    let error = try await refusal(of: Project.fixture("grid-zerotail.heic"))
    #expect(error?.explanation.contains("damaged or incomplete") == true)
  }

  @Test func theCodecsOwnLimitsRefuseNoSoundFile() async throws {
    let png = Pictures.png(0x00E000) + [UInt8](repeating: 0, count: 8_500_000)
    let svg = """
      <svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="40" height="30">\
      <image width="40" height="30" xlink:href="data:image/png;base64,\(Data(png).base64EncodedString())"/></svg>
      """
    #expect(try await Shown(scratch.write("large.svg", svg.utf8)).quarters == "GGGG")

    let strip = scratch["strip.tif[compression=deflate,tile-height=4000]"]
    try await Program.succeed("vips", ["black", "\(strip)", "6000", "4000", "--bands=3"])
    #expect(try await Shown(scratch["strip.tif"]).facts.width == 6000)

    // ImageMagick's policy on Debian stops at 16,000 pixels.
    let header = [0, 0, 54, 40, 20_000, 1, 24 << 16 | 1, 0, 0, 0, 0, 0, 0].flatMap {
      Pictures.bigEndian($0).reversed()
    }
    let bitmap = Array("BM".utf8) + header + [UInt8](repeating: 200, count: 60_000)
    #expect(try await Shown(scratch.write("long.bmp", bitmap)).facts.width == 20_000)
  }

  /// An RGB file of one pixel, with no layers.
  private func photoshop(channels: [UInt8], resources: [UInt8]) -> [UInt8] {
    let header: [UInt8] = [
      0, 1, 0, 0, 0, 0, 0, 0, 0, UInt8(channels.count), 0, 0, 0, 1, 0, 0, 0, 1, 0, 8, 0, 3, 0, 0, 0,
      0,
    ]
    let parts: [[UInt8]] = [
      Array("8BPS".utf8), header, Pictures.bigEndian(resources.count), resources,
      [0, 0, 0, 0, 0, 0], channels,
    ]
    return Array(parts.joined())
  }

  private func resource(_ id: Int, _ content: [UInt8]) -> [UInt8] {
    Array("8BIM".utf8) + Pictures.bigEndian(id << 16) + Pictures.bigEndian(content.count) + content
  }
}

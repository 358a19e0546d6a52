import DecoderProtocol
import GalleryModel
import Imaging
import Localization
import Messages
import Posix
import TestSupport
import Testing

@Suite(.serialized) struct ColorTests {
  let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  /// Both hold white at 203 nits, two greys and a red, in PQ with BT.2020's primaries.
  @Test(
    arguments: ["pq.png", "pq.avif"], [DecodeRequest.thumbnail(size: 128, hasAlpha: nil), .png])
  func hdrWhiteIsWhite(name: String, request: DecodeRequest) async throws {
    let shown = try await Shown(Project.fixture(name), request)
    let expected = [[255, 255, 255], [119, 119, 119], [10, 10, 10], [220, 20, 20]]
    for (index, color) in expected.enumerated() {
      #expect(isNear(shown.color(0.125 + 0.25 * Double(index), 0.5), color, within: 13))
    }
    #expect(shown.facts.recipe == 2)
  }

  @Test func hdrHighlightsRollOffAndShadowsStay() async throws {
    // PQ's codes for about 37, 203, 500 and 1,000 nits.
    let codes: [UInt32] = [105, 148, 173, 192]
    let png = Pictures.png(width: 400, height: 40) { x, _ in codes[x / 100] * 0x0101_0100 | 0xFF }
    let shown = try await Shown(
      scratch.write("a", inserting(chunks: [("cICP", [9, 16, 0, 1])], intoPNG: png)), .png)
    let greys = [0.125, 0.375, 0.625, 0.875].map { shown.color($0, 0.5)[1] }
    #expect(isNear(greys, [119, 225, 246, 255], within: 3))
  }

  @Test func widePrimariesAreConvertedHoweverTheyAreStated() async throws {
    // In Display P3, sRGB's E02020 is about CE3B2F.
    let p3 = Pictures.png(0xCE3B2F)
    let points = [31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000].flatMap(Pictures.bigEndian)
    let gamma = ("gAMA", Pictures.bigEndian(45455))
    for chunks in [[("cICP", [12, 13, 0, 1] as [UInt8])], [("cHRM", points), gamma]] {
      let shown = try await Shown(scratch.write("wide", inserting(chunks: chunks, intoPNG: p3)))
      #expect(isNear(shown.color(0.5, 0.5), [0xE0, 0x20, 0x20]), "\(chunks[0].0)")
    }
    let plain = try await Shown(scratch.write("plain", inserting(chunks: [gamma], intoPNG: p3)))
    #expect(
      isNear(plain.color(0.5, 0.5), [0xCE, 0x3B, 0x2F], within: 2) && plain.facts.recipe == 1)
    // A camera's C05030 in Adobe RGB.
    #expect(
      isNear(try await Shown(Project.fixture("adobe-rgb.jpg")).color(0.5, 0.5), [218, 79, 42]))
  }

  @Test func floatsWithAlphaAreNotBlank() async throws {
    let shown = try await Shown(
      Project.fixture("opaque-red-float-rgba.tiff"), .thumbnail(size: 40, hasAlpha: nil))
    #expect(shown.quarters == "RRRR" && !shown.facts.hasAlpha)
  }

  @Test func greyFloatsAndFloatsInSRGBKeepTheirBrightness() async throws {
    let black = scratch["black.v"]
    try await Program.succeed("vips", ["black", "\(black)", "40", "30"])
    let grey = try await Pictures.vips("linear", black, scratch["grey.tif"], "1", "0.2159")
    #expect(isNear(try await Shown(grey).color(0.5, 0.5), [128, 128, 128], within: 2))
    #expect(
      isNear(
        try await Shown(Project.fixture("float.jxl")).color(0.25, 0.25), [224, 0, 0], within: 3))
  }

  @Test(arguments: ["float", "int", "short"]) func plainNumbersAreNotTakenForLight(format: String)
    async throws
  {
    let grey = try await Pictures.vips(
      "extract_band", scratch.write("a.png", Pictures.png(0x5B5B5B)), scratch["a.v"], "0")
    let wide = try await Pictures.vips("cast", grey, scratch["wide.tif"], format)
    #expect(isNear(try await Shown(wide).color(0.5, 0.5), [91, 91, 91], within: 2))
  }

  @Test func sixteenBitsWithAProfileKeepTheirAlpha() async throws {
    let png = Pictures.png(width: 300, height: 200) { x, _ in x < 150 ? 0xE020_20FF : 0xE020_2080 }
    let deep = try await Pictures.vips(
      "colourspace", scratch.write("a.png", png), scratch["deep.png"], "rgb16")
    let wide = try await Pictures.vips(
      "icc_transform", deep, scratch["wide.png"], "p3", "--input-profile=srgb", "--depth=16")
    let pixels = try await frames(of: wide, side: 30).rgba.map(Int.init)
    #expect(isNear(Array(pixels.prefix(4)), [0xE0, 0x20, 0x20, 255]))
    #expect(isNear(Array(pixels.suffix(4)), [0xE0, 0x20, 0x20, 128]))
  }
}

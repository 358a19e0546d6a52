import DecoderProtocol
import GalleryModel
import Imaging
import PixelGeometry
import Posix
import TestSupport
import Testing

@Suite(.serialized) struct AdjustedDecodingTests {
  func frames(_ file: FilePath, _ adjustments: Adjustments = .unchanged) async throws -> Frames {
    try await Shown.pool.frames(
      of: file, adjustments: adjustments, width: 9999, height: 9999, pixels: .max, priority: .batch)
  }

  func expectPart(of file: FilePath, _ area: PixelArea) async throws {
    let (whole, part) = try await (frames(file), frames(file, Adjustments(crop: area)))
    let rows = (area.y..<area.maxY).flatMap { row in
      let start: Int = 4 * (row * whole.width + area.x)
      return whole.rgba[start..<start + 4 * area.width]
    }
    let isSame = part.rgba == rows
    #expect(isSame && part.width == area.width)
  }

  /// JPEG has a way of its own to a part, which must heed the orientation in the file.
  @Test(arguments: 1...8, ["jpg", "jpg[interlace]", "tif"])
  func aPartHasExactlyThePixelsOfTheWhole(orientation: Int, name: String) async throws {
    let scratch = try Scratch()
    let flat = try await Pictures.vips(
      "flatten", scratch.write("a.png", Pictures.quarters), scratch["a.v"])
    try await Program.succeed(
      "vipsedit", ["--setext", "\(flat)"], input: Array(Self.header(orientation: orientation).utf8))
    let file = try await Pictures.vips("copy", flat, scratch["b.\(name)"])
    #expect(try await frames(file).width == (orientation > 4 ? 80 : 120))
    for area in [
      PixelArea(x: 37, y: 35, width: 29, height: 31), PixelArea(x: 0, y: 79, width: 80, height: 1),
    ] {
      try await expectPart(of: file, area)
    }
  }

  @Test(arguments: [(1, false, "BRYG"), (2, false, "YBGR"), (0, true, "GRYB"), (1, true, "RBGY")])
  func turnsAreClockwiseAndComeBeforeTheFlip(turns: Int, isMirrored: Bool, expected: String)
    async throws
  {
    let scratch = try Scratch()
    let adjustments = Adjustments(
      orientation: Orientation(quarterTurns: turns, isMirrored: isMirrored))
    #expect(
      try await quarters(ofFrames: frames(scratch.write("a.png", Pictures.quarters), adjustments))
        == [expected])
  }

  @Test(arguments: ["hlg.mp4", "tagged.heic", "tagged.jxl", "tagged.psd"])
  func aPartHasTheTonesOfTheWhole(name: String) async throws {
    try await expectPart(of: Project.fixture(name), PixelArea(x: 2, y: 4, width: 10, height: 8))
  }

  @Test(arguments: [PictureFormat.gif, .webp])
  func anAnimationGoesOutWithAllItsFrames(format: PictureFormat) async throws {
    let (source, adjustments) = (
      Project.fixture("patched.png"), Adjustments(orientation: Orientation(quarterTurns: 1))
    )
    let scratch = try Scratch()
    let encoded = try await Shown.pool.decode(
      source, .file(format), adjustments: adjustments, priority: .batch)
    let (read, expected) = try await (
      frames(scratch.write("out", encoded.bytes)), frames(source, adjustments)
    )
    #expect(read.facts.format == format && read.delays == expected.delays && read.delays.count == 2)
    #expect(
      quarters(ofFrames: read) == quarters(ofFrames: expected) && read.width == expected.width)
  }

  private static func header(orientation: Int) -> String {
    """
    <?xml version="1.0"?><root xmlns="http://www.vips.ecs.soton.ac.uk/vips/8.14.1"><header/>\
    <meta><field type="gint" name="orientation">\(orientation)</field></meta></root>
    """
  }
}

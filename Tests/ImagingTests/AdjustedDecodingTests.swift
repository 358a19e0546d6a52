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
      of: file, as: image(of: file, adjustments), width: 9999, height: 9999, pixels: .max,
      priority: .batch)
  }

  func image(of file: FilePath, _ adjustments: Adjustments) async throws -> AdjustedImage {
    let facts = try await Shown.pool.decode(file, .header, priority: .batch).facts
    return AdjustedImage(
      Original(sha256: "", byteCount: 0, facts: facts, fileExtension: ""), adjustments: adjustments)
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
      source, .encoded([Encoding(format)], .nothing), as: image(of: source, adjustments),
      priority: .batch)
    let (read, expected) = try await (
      frames(scratch.write("out", encoded.bytes)), frames(source, adjustments)
    )
    #expect(read.facts.format == format && read.delays == expected.delays && read.delays.count == 2)
    #expect(
      quarters(ofFrames: read) == quarters(ofFrames: expected) && read.width == expected.width)
  }

  /// A JPEG is then read at an eighth of its size. A RAW file's preview has another size than is known.
  @Test(arguments: [1, 3])
  func aCropKeepsItsPlaceAtAnySize(knownScale: Int) async throws {
    let scratch = try Scratch()
    let file = try await Pictures.vips(
      "zoom", scratch.write("a.png", Pictures.quarters), scratch["a.jpg"], "10", "10")
    var facts = try await image(of: file, .unchanged).facts
    (facts.width, facts.height) = (1200 * knownScale, 800 * knownScale)
    let right = PixelArea(
      x: 600 * knownScale, y: 0, width: 600 * knownScale, height: 800 * knownScale)
    let known = AdjustedImage(
      Original(sha256: "", byteCount: 0, facts: facts, fileExtension: ""),
      adjustments: Adjustments(crop: right))
    let small = try await Shown.pool.frames(
      of: file, as: known, width: 60, height: 60, pixels: .max, priority: .batch)
    #expect(quarters(ofFrames: small) == ["GGYY"] && (small.width, small.height) == (45, 60))
  }

  @Test func aSmallDrawingGoesOutLarge() async throws {
    let scratch = try Scratch()
    let file = try scratch.write(
      "a.svg", #"<svg xmlns="http://www.w3.org/2000/svg" width="24" height="12"/>"#.utf8)
    let turned = try await image(of: file, Adjustments(orientation: Orientation(quarterTurns: 1)))
    let png = try #require(
      await FileConverter(file, as: turned, decoders: Shown.pool, priority: .batch).adjustedFile())
    #expect(
      try await frames(scratch.write("out", png)).facts.size == PixelSize(width: 1024, height: 2048)
    )
  }

  @Test func aVeryLongAnimationGoesOutAsItIs() {
    let facts = [271, 272].map {
      PictureFacts(
        format: .gif, width: 1280, height: 720, frameCount: $0, hasAlpha: false, averageColor: 0,
        takenAt: nil)
    }
    #expect(facts.map(\.adjustedFormat) == [.gif, nil])
  }

  private static func header(orientation: Int) -> String {
    """
    <?xml version="1.0"?><root xmlns="http://www.vips.ecs.soton.ac.uk/vips/8.14.1"><header/>\
    <meta><field type="gint" name="orientation">\(orientation)</field></meta></root>
    """
  }
}

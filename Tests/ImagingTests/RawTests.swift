import DecoderProtocol
import GalleryModel
import Imaging
import Localization
import Messages
import Posix
import TestSupport
import Testing

@Suite(.serialized) struct RawTests {
  let scratch: Scratch
  var raw = RawFile()

  init() throws {
    scratch = try Scratch()
  }

  /// The preview is all blue, and so can be told from the developed picture.
  func withPreview(width: Int, height: Int) async throws -> RawFile {
    let png = try scratch.write("preview.png", Pictures.png(0x0000E0, width: width, height: height))
    var file = raw
    file.preview = (
      try await FileSystem.contents(of: Pictures.vips("copy", png, scratch["preview.jpg[strip]"])),
      width, height
    )
    return file
  }

  @Test(arguments: [(1, "RGBY", 600), (6, "BRYG", 400), (8, "GYRB", 400)])
  mutating func withoutAPreviewItIsDevelopedUpright(orientation: Int, expected: String, width: Int)
    async throws
  {
    raw.orientation = orientation
    let decoded = try await Shown.pool.decode(
      scratch.write("a", raw.bytes), .examine(size: 128), priority: .batch)
    #expect(decoded.fileExtension == "dng" && decoded.metadata.camera == "Salon Test One")
    let shown = try await Shown(scratch["a"])
    #expect(shown.quarters == expected && shown.facts.width == width && shown.facts.format == .raw)
  }

  @Test(arguments: [1, 6])
  mutating func thePreviewServesUntilMoreIsNeeded(orientation: Int) async throws {
    raw.orientation = orientation
    let file = try await scratch.write("a", withPreview(width: 300, height: 200).bytes)
    let small = try await Shown(file)
    #expect(
      small.quarters == "BBBB" && small.facts.caveat == nil
        && (small.width > small.height) == (orientation == 1))
    let large = try await Shown(file, .png)
    #expect(
      large.quarters == (orientation == 1 ? "RGBY" : "BRYG")
        && max(large.width, large.height) == 600)
  }

  @Test(arguments: [(60, 40), (300, 300)])
  func aTinyOrCroppedPreviewIsNotUsed(width: Int, height: Int) async throws {
    #expect(
      try await Shown(scratch.write("a", withPreview(width: width, height: height).bytes)).quarters
        == "RGBY")
  }

  @Test mutating func whatCannotBeDevelopedShowsItsPreviewAtItsOwnSizeAndSaysSo() async throws {
    raw.compression = 60000
    let shown = try await Shown(scratch.write("a", withPreview(width: 90, height: 60).bytes))
    #expect(shown.quarters == "BBBB" && shown.facts.caveat == .previewOnly)
    #expect(shown.facts.width == 90 && shown.width == 90)
    let error = try await refusal(of: scratch.write("b", raw.bytes))
    #expect(error != nil && error?.explanation.contains("damaged") == false)
  }

  @Test func aSoundPreviewDoesNotHideThatTheFileIsCut() async throws {
    let bytes = try await withPreview(width: 300, height: 200).bytes
    let error = try await refusal(of: scratch.write("a", bytes.prefix(bytes.count / 2)))
    #expect(error?.explanation.contains("damaged or incomplete") == true)
  }
}

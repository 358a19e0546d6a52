import DecoderProtocol
import Posix
import TestSupport
import Testing

struct EmbeddedPreviewTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test func aJPEGsIsTurnedUprightAndLosesItsBlackBars() async throws {
    let plain = try await quarters(as: "a.jpg[strip]", in: scratch)
    let padded = try await FileSystem.contents(
      of: Pictures.vips("embed", plain, scratch["padded.jpg[strip]"], "0", "20", "120", "120"))
    // The first directory has the orientation, and the second the preview's place and length.
    var tiff = tiffDirectory([(274, 6)]).dropLast(4) + Pictures.bigEndian(26) + [0, 2]
    tiff +=
      [0x0201_0004, 1, 56, 0x0202_0004, 1, padded.count, 0].flatMap(Pictures.bigEndian) + padded
    let file = try scratch.write(
      "camera.jpg", inserting(exifSegment(Array(tiff)), into: FileSystem.contents(of: plain)))
    let shown = try await Shown(file, .embeddedPreview)
    #expect((shown.width, shown.height) == (80, 120) && shown.quarters == "BRYG")
    #expect(shown.color(0.02, 0.25)[2] > 150)
  }

  @Test func aHEICsHasItsOwnSizeAndThePicturesFacts() async throws {
    let shown = try await Shown(
      Project.root.appending("Tests/ImagingTests/Fixtures/with-thumbnail.heic"), .embeddedPreview)
    #expect(shown.width == 96 && shown.facts.width == 120 && shown.quarters == "RGBY")
  }

  @Test(arguments: ["a.jpg[strip]", "a.png"])
  func aFileWithoutOneGivesNoBytes(name: String) async throws {
    let decoded = try await Shown.pool.decode(
      quarters(as: name, in: scratch), .embeddedPreview, priority: .batch)
    #expect(decoded.bytes.isEmpty)
  }
}

import DecoderProtocol
import GalleryModel
import Imaging
import Localization
import Messages
import Posix
import TestSupport
import Testing

@Suite(.serialized) struct VideoTests {
  let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  @Test(arguments: [
    ("h264.mp4", "mp4"), ("hevc.mov", "mov"), ("vp9.webm", "webm"), ("av1.mkv", "mkv"),
    ("wide-pixels.mp4", "mp4"),
  ])
  func eachContainerGivesAPosterAndIsRefusedWhenCutShort(name: String, format: String) async throws
  {
    let shown = try await Shown(Project.fixture(name))
    #expect(shown.quarters == "RGBY" && shown.facts.width == 120 && shown.facts.height == 80)
    #expect(
      shown.facts.format.rawValue == format && shown.facts.kind == .video
        && shown.facts.milliseconds == 2000)
    let bytes = try FileSystem.contents(of: Project.fixture(name))
    let error = try await refusal(of: scratch.write("cut", bytes.dropLast(30)))
    #expect(error?.explanation.contains("damaged or incomplete") == true)
  }

  @Test func thePosterIsUprightToneMappedAndNotBlack() async throws {
    let turned = try await Shown(Project.fixture("turned.mp4"))
    #expect(turned.quarters == "BRYG" && turned.facts.width == 80 && turned.facts.quarterTurns == 1)
    // HLG's paper white is three quarters of its range.
    #expect(isNear(try await Shown(Project.fixture("hlg.mp4")).color(0.5, 0.5), [255, 255, 255]))
    #expect(try await Shown(Project.fixture("fade-in.mp4")).color(0.25, 0.25)[0] > 60)
  }

  @Test func soundAloneIsNotCalledDamaged() async throws {
    #expect(try await refusal(of: Project.fixture("sound.webm")) == .noVideoTrack)
  }

  @Test func withoutFFmpegPicturesWorkAndAVideoNamesThePackage() async throws {
    // The helper's copy asks for a library of a name that no system has.
    var helper = try FileSystem.contents(of: Project.decoder.parent.appending("salon-video"))
    let name = try #require(helper.offsetOfFirst(Array("libavformat.so".utf8), in: helper.indices))
    helper[name + 3] = UInt8(ascii: "X")
    try await Program.succeed(
      "install", ["\(scratch.write("patched", helper))", "\(scratch["salon-video"])"])
    try await Program.succeed("ln", ["-s", "\(Project.decoder)", "\(scratch["salon-decoder"])"])
    let pool = DecoderPool(executable: scratch["salon-decoder"])
    #expect(
      try await refusal(of: Project.fixture("h264.mp4"), by: pool)
        == .missingPackage(.mp4, name: "ffmpeg"))
    #expect(try await refusal(of: Project.fixture("tagged.jpg"), by: pool) == nil)
  }
}

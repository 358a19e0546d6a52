import Foundation
import Posix
import TestSupport
import Testing

/// An installed package without the packages that it recommends.
@MainActor
@Suite(
  .enabled(
    if: ProcessInfo.processInfo.environment["SALON_TEST_BARE_PACKAGE"] != nil,
    "run make test-install"))
struct BarePackageTests {
  func add(_ fixture: String, to salon: SalonCommand) async throws -> Program.Outcome {
    let copy = try salon.home.write(fixture, FileSystem.contents(of: Project.fixture(fixture)))
    return try await salon.run("add", "Gallery 1", "\(copy)")
  }

  @Test func aVideoNamesItsPackageAndAPhotoNeedsNone() async throws {
    let salon = try SalonCommand()
    #expect(try await add("h264.mp4", to: salon).errors.contains("needs the package ffmpeg"))
    #expect(try await add("tagged.jpg", to: salon).status == 0)
    let heic = try await add("tagged.heic", to: salon)
    #expect(heic.status == 0 || heic.errors.contains("libheif-plugin-libde265"))
  }

  @Test func theModelAndTheReadingOfTextNameTheirPackages() async throws {
    let desktop = try await Desktop.showing("A")
    let model = "\(desktop.home["model"])"
    try await Program.succeed("cp", ["-r", "\(try await TinyModel.folder())", model])
    try await desktop.display.press("ctrl+comma")
    try await desktop.hear("Install tesseract-ocr")
    try await desktop.quitSalon()
    let outcome = try await desktop.salon.run("index", "--model", model)
    #expect(outcome.errors.contains("install libopenblas0 and libsentencepiece0"))
  }

  @Test func aVideoInTheViewerNamesItsPackage() async throws {
    let desktop = try await Desktop()
    var built = desktop.salon
    built.program = ["\(Project.program("salon"))"]
    #expect(try await add("h264.mp4", to: built).status == 0)
    try await desktop.openSalon()
    try await desktop.see("the poster") {
      $0.boxes(of: [MovingPicturesTests.red], in: Desktop.salonFrame).first
    }
    for key in ["Home", "Return", "space"] { try await desktop.display.press(key) }
    try await desktop.hear("needs the package ffmpeg")
  }
}

import DragDrop
import Foundation
import Hashing
import Posix
import TestSupport
import Testing

/// The installed bundle, with the real portals and none of the user's files.
@MainActor
@Suite(
  .enabled(
    if: ProcessInfo.processInfo.environment["SALON_TEST_FLATPAK"] != nil, "run make test-flatpak"))
struct FlatpakTests {
  static let id = "app.salon.Gallery"
  static let data = ".var/app/\(id)/data"

  /// Only commands are lent the folder `seed`.
  func open(_ titles: String, on backend: Backend = .x11) async throws -> Desktop {
    let desktop = try await Desktop(backend, hasPortals: true)
    try desktop.home.write("\(Self.data)/salon/preferences.json", Desktop.settings().utf8)
    try desktop.files(titles, in: "seed")
    desktop.salon.program = ["flatpak", "run", "--filesystem=~/seed:ro", Self.id]
    try await desktop.add(titles)
    desktop.salon.program = ["flatpak", "run", Self.id]
    try await desktop.openSalon()
    try await desktop.expect(titles)
    return desktop
  }

  /// A signal would reach only Flatpak's launcher.
  func quit(_ desktop: Desktop) async throws {
    try await desktop.display.place("Salon$", at: Desktop.salonFrame)
    try await desktop.display.press("ctrl+q")
    try await desktop.expectCleanExit()
  }

  func answerChooser(_ title: String, with path: FilePath, on desktop: Desktop) async throws {
    try await desktop.display.place("^\(title)$", at: Desktop.salonFrame.inset(by: 10))
    let chooser = try await desktop.x11.focusedWindow()
    // In its list of recent files, the chooser takes no typed folder.
    for key in ["alt+Home", "ctrl+l", "ctrl+a"] { try await desktop.display.press(key) }
    try await desktop.x11.xdotool("type", "\(path)")
    try await desktop.wait(for: "the chooser close") {
      try await Task.sleep(for: .milliseconds(700))
      if try await desktop.x11.focusedWindow() != chooser { return true }
      try await desktop.display.press("Return")
      return false
    }
  }

  @Test func filesComeAndGoByDragAndByClipboard() async throws {
    let desktop = try await open("AB", on: .gnome)
    try desktop.files("P", in: "photos")
    try desktop.launch("nautilus", ["\(desktop.home["photos"])"])
    try await desktop.display.place("^photos", at: ApplicationsOnDesktopsTests.folderFrame)
    let space = ApplicationsOnDesktopsTests.folderSpace
    let file = try await desktop.waitUntilSteady("the file's thumbnail") {
      try await desktop.fileIcon(in: desktop.display.screenshot())
    }
    try await desktop.drag(from: file, to: Desktop.emptySpace)
    try await desktop.expect("ABP")
    try await desktop.drag(from: desktop.center("P"), to: desktop.center("A"))
    try await desktop.expect("PAB")
    try await desktop.dragOut(from: desktop.center("A"), to: space)
    try await desktop.expectFiles("AP", in: "photos")

    try desktop.files("Q", in: "photos")
    try await desktop.click(space)
    try await Task.sleep(for: .seconds(1))
    for key in ["ctrl+a", "ctrl+c"] { try await desktop.display.press(key) }
    try await desktop.click(Desktop.emptySpace)
    try await desktop.display.press("ctrl+v")
    try await desktop.expectSaved("PABQ")

    try desktop.files("CD", in: "photos/album")
    try await desktop.click(space)
    try await Task.sleep(for: .seconds(1))
    for key in ["ctrl+a", "ctrl+c"] { try await desktop.display.press(key) }
    try await desktop.click(Desktop.emptySpace)
    try await desktop.display.press("ctrl+v")
    try await desktop.expectSaved("PABQCD")

    try await quit(desktop)
  }

  @Test func aHiddenFileIsNamedAsSuchAndTheChooserOpensIt() async throws {
    let desktop = try await open("A")
    let file = try #require(desktop.files("P", in: "photos").first)
    #expect(try await desktop.salon.run("add", "G", "\(file)").errors.contains("Flatpak hides it"))
    try await desktop.display.press("ctrl+o")
    try await answerChooser("Add Pictures", with: file, on: desktop)
    try await desktop.expect("AP")
    try await quit(desktop)
  }

  @Test func aFolderAFileAndABackupAreWrittenThroughThePortal() async throws {
    let desktop = try await open("AB")
    for folder in ["out", "safe"] { try FileSystem.makeDirectories(desktop.home[folder]) }
    try await desktop.display.press("ctrl+e")
    try await desktop.hear("001 A.png")
    try await desktop.display.press("ctrl+Return")
    try await answerChooser("Export into Folder", with: desktop.home["out"], on: desktop)
    try await desktop.hear("2 pictures exported to “Gallery 1”.")
    #expect(
      try FileSystem.contents(of: desktop.home["out/Gallery 1/002 B.png"]) == Desktop.picture("B"))

    try desktop.activate("export-pdf")
    try await desktop.hear("Page 1 of 1")
    try await desktop.display.press("ctrl+Return")
    try await answerChooser("Export", with: desktop.home["out/sheet.pdf"], on: desktop)
    try await desktop.hear("exported to “sheet.pdf”.")
    try await Program.succeed("qpdf", ["--check", "\(desktop.home["out/sheet.pdf"])"])
    #expect(
      try FileSystem.entries(of: desktop.home["out"]).map(\.name).sorted() == [
        "Gallery 1", "sheet.pdf",
      ])

    try desktop.activate("back-up")
    try await answerChooser("Back Up Library To", with: desktop.home["safe"], on: desktop)
    try await desktop.hear("It is in “safe”.")
    let check = try await SalonCommand().run(
      "--library", "\(desktop.home["safe"])", "list", "Gallery 1")
    #expect(check.output.split(separator: "\n").count == 2)
    try await quit(desktop)
  }

  @Test func printingGoesThroughThePortal() async throws {
    let desktop = try await open("AB")
    try await desktop.printToFile()
    try await quit(desktop)
  }

  @Test func openWithAndTheManualGoThroughThePortal() async throws {
    let desktop = try await open("A")
    try desktop.installViewer()
    try await desktop.click(desktop.center("A"))
    try desktop.activate("open-with")
    #expect(try await desktop.viewedFile() == Desktop.picture("A"))
    try await desktop.display.place("Salon$", at: Desktop.salonFrame)
    try await desktop.display.press("F1")
    #expect(
      String(decoding: try await desktop.viewedFile(), as: UTF8.self).contains(
        "<title>Salon Manual"))
    try await quit(desktop)
  }

  @Test func decodersAreConfinedAndVideoPlays() async throws {
    let desktop = try await open("A")
    let files = ["red-then-blue-over-green.mp4", "tagged.heic"].map { "\(Project.fixture($0))" }
    // This is how the desktop file passes the files of "Open With".
    let launch = ["run", "--file-forwarding", Self.id, "@@"] + files + ["@@"]
    try await Program.succeed("flatpak", launch, environment: desktop.salon.environment)
    try await desktop.wait(for: "the video and the photo") {
      try await desktop.salon.pictures().map(\.format) == ["png", "mp4", "heic"]
    }
    let decoder = try await Program.succeed("pgrep", ["--newest", "salon-decoder"]).output
      .dropLast()
    let status = try await Program.succeed("cat", ["/proc/\(decoder)/status"]).output
    // One filter is Flatpak's, and the other the decoder's own.
    #expect(status.contains("Seccomp_filters:\t2"))

    try await desktop.click(desktop.center("A"))
    for key in ["Right", "Return"] { try await desktop.display.press(key) }
    try await desktop.click(desktop.locate("Play Video"))
    try await desktop.see("the video's later frames") {
      $0.boxes(of: [MovingPicturesTests.blue, MovingPicturesTests.green], in: Desktop.viewerFrame)
        .count == 2
    }
    try await quit(desktop)
  }

  @Test func aNativeLibraryAndItsModelAreTakenOver() async throws {
    let desktop = try await Desktop(hasPortals: true)
    let fox = try desktop.home.write("A.png", Pictures.png(TinyModel.fox))
    let frog = try desktop.home.write("B.png", Pictures.png(TinyModel.frog))
    try await desktop.salon.run("add", "Animals", "\(fox)", "\(frog)")
    let model = "\(desktop.home[".local/share/salon-model"])"
    try await Program.succeed("\(Project.root)/Tests/Model/tiny_model.py", [model])
    let native = desktop.salon
    desktop.salon.program = ["flatpak", "run", Self.id]
    #expect(try await !desktop.salon.run("list").output.contains("Animals"))

    let grants = ["--filesystem=xdg-data/salon", "--filesystem=xdg-data/salon-model"]
    try await Program.succeed(
      "flatpak", ["override", "--user"] + grants + [Self.id], environment: native.environment)
    #expect(try await desktop.salon.run("index").output == "Analysed 2 pictures\n")
    #expect(
      try await desktop.salon.run("find", "fox").output.firstMatch(of: /Animals: (.)/)?.1 == "A")
    try await desktop.salon.run("edit", "2", "--title", "Frog")
    #expect(try await native.titles("Animals") == ["A", "Frog"])
    #expect(try await desktop.salon.run("check").status == 0)
  }
}

import DragDrop
import Foundation
import Posix
import TestSupport
import Testing

@MainActor
@Suite(.enabled(if: !Backend.desktops.isEmpty, "run make test-desktops"))
struct ApplicationsOnDesktopsTests {
  static let folderFrame = Rect(x: 0, y: 0, width: 550, height: 600)
  static let folderSpace = Point(x: 400, y: 450)

  /// The portal runs, as on a real desktop, so that the file managers are offered its keys too.
  func open(_ manager: String, on backend: Backend, showing titles: String) async throws -> Desktop
  {
    let desktop = try await Desktop.showing(titles, on: backend)
    try desktop.startDocumentPortal()
    try desktop.files("P", in: "photos")
    try desktop.launch(manager, ["\(desktop.home["photos"])"])
    try await desktop.display.place("^photos", at: Self.folderFrame)
    return desktop
  }

  @Test(arguments: Backend.desktops, ["nautilus", "dolphin"])
  func aFileManagerGivesAndGetsNamedOriginals(backend: Backend, manager: String) async throws {
    let desktop = try await open(manager, on: backend, showing: "AB")
    let file = try await desktop.waitUntilSteady("the file's thumbnail") {
      try await desktop.fileIcon(in: desktop.display.screenshot())
    }
    try await desktop.drag(from: file, to: Desktop.emptySpace)
    try await desktop.expect("ABP")

    // Mutter closes the menu that Dolphin shows at a drop, whatever the source is.
    if (backend, manager) != (.gnome, "dolphin") {
      try await desktop.dragOut(from: desktop.center("A"), to: Self.folderSpace)
      if manager == "dolphin" { try await desktop.chooseCopyInDolphin() }
      try await desktop.expectFiles("AP", in: "photos")
      try FileSystem.remove(desktop.home["photos/A.png"])
    }
    try await desktop.click(desktop.center("B"))
    try await desktop.expectSelected("B")
    try await desktop.display.press("ctrl+c")
    try desktop.catchUp()
    try await desktop.click(Self.folderSpace)
    try await Task.sleep(for: .seconds(1))
    try await desktop.display.press("ctrl+v")
    try await desktop.expectFiles("BP", in: "photos")
    try await desktop.expectSaved("ABP")
    try await desktop.quitSalon()
  }

  /// Qt gives up on a source that sends nothing for a second, and these take longer to copy.
  @Test(arguments: Backend.desktops.filter { $0 == .kwin }, [false, true])
  func dolphinWaitsForGigabytes(backend: Backend, isWholeGallery: Bool) async throws {
    let desktop = try await Desktop.showing("A", on: backend, showsSidebar: true)
    let size = 200 << 20
    for index in 0..<16 {
      let file = try desktop.home.write("large.png", Pictures.png(0x606060 + UInt32(index)))
      try await Program.succeed("truncate", ["--size=\(size)", "\(file)"])
      try await desktop.salon.run("add", "Gallery 1", "\(file)")
    }
    try FileSystem.makeDirectories(desktop.home["photos"])
    try desktop.launch("dolphin", ["\(desktop.home["photos"])"])
    try await desktop.display.place("^photos", at: Self.folderFrame)
    try await desktop.hear("17 pictures")
    try await desktop.click(desktop.center("A"))
    try await desktop.display.press("ctrl+a")
    try await desktop.pickUp(at: isWholeGallery ? Point(x: 680, y: 148) : desktop.center("A"))
    try await desktop.carry(to: Self.folderSpace)
    try await desktop.hear("Making copies")
    func holdsAll(_ folder: FilePath) async throws -> Bool {
      let found = try await Program("find", ["\(folder)", "-size", "\(size)c"]).finish()
      return found.output.split(separator: "\n").count == 16
    }
    try await desktop.wait(for: "the copies") {
      try await holdsAll(desktop.home[".cache/salon/hand-outs"])
    }
    try await desktop.carry(to: Point(x: 380, y: 430))
    try await desktop.letGo()
    try await desktop.chooseCopyInDolphin()
    try await desktop.wait(for: "all the files") { try await holdsAll(desktop.home["photos"]) }
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.desktops, ["firefox-esr", "chromium"])
  func aBrowserGivesAndGetsOriginals(backend: Backend, browser: String) async throws {
    try await BrowserChecks(backend, browser).dragsInARowAllArrive(count: 2, isLoaded: false)
    try await BrowserChecks(backend, browser).anUploadGetsTheOriginal()
  }

  @Test(arguments: Backend.desktops)
  func fortyDragsInARowAllArriveOnALoadedMachine(backend: Backend) async throws {
    try await BrowserChecks(backend, "firefox-esr").dragsInARowAllArrive(count: 40, isLoaded: true)
  }

  @Test(arguments: Backend.desktops, ["gimp", "libreoffice"])
  func anEditorShowsTheDroppedPicture(backend: Backend, editor: String) async throws {
    let desktop = try await Desktop.showing("A", on: backend)
    try desktop.startDocumentPortal()
    try await desktop.display.place("Salon$", at: Rect(x: 900, y: 0, width: 500, height: 800))
    let frame = Rect(x: 0, y: 0, width: 890, height: 800)
    try await desktop.openEditor(editor, at: frame)
    let start = try await desktop.see("the picture") {
      desktop.cells(in: $0, window: Rect(x: 900, y: 0, width: 500, height: 800)).first?.frame.center
    }
    try await desktop.dragOut(from: start, to: Point(x: 440, y: 400))
    // A drag icon that lingered would follow the pointer, and not pass for the picture.
    try await Task.sleep(for: .seconds(1))
    try await desktop.move(to: Point(x: 1200, y: 700))
    try await desktop.see(order: "A", window: frame)
    try await desktop.record("\(editor)-\(backend)")
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.desktops)
  func aSourceIsNeverToldToDelete(backend: Backend) async throws {
    let desktop = try await Desktop.showing("", on: backend)
    var peer = try await desktop.openPeer(desktop.files("A", in: "mine").map(\.description))
    try await desktop.pickUp(at: Desktop.otherFrame.center)
    try desktop.compositor.key("shift", isDown: true)
    try await desktop.carry(to: Desktop.emptySpace)
    try await desktop.letGo()
    try desktop.compositor.key("shift", isDown: false)
    try await desktop.expect("A")
    #expect(try await desktop.lines(from: peer, count: 1) == ["kept"])
    peer.send(SIGTERM)
    try await peer.finish()

    peer = try await desktop.openPeer(
      ["--move-only"] + desktop.files("B", in: "mine").map(\.description))
    try await desktop.drag(from: Desktop.otherFrame.center, to: Desktop.emptySpace)
    #expect(try await desktop.lines(from: peer, count: 1) == ["kept"])
    try await desktop.expect("AB")
    try await desktop.quitSalon()
  }
}

extension Desktop {
  func fileIcon(in screenshot: Screenshot) throws -> Point? {
    let color = try #require(Self.colors["P"])
    return screenshot.boxes(of: [color], in: Self.otherFrame)[color]?.center
  }

  /// Dolphin asks in a menu what a drop should do.
  fileprivate func chooseCopyInDolphin() async throws {
    try await Task.sleep(for: .seconds(2))
    try await record("dolphin-menu")
    try await display.press("c")
  }

  fileprivate func openEditor(_ name: String, at frame: Rect) async throws {
    if name == "gimp" {
      try home.write(
        ".config/GIMP/3.0/gimprc",
        "(config-version \"3.99.0\")\n(show-welcome-dialog no)\n(check-updates no)\n".utf8)
      try launch(name, ["--no-splash", "--no-data", "--no-fonts"])
      try await display.place("GNU Image", at: frame)
    } else {
      try home.write(
        ".config/libreoffice/4/user/registrymodifications.xcu",
        """
        <oor:items xmlns:oor="http://openoffice.org/2001/registry">
        <item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay">
        <value>false</value></prop></item></oor:items>
        """.utf8)
      try launch(name, ["--draw", "--nologo", "--norestore"])
      try await display.place("LibreOffice Draw", at: frame)
    }
    try await Task.sleep(for: .seconds(3))
  }
}

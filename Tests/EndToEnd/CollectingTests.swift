import DragDrop
import Foundation
import Posix
import TestSupport
import Testing

/// The sidebar, the trash, the viewer and search.
@MainActor
struct CollectingTests {
  /// The window without its sidebar, whose covers have the pictures' colours too.
  static let grid = Rect(x: 800, y: 0, width: 600, height: 800)

  /// "Gallery 1" has A and B, and "Other" has E and F.
  func withSidebar() async throws -> Desktop {
    let desktop = try await Desktop()
    for (name, titles) in [("Gallery 1", "AB"), ("Other", "EF")] {
      _ = try await desktop.salon.start(
        ["add", name] + desktop.files(titles, in: "seed").map(\.description)
      ).finish()
    }
    try desktop.home.write(Desktop.preferences, Desktop.settings(showsSidebar: true).utf8)
    try await desktop.openSalon()
    return desktop
  }

  func cell(_ title: Character, in order: String, on desktop: Desktop) async throws -> Point {
    try #require(await desktop.see(order: order, window: Self.grid)[title]).center
  }

  @Test func aRowSpringsOpenShiftMovesAndRowsAreRenamedAndTrashed() async throws {
    let desktop = try await withSidebar()
    try await desktop.pickUp(at: cell("A", in: "AB", on: desktop))
    try await desktop.carry(to: desktop.locate("Other"))
    try await desktop.see("the other gallery") {
      desktop.cells(in: $0, window: Self.grid).contains { $0.title == "E" }
    }
    try await desktop.x11.xdotool("keydown", "shift")
    try await desktop.carry(to: cell("F", in: "EF", on: desktop))
    try await desktop.letGo()
    try await desktop.x11.xdotool("keyup", "shift")
    try await desktop.expectSaved("EAF", in: "Other")
    try await desktop.expectSaved("B")

    for key in ["Escape", "F2"] { try await desktop.display.press(key) }
    _ = try await desktop.locate("Gallery Name")
    try await desktop.x11.xdotool("type", "<b>& Co")
    try await desktop.display.press("Return")
    try await desktop.hear("<b>& Co")
    try await desktop.drag(from: desktop.locate("Gallery 1"), to: desktop.locate("Trash"))
    try await desktop.hear("“Gallery 1” moved to the trash")
    #expect(try await desktop.salon.run("list").output == "3  <b>& Co\n")

    try await desktop.quitSalon()
    try await desktop.openSalon()
    try await desktop.click(desktop.locate("Trash"))
    try await desktop.click(
      desktop.wait(for: "Restore") {
        try desktop.controls().first { $0.name.contains("Restore Gallery 1") }
      }.frame.offset(x: Desktop.salonFrame.x).center)
    try await desktop.expectSaved("B")
    try await desktop.quitSalon()
  }

  @Test func aSecondWindowTakesADragAndTheLastOneComesBack() async throws {
    let desktop = try await withSidebar()
    let start = try await cell("B", in: "AB", on: desktop)
    let other = Rect(x: 0, y: 0, width: 540, height: 800)
    try await desktop.click(desktop.locate("Other"))
    try await desktop.see(order: "EF", window: Self.grid)
    try await desktop.openWindow(by: "ctrl+shift+n")
    try await desktop.wait(for: "two windows") {
      try desktop.controls().count { $0.name == "Other – Salon" } == 2
    }
    try await desktop.x11.xdotool(
      "getactivewindow", "windowsize", "540", "800", "windowmove", "0", "0", "sleep", "0.5")
    try await desktop.click(Point(x: 680, y: 150))
    _ = try await cell("B", in: "AB", on: desktop)
    let cells = try await desktop.see(order: "EF", window: other)
    try await desktop.drag(from: start, to: #require(cells["E"]).center)
    try await desktop.see(order: "BEF", window: other)
    try await desktop.expectSaved("AB")
    try await desktop.display.press("ctrl+w")
    try await desktop.wait(for: "one window") {
      try desktop.controls().count { $0.name.hasSuffix("– Salon") } == 1
    }
    try await desktop.quitSalon()
    try await desktop.openSalon()
    try await desktop.hear("Other – Salon")
  }

  @Test func theViewerAnimatesAndADropReplacesItsPicture() async throws {
    let desktop = try await Desktop.showing("AB")
    let frames = try desktop.home.write(
      "strip.png",
      Pictures.png(width: 200, height: 300) { _, y in y < 150 ? 0x8020_C0FF : 0xE0A0_00FF })
    try await desktop.salon.run(
      "add", "Gallery 1", "\(Pictures.vips("copy", frames, desktop.home["Z.gif[page-height=150]"]))"
    )
    try await desktop.hear("3 pictures")
    try await desktop.click(desktop.center("B"))
    desktop.gridFrame = Desktop.viewerFrame
    for key in ["Return", "Right"] { try await desktop.display.press(key) }
    try await desktop.hear("3 of 3")
    for title in "DCD" {
      try await desktop.see("frame \(title)") { desktop.cells(in: $0).map(\.title) == [title] }
    }

    try await desktop.display.press("Left")
    try desktop.files("P", in: "new")
    try await desktop.drag(from: desktop.openThunar(on: "new"), to: Desktop.salonFrame.center)
    try await desktop.expectSaved("APZ")
    try await desktop.see(order: "P")
    #expect(try await desktop.salon.run("list", "--trash").output.contains("Gallery 1: B"))
    try await desktop.quitSalon()
  }

  @Test func aNoteIsFoundAndTheTrashAsksBeforeItDestroys() async throws {
    let desktop = try await Desktop.showing("ABC")
    try await desktop.click(desktop.center("B"))
    try await desktop.display.press("ctrl+i")
    try await desktop.click(
      desktop.waitUntilSteady("the note") {
        try desktop.controls().last { $0.name == "Note" && $0.frame.width > 0 }?.frame
      }
      .offset(x: Desktop.salonFrame.x).center)
    try await desktop.x11.xdotool("type", "a blue #sky")
    try await desktop.wait(for: "the saved note") {
      try await desktop.salon.pictures().map(\.note) == ["", "a blue #sky", ""]
    }
    #expect(try await desktop.salon.run("search", "BLUE", "#sky").output.contains("Gallery 1: B"))
    try await desktop.click(desktop.locate("Details"))
    try await desktop.display.press("ctrl+f")
    try await desktop.x11.xdotool("type", "SKY")
    try await desktop.see(order: "B")

    let path = FilePath(try #require(await desktop.salon.pictures()[1].path))
    try await desktop.click(desktop.center("B"))
    try await desktop.display.press("Delete")
    try await desktop.hear("No Results")
    try await desktop.click(desktop.locate("Trash"))
    try await desktop.click(desktop.center("B"))
    try await desktop.openWindow(by: "Delete")
    try await desktop.hear("Delete 1 Picture Forever?")
    #expect(FileSystem.exists(path))
    for key in ["shift+Tab", "Return"] { try await desktop.display.press(key) }
    try await desktop.wait(for: "the file to go") { !FileSystem.exists(path) }
    try await desktop.quitSalon()
  }
}

import DragDrop
import Foundation
import Posix
import TestSupport
import Testing

@MainActor
struct DraggingTests {
  @Test func aSelectionIsCarriedAndSpaceAddsToIt() async throws {
    let desktop = try await Desktop.showing("ABCDEF")
    let cells = try await desktop.see(order: "ABCDEF").mapValues(\.center)
    func at(_ title: Character) throws -> Point { try #require(cells[title]) }
    // A rubber band from the empty space below, up over E and F.
    try await desktop.drag(from: Desktop.emptySpace, to: at("E"))
    try await desktop.hear("2 selected")
    try await desktop.pickUp(at: at("F"))
    try await desktop.carry(to: at("C"))
    try await desktop.x11.xdotool("keydown", "space")
    try await desktop.expectSelected("CEF")
    try await desktop.x11.xdotool("keyup", "space")
    try await desktop.carry(to: at("A"))
    try await desktop.record("stack")
    try await desktop.letGo()
    try await desktop.expect("EFCABD")

    try await desktop.click(desktop.center("D"))
    try await desktop.x11.xdotool("keydown", "ctrl")
    try await desktop.click(desktop.center("F"))
    try await desktop.x11.xdotool("keyup", "ctrl")
    try await eventually("the selection") {
      try desktop.controls().filter(\.isSelected).map(\.name).filter { $0.count == 1 }.sorted() == [
        "D", "F",
      ]
    }
    try await desktop.drag(from: desktop.center("D"), to: desktop.center("E"))
    try await desktop.expect("FDECAB")
    try await desktop.quitSalon()
  }

  /// Without a compositor the desktop's drag icon is opaque, so only the window can draw a shadow.
  @Test func theWindowDrawsTheCarriedPictureWithItsShadow() async throws {
    let desktop = try await Desktop.showing("AB")
    let belowTheCells = Rect(x: 600, y: 380, width: 700, height: 340)
    let color = try #require(Desktop.colors["A"])
    try await desktop.pickUp(at: desktop.center("A"))
    for x in [1100.0, 1000] {
      try await desktop.carry(to: Point(x: x, y: 540))
      _ = try await desktop.see("the carried picture, with a shadow") { screenshot -> Rect? in
        guard let card = screenshot.boxes(of: [color], in: belowTheCells)[color],
          abs(card.center.x - x) < 20
        else { return nil }
        let edge = screenshot.color(at: Point(x: card.center.x, y: card.maxY + 6))
        let background = screenshot.color(at: Desktop.emptySpace)
        return Screenshot.isNear(edge, background) ? nil : card
      }
    }
    try await desktop.letGo()
    try await desktop.expect("BA")
    try await desktop.quitSalon()
  }

  @Test func aCancelledDragChangesNothingAndTheNextOneWorks() async throws {
    let desktop = try await Desktop.showing("ABC")
    let place = try await desktop.center("C")
    try await desktop.pickUp(at: desktop.center("A"))
    try await desktop.carry(to: place)
    try await desktop.see(order: "BCA")
    try await desktop.display.press("Escape")
    try await desktop.see(order: "ABC")
    try await desktop.letGo()
    try await desktop.drag(from: desktop.center("B"), to: Point(x: 200, y: 800))
    try await desktop.expect("ABC")

    // One leap, with none of the small steps that a slow hand makes.
    try await desktop.move(to: desktop.center("B"))
    try await desktop.display.button(1, isDown: true)
    try await Task.sleep(for: .milliseconds(200))
    try await desktop.move(to: place, pause: 200)
    try await desktop.carry(to: place)
    try await desktop.letGo()
    try await desktop.expect("ACB")

    try await desktop.pickUp(at: desktop.center("A"))
    try await desktop.quitSalon()
  }

  @Test func aSlowGapFollowsAStillPointerAndTheEdgeScrolls() async throws {
    let desktop = try await Desktop.showing(
      "ABC", preferences: #""cadence":"slow","fromALaterVersion":1"#)
    let place = try await desktop.center("C")
    try await desktop.pickUp(at: desktop.center("A"))
    try await desktop.move(to: place)
    try await desktop.see(order: "BCA")
    try await desktop.letGo()

    let greys = try (0..<40).map {
      try desktop.home.write("greys/g\($0).png", Pictures.png(0x606060 + UInt32($0))).description
    }
    _ = try await desktop.salon.start(
      ["add", "Gallery 1"] + greys + desktop.files("F", in: "last").map(\.description)
    ).finish()
    try await desktop.hear("44 pictures")
    try await desktop.pickUp(at: desktop.center("B"))
    try await desktop.carry(to: Point(x: 1230, y: 780))
    _ = try await desktop.center("F")
    try await desktop.letGo()
    try await eventually("B near the end") {
      try await desktop.salon.titles().suffix(4).contains("B")
    }
    try await desktop.quitSalon()
  }

  @Test func theSizeChangesByWheelAndKeysAndIsRemembered() async throws {
    let desktop = try await Desktop.showing(
      "AB", preferences: #""arrangement":"equalWidth","cellSize":150"#)
    let small = try #require(await desktop.see(order: "AB")["A"])
    try await desktop.click(small.center)
    try await desktop.x11.xdotool(
      "keydown", "ctrl", "click", "--repeat", "4", "4", "keyup", "ctrl", "key", "ctrl+plus")
    let isLarge: (Screenshot) -> Bool = {
      (desktop.cells(in: $0).first?.frame.width ?? 0) > small.width * 1.5
    }
    try await desktop.see("larger pictures", isLarge)
    try await desktop.quitSalon()
    try await desktop.openSalon()
    try await desktop.see("the same size again", isLarge)
  }

  @Test func theTrashOpensWideForOurPicturesAndForbidsOthers() async throws {
    let desktop = try await Desktop.showing("ABC")
    let trash = try await desktop.locate("Trash")
    try desktop.files("P", in: "other")
    try await desktop.pickUp(at: desktop.openThunar(on: "other"))
    try await desktop.carry(to: trash)
    try await desktop.hear("Only Salon’s Pictures")
    try await desktop.record("trash-forbidden")
    try await desktop.letGo()

    try await desktop.click(desktop.center("A"))
    try await desktop.display.press("ctrl+a")
    try await desktop.pickUp(at: desktop.center("B"))
    try await desktop.carry(to: Point(x: trash.x - 120, y: trash.y + 14))
    try await desktop.hear("Move 3 to Trash")
    try await desktop.record("trash-hovered")
    try await desktop.letGo()
    try await desktop.hear("3 pictures moved to the trash")
    // A toast stays while the pointer is on it.
    let undo = try await desktop.locate("Undo")
    try await desktop.move(to: undo)
    try await desktop.expect("")
    #expect(FileSystem.exists(desktop.home["other/P.png"]))
    try await desktop.click(undo)
    try await desktop.expect("ABC")
    try await desktop.quitSalon()
  }

  @Test func theKeyboardReordersTrashesAndUndoes() async throws {
    let desktop = try await Desktop.showing("ABCDE")
    for key in ["Next", "Prior", "End", "Home", "space", "Right", "Down"] {
      try await desktop.display.press(key)
    }
    try await desktop.hear("Position 5 of 5")
    try await desktop.record("keyboard-carry")
    try await desktop.display.press("space")
    try await desktop.expect("BCDEA")
    #expect(try desktop.controls().filter(\.isFocused).map(\.name) == ["A"])
    for key in ["space", "Home", "Escape", "Left", "Delete"] {
      try await desktop.display.press(key)
    }
    try await desktop.expect("BCDA")
    try await desktop.display.press("Menu")
    try await desktop.waitForMenu()
    // Down to "Arrange", whose first item is "Move to Start".
    for key in Array(repeating: "Down", count: 7) + ["Right", "Down", "Return"] {
      try await desktop.display.press(key)
    }
    try await desktop.expect("ABCD")
    for key in ["ctrl+z", "ctrl+z", "ctrl+z", "ctrl+shift+z"] {
      try await desktop.display.press(key)
    }
    try await desktop.expect("BCDEA")
    try await desktop.quitSalon()
  }

  @Test func aWindowThatHasGrownSinceTheLastDragTakesDropsInItsNewPart() async throws {
    let desktop = try await Desktop.showing("ABC", preferences: #""cellSize":100"#)
    try await desktop.display.place("Salon$", at: Rect(x: 560, y: 0, width: 600, height: 400))
    try await desktop.drag(from: desktop.center("A"), to: desktop.center("B"))
    try await desktop.expect("BAC")
    try await desktop.display.place("Salon$", at: Desktop.salonFrame)
    try await desktop.drag(from: desktop.center("B"), to: Desktop.emptySpace)
    try await desktop.expect("ACB")
    try await desktop.quitSalon()
  }

}

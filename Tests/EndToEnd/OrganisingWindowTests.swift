import DragDrop
import TestSupport
import Testing

/// Marks, filters, sections and nested galleries, with a real pointer and real keys.
@MainActor
struct OrganisingWindowTests {
  static let smallCells = #""cellSize":100"#

  /// Waits until a command prints this.
  func expect(_ output: String, from command: String, on desktop: Desktop) async throws {
    var last = ""
    try await desktop.wait(for: "\(output) from \(command), but \(last)") {
      last = try await desktop.salon.start(command.split(separator: " ").map(String.init)).finish()
        .output
      return last == output
    }
  }

  @Test func aShootIsCulledByKeysAndItsPicksAreOrderedUnderAFilter() async throws {
    let desktop = try await Desktop.showing("ABCDE")
    for key in ["Home", "Return", "shift+p", "shift+u", "shift+p", "shift+2", "p", "5", "Escape"] {
      try await desktop.display.press(key)
    }
    try await desktop.wait(for: "the marks") {
      try await desktop.salon.pictures().map { "\($0.flag ?? "")\($0.stars)" } == [
        "pick0", "0", "pick0", "2", "pick5",
      ]
    }
    // Select All in the empty field must not pass the letters on to the pictures.
    for key in ["slash", "ctrl+a"] { try await desktop.display.press(key) }
    try await desktop.x11.xdotool("type", "flag:p")
    for key in ["Tab", "Return"] { try await desktop.display.press(key) }
    try await desktop.see(order: "ACE")
    try await desktop.hear("3 of 5 pictures")
    try await desktop.drag(from: desktop.center("E"), to: desktop.center("C"))
    try await desktop.see(order: "AEC")
    try await desktop.record("filtered")
    try await desktop.click(desktop.locate("Filter"))
    try await desktop.expect("ABECD")
    try await desktop.quitSalon()
  }

  @Test func titlesAndTagsAreTypedWithoutSettingOffTheKeysOfTheGrid() async throws {
    let desktop = try await Desktop.showing("AB")
    for key in ["Home", "F2"] { try await desktop.display.press(key) }
    try await desktop.x11.xdotool("type", "--delay", "0", "px 3\rstu 5\r")
    try await desktop.expectFocus(on: "stu 5")
    for key in ["ctrl+a", "t"] { try await desktop.display.press(key) }
    try await desktop.x11.xdotool("type", "--delay", "0", "top 10, x\r")
    try await expect("2  top 10\n2  x\n", from: "tags", on: desktop)
    #expect(
      try await desktop.salon.pictures().map { "\($0.title) \($0.stars) \($0.flag ?? "-")" } == [
        "px 3 0 -", "stu 5 0 -",
      ])
    try await desktop.quitSalon()
  }

  @Test func aTitleThatIsSkippedLeavesTheNextSelectedAndANoteHasAKey() async throws {
    let desktop = try await Desktop.showing("AB")
    for key in ["Home", "F2"] { try await desktop.display.press(key) }
    try await desktop.expectFocus(on: "Title")
    try await desktop.display.press("Return")
    try await desktop.expectSelected("B")
    try await desktop.x11.xdotool("type", "Two\r")
    try await desktop.expectFocus(on: "Two")
    try await desktop.display.press("shift+F2")
    try await desktop.expectFocus(on: "Note")
    try await desktop.x11.xdotool("type", "Ask them")
    try await desktop.display.press("Escape")
    try await desktop.expectFocus(on: "Two")
    try await desktop.wait(for: "the note") {
      try await desktop.salon.pictures().map(\.note) == ["", "Ask them"]
    }
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.usual)
  func picturesAndTagsAreDraggedOntoEachOther(backend: Backend) async throws {
    let desktop = try await Desktop.showing(
      "ABC", on: backend, preferences: Self.smallCells, showsSidebar: true)
    try await desktop.salon.run("edit", "1", "--tag", "sea")
    try await desktop.pickUp(at: desktop.center("B"))
    try await desktop.carry(to: desktop.locate("sea"))
    try await desktop.hear("Tag as “sea”")
    try await desktop.letGo()
    try await expect("2  sea\n", from: "tags", on: desktop)
    try await desktop.see(order: "ABC")
    try await desktop.drag(from: desktop.locate("sea"), to: desktop.center("C"))
    try await expect("3  sea\n", from: "tags", on: desktop)
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.usual)
  func theGapEntersAnEmptySectionAndASectionIsDraggedWhole(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABCD", on: backend, preferences: Self.smallCells)
    try await desktop.salon.run("section", "Gallery 1", "One", "--before", "1")
    try await desktop.salon.run("section", "Gallery 1", "Two")
    try await desktop.pickUp(at: desktop.center("B"))
    try await desktop.carry(to: desktop.locate("Two"))
    try await desktop.record("section-gap-\(backend)")
    try await desktop.letGo()
    try await desktop.expect("ACDB")
    #expect(try await desktop.salon.pictures().map(\.section) == ["One", "One", "One", "Two"])
    try await desktop.drag(from: desktop.locate("One"), to: Desktop.emptySpace)
    try await desktop.expect("BACD")
    try await desktop.click(Point(x: Desktop.salonFrame.x + 36, y: desktop.locate("One").y))
    try await desktop.see(order: "B")
    try await desktop.quitSalon()
  }

  @Test func aGalleryIsNestedByDraggingAndBroughtOutByKeys() async throws {
    let desktop = try await Desktop.showing("AB", showsSidebar: true)
    try await desktop.salon.run("new", "Comic")
    // The window's title has the name of the gallery too, so its row is found from the one below.
    let parent = try await desktop.locate("Comic")
    try await desktop.pickUp(at: Point(x: parent.x, y: parent.y - 46))
    try await desktop.carry(to: parent)
    try await desktop.hear("Move into “Comic”")
    try await desktop.letGo()
    try await expect("0  Comic\n2  Comic/Gallery 1\n", from: "list", on: desktop)
    try await desktop.hear("moved into “Comic”")
    try await desktop.display.press("ctrl+shift+m")
    try await expect("0  Comic\n2  Gallery 1\n", from: "list", on: desktop)
    try await desktop.quitSalon()
  }
}

import DragDrop
import TestSupport
import Testing

/// After any menu, dialog or drop the keys are back with the pictures. Details is open throughout,
/// since a stray focus would land in its title, where the next key overwrites the text.
@MainActor
struct FocusTests {
  let desktop: Desktop

  init() async throws {
    desktop = try await Desktop.showing("ABC", preferences: #""cellSize":90"#, showsSidebar: true)
    try await desktop.salon.run("new", "Other")
    desktop.gridFrame.width = 325
    try await desktop.display.press("ctrl+i")
    try await desktop.hear("Nothing Selected")
    try await desktop.see(order: "ABC")
    try await desktop.click(desktop.center("A"))
  }

  func expectKeys(on title: String, after what: String) async throws {
    try await desktop.expectFocus(on: title)
    try await desktop.display.press("7")
    try desktop.catchUp()
    #expect(
      try await !desktop.salon.pictures().contains { ($0.title + $0.note).contains("7") },
      "after \(what)")
  }

  @Test func afterEveryMenu() async throws {
    let places = try await [
      ("picture", desktop.center("A"), 3), ("row", desktop.locate("Gallery 1"), 3),
      ("main", desktop.locate("Main Menu"), 1), ("add", desktop.locate("Add"), 1),
    ]
    for (name, point, button) in places {
      try await desktop.click(point, button: button)
      try await desktop.waitForMenu()
      try await desktop.display.press("Escape")
      try await expectKeys(on: "A", after: "the \(name) menu")
    }
    for key in ["Menu", "F10"] {
      try await desktop.display.press(key)
      try await desktop.waitForMenu()
      try await desktop.display.press("Escape")
      try await expectKeys(on: "A", after: key)
    }
    try await desktop.display.press("b")
    try await desktop.click(desktop.locate("Shelf, 1 picture"), button: 3)
    try await desktop.waitForMenu()
    try await desktop.display.press("Escape")
    try await expectKeys(on: "A", after: "the shelf's menu")

    try await desktop.click(desktop.locate("View"))
    try await desktop.waitForMenu()
    let toSort = Array(repeating: "Down", count: 8) + ["Right"]
    let toReverse = Array(repeating: "Down", count: 6) + ["Return"]
    for key in toSort + toReverse { try await desktop.display.press(key) }
    try await desktop.expectSaved("CBA")
    try await expectKeys(on: "A", after: "a submenu")
    try await desktop.quitSalon()
  }

  @Test func afterEveryDialogAndField() async throws {
    let window = try await desktop.x11.focusedWindow()
    for keys in ["ctrl+o", "ctrl+l", "ctrl+comma", "ctrl+question"] {
      try await desktop.openWindow(by: keys)
      try await desktop.display.press("Escape")
      try await desktop.wait(for: "the window") { try await desktop.x11.focusedWindow() == window }
      try await expectKeys(on: "A", after: keys)
    }
    for keys in ["ctrl+f", "ctrl+n", "F2", "Return"] {
      try await desktop.display.press(keys)
      try await desktop.wait(for: "the focus elsewhere after \(keys)") {
        try !desktop.controls().contains { $0.isFocused && $0.name == "A" && $0.isSelected }
      }
      try await desktop.display.press("Escape")
      try await expectKeys(on: "A", after: keys)
    }
    for name in ["Other", "Gallery 1"] { try await desktop.click(desktop.locate(name)) }
    try await expectKeys(on: "A", after: "a visit to another gallery")
    try await desktop.click(desktop.locate("Galleries"))
    try await expectKeys(on: "A", after: "a button in the header bar")

    // The trash's own bar vanishes with the focus on it.
    try await desktop.display.press("Delete")
    try await desktop.click(desktop.locate("Trash"))
    try await desktop.hear("Empty Trash")
    try await desktop.display.press("shift+Tab")
    try await desktop.expectFocus(on: "Empty Trash")
    try await desktop.display.press("ctrl+z")
    try await expectKeys(on: "A", after: "the trash")
    try await desktop.quitSalon()
  }

  @Test func afterEveryKindOfDrop() async throws {
    let targets = try await [
      ("the grid", Point(x: 900, y: 500)), ("a row", desktop.locate("Other")),
      ("New Gallery", desktop.locate("New Gallery")), ("the shelf", Point(x: 1045, y: 735)),
      ("nothing", Point(x: 200, y: 800)),
    ]
    for (name, point) in targets {
      try await desktop.drag(from: desktop.center("A"), to: point)
      try await expectKeys(on: "A", after: name)
    }
    try await desktop.expectSaved("A", in: "Other")
    try await desktop.expectSaved("A", in: "Gallery 2")
    try await desktop.hear("Shelf, 1 picture")
    try await desktop.drag(from: desktop.center("C"), to: desktop.locate("Trash"))
    try await expectKeys(on: "A", after: "the trash")

    // A duplicate from outside selects its twin, while the title of another picture has the focus.
    try await desktop.openPeer(desktop.files("A", in: "again").map(\.description))
    try await desktop.click(desktop.center("B"))
    try await desktop.click(Point(x: 1300, y: 268))
    try await desktop.expectFocus(on: "Title")
    try await desktop.drag(from: Desktop.otherFrame.center, to: Point(x: 900, y: 500))
    try await desktop.hear("is already in this gallery")
    try await desktop.display.place("Salon$", at: Desktop.salonFrame)
    try await expectKeys(on: "A", after: "a drop from outside")
    try await desktop.quitSalon()
  }

  @Test func escapeClosesAPanelThatCoversThePicturesAndKeepsTheSelection() async throws {
    try await desktop.display.press("ctrl+i")
    let window = Rect(x: 560, y: 0, width: 450, height: 800)
    try await desktop.display.place("Salon$", at: window)
    let sidebarsPlace = Rect(x: 560, y: 0, width: 150, height: 800)
    try await desktop.see(order: "A", window: sidebarsPlace)
    try await desktop.display.press("F9")
    try await desktop.see(order: "", window: sidebarsPlace)
    try await desktop.display.press("Escape")
    try await desktop.see(order: "A", window: sidebarsPlace)

    try await desktop.display.press("Delete")
    try await desktop.expectSaved("BC")
    try await desktop.quitSalon()
  }

  @Test func newGalleryTakesItsNameAtOnceAndMakesOne() async throws {
    try await desktop.click(desktop.locate("New Gallery"))
    try await desktop.x11.xdotool("type", "--delay", "0", "Rim light studies")
    try await desktop.display.press("Return")
    try await desktop.hear("Drag Pictures Here")
    try await desktop.display.press("F2")
    try await desktop.x11.xdotool("type", "--delay", "0", "Rim light b")
    try await desktop.display.press("Return")
    try await desktop.wait(for: "one new gallery") {
      try await desktop.salon.run("list").output == "3  Gallery 1\n0  Other\n0  Rim light b\n"
    }
    try await desktop.display.press("ctrl+z")
    try await desktop.expectSaved("", in: "Rim light studies")
    try await desktop.quitSalon()
  }
}

import DragDrop
import TestSupport
import Testing

@MainActor
@Suite(.enabled(if: !Backend.desktops.isEmpty, "run make test-desktops"))
struct TouchOnDesktopsTests {
  @Test(arguments: Backend.desktops)
  func aLongPressLiftsAndMovingDrags(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABC", on: backend)
    let cells = try await desktop.see(order: "ABC")
    let (first, last) = try (#require(cells["A"]), #require(cells["C"]))
    try await desktop.longPress(first.center)
    try await desktop.see("the risen picture") {
      desktop.cells(in: $0)[0].frame.width > first.width + 6
    }
    try await desktop.slide(from: first.center, to: last.center)
    try await desktop.see(order: "BCA")
    try await desktop.record("touch-\(backend)")
    try await desktop.touch(.up)
    try await desktop.expect("BCA")

    let trash = try await desktop.locate("Trash")
    try await desktop.longPress(first.center)
    try await desktop.slide(from: first.center, to: trash)
    try await desktop.hear("Move to Trash")
    try await desktop.touch(.up)
    try await desktop.expect("CA")
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.desktops)
  func tapsSelectSeveralAndAStillLongPressOpensTheirMenu(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABCD", on: backend)
    for title in "ABDB" { try await desktop.tap(desktop.center(title)) }
    try await desktop.expectSelected("AD")
    try await desktop.longPress(desktop.center("A"))
    try await desktop.touch(.up)
    try await desktop.waitForMenu()
    try await desktop.record("touch-menu-\(backend)")
    try await desktop.display.press("Escape")
    try await desktop.expectSelected("AD")
    try await desktop.tap(Desktop.emptySpace)
    try await desktop.expectSelected("")
    try await desktop.expect("ABCD")

    let second = try await desktop.center("B")
    for touch in [Touch.down(second), .up, .down(second), .up] {
      try await desktop.touch(touch, pause: 30)
    }
    try await desktop.see(order: "B", window: Desktop.viewerFrame)
    try await desktop.display.press("b")
    try await desktop.display.press("Escape")
    try await desktop.hear("Shelf, 1 picture")
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.desktops)
  func anotherFingersTapAddsToAHeldPicture(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABCD", on: backend)
    let (held, tapped) = try await (desktop.center("A"), desktop.center("C"))
    try await desktop.longPress(held)
    try await desktop.tap(tapped, finger: 1)
    try await desktop.expectSelected("AC")
    try await desktop.slide(from: held, to: Desktop.emptySpace)
    try await desktop.hear("Drop Here to Trash")
    try await desktop.touch(.up)
    try await desktop.expect("BDAC")
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.desktops)
  func aSwipeOnlyScrollsAndAPinchResizes(backend: Backend) async throws {
    let desktop = try await Desktop(backend)
    try await desktop.add("ABCDEF")
    try desktop.home.write(Desktop.preferences, Desktop.settings(#""cellSize":560"#).utf8)
    try await desktop.openSalon()
    let start = Point(x: 980, y: 560)
    _ = try await desktop.center("A")
    try await desktop.touch(.down(start))
    try await desktop.slide(from: start, to: Point(x: 980, y: 60))
    try await desktop.touch(.up)
    try await desktop.see("a later picture") { desktop.cells(in: $0).first?.title ?? "A" != "A" }
    try await desktop.expectSelected("")
    try await desktop.expectSaved("ABCDEF")

    let (left, right, middle) = (
      Point(x: 680, y: 400), Point(x: 1280, y: 400), Point(x: 980, y: 400)
    )
    try await desktop.touch(.down(left), finger: 0, pause: 10)
    try await desktop.touch(.down(right), finger: 1)
    for step in 1...14 {
      try await desktop.touch(
        .move(left.moved(to: middle, by: Double(step) / 20)), finger: 0, pause: 10)
      try await desktop.touch(.move(right.moved(to: middle, by: Double(step) / 20)), finger: 1)
    }
    for finger in [0, 1] { try await desktop.touch(.up, finger: finger) }
    try await desktop.see(order: "ABCDEF")
    try await desktop.expectSelected("")
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.desktops)
  func theViewerSwipesAndPinches(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABC", on: backend)
    let middle = Desktop.viewerFrame.center
    for key in ["Home", "Return"] { try await desktop.display.press(key) }
    try await desktop.see(order: "A", window: Desktop.viewerFrame)
    try await desktop.touch(.down(middle), pause: 10)
    try await desktop.slide(from: middle, to: Point(x: middle.x - 300, y: middle.y))
    try await desktop.touch(.up)
    let fitted = try #require(await desktop.see(order: "B", window: Desktop.viewerFrame)["B"])

    let (left, right) = (
      Point(x: middle.x - 100, y: middle.y), Point(x: middle.x + 100, y: middle.y)
    )
    try await desktop.touch(.down(left), finger: 0, pause: 10)
    try await desktop.touch(.down(right), finger: 1)
    for step in 1...12 {
      try await desktop.touch(
        .move(left.moved(to: middle, by: Double(step) / -12)), finger: 0, pause: 10)
      try await desktop.touch(.move(right.moved(to: middle, by: Double(step) / -12)), finger: 1)
    }
    for finger in [0, 1] { try await desktop.touch(.up, finger: finger) }
    let zoomed = try #require(await desktop.see(order: "B", window: Desktop.viewerFrame)["B"])
    #expect(zoomed.height > 1.5 * fitted.height)
    try await desktop.expectSaved("ABC")
    try await desktop.quitSalon()
  }
}

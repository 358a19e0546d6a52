import DragDrop
import Posix
import TestSupport
import Testing

/// The viewer, Compare, the crop tool and presenting in the real window.
@MainActor
struct LookingTests {
  static let screen = Rect(
    x: 0, y: 0, width: Double(Screenshot.width), height: Double(Screenshot.height))
  static let quarters: [Character] = ["A", "B", "C", "D"]

  func press(_ keys: String..., on desktop: Desktop) async throws {
    for key in keys { try await desktop.display.press(key) }
  }

  /// A picture of the colours of A, B, C and D in reading order.
  func showingQuarters() async throws -> Desktop {
    let (width, height) = (800, 600)
    let desktop = try await Desktop()
    let file = try desktop.home.write(
      "Q.png",
      Pictures.png(width: width, height: height) { x, y in
        (Desktop.colors[Self.quarters[2 * x / width + 2 * y / height * 2]] ?? 0) << 8 | 0xFF
      })
    try await desktop.salon.run("add", "Gallery 1", "\(file)")
    try await desktop.openSalon()
    try await desktop.see(order: "ABCD")
    return desktop
  }

  @Test func aPictureIsTurnedMirroredAndCroppedTheSameEverywhere() async throws {
    let desktop = try await showingQuarters()
    try await press("Home", "bracketright", on: desktop)
    try await desktop.see(order: "CADB")
    try await press("m", on: desktop)
    try await desktop.see(order: "ACBD")
    try await press("m", "r", on: desktop)
    _ = try await desktop.locate("Ratio")
    let cells = try await desktop.see(order: "CADB", window: Desktop.viewerFrame)
    try await desktop.drag(
      from: #require(cells["C"]).center, to: #require(cells["A"]).inset(by: 40).offset(y: 60).center
    )
    try await desktop.record("crop")
    try await press("Return", on: desktop)
    try await desktop.see(order: "CA", window: Desktop.viewerFrame)
    try await desktop.wait(for: "the end of the crop") {
      try !desktop.controls().contains { $0.name == "Ratio" }
    }
    try await press("Escape", on: desktop)
    try await desktop.see(order: "CA")
    try await press("g", on: desktop)
    try await desktop.see(order: "")
    try await desktop.quitSalon()
  }

  /// Stripes of one pixel are a flat colour in every rendition but the full one.
  @Test func aLargePictureIsSharpAtFullSizeAndTheEyedropperReadsIt() async throws {
    let desktop = try await Desktop()
    let rows = Array(
      [[UInt8]](repeating: [0] + [UInt8](repeating: 0x55, count: 1000), count: 5000).joined())
    let stripes = Pictures.png(
      width: 8000, height: 5000, depth: 1, type: 3, rows: rows, palette: [224, 32, 32, 32, 160, 32])
    try await desktop.salon.run("add", "Gallery 1", "\(desktop.home.write("S.png", stripes))")
    try await desktop.openSalon()
    try await desktop.hear("1 picture")
    try await press("Home", "Return", "ctrl+1", on: desktop)
    let middle = Desktop.viewerFrame.center
    try await desktop.see("single pixels") { screenshot in
      Set((0..<2).map { screenshot.color(at: Point(x: middle.x + Double($0), y: middle.y)) }) == [
        0xE02020, 0x20A020,
      ] ? true : nil
    }
    try await desktop.move(to: middle)
    try await press("i", on: desktop)
    try await desktop.click(middle)
    try await desktop.wait(for: "the colour") {
      try desktop.controls().contains { $0.name.contains(/Copied #(E02020|20A020)/) }
    }
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.usual)
  func theFilmstripReordersAndCompareSwaps(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABC", on: backend)
    try await desktop.click(desktop.center("A"))
    try await press("Return", on: desktop)
    let strip = Rect(x: Desktop.salonFrame.x, y: 0, width: 136, height: 800)
    let cells = try await desktop.see(order: "ABC", window: strip)
    try await desktop.drag(from: #require(cells["C"]).center, to: #require(cells["A"]).center)
    try await desktop.expectSaved("CAB")
    try await desktop.see(order: "C", window: Desktop.viewerFrame)
    try await desktop.click(desktop.locate("Move to Trash"))
    try await desktop.expectSaved("AB")

    try await press("Escape", "ctrl+a", "c", on: desktop)
    try await desktop.hear("Comparing 2 pictures")
    try await desktop.drag(from: desktop.center("A"), to: desktop.center("B"))
    try await desktop.expect("BA")
    try await press("BackSpace", on: desktop)
    try await desktop.see(order: "B")
    try await desktop.expectSaved("BA")
    try await desktop.quitSalon()
  }

  @Test func aTalkFillsTheScreenAndKeepsItsNotesToItself() async throws {
    let desktop = try await Desktop.showing("ABC")
    try await desktop.salon.run("edit", "2", "--note", "only for me")
    try await desktop.click(desktop.center("B"))
    try await press("ctrl+i", "F5", on: desktop)
    try await desktop.see("the small picture, fitted") {
      desktop.cells(in: $0, window: Self.screen).first { $0.frame.height > 800 }
    }
    #expect(try await desktop.display.screenshot().color(at: .zero) == 0)
    #expect(try !desktop.controls().contains { $0.name == "Note" && $0.frame.width > 0 })

    try await press("Delete", "x", "Next", on: desktop)
    // Every frame on the way to the next slide has a picture in it.
    try await desktop.see("the next slide") { screenshot in
      let color = screenshot.color(at: Self.screen.center)
      #expect(color >> 16 + color >> 8 & 0xFF + color & 0xFF > 200)
      return color == Desktop.colors["C"] ? true : nil
    }
    try await desktop.click(Self.screen.center, button: 3)
    try await desktop.see(order: "B", window: Self.screen)
    try await press("1", "Return", on: desktop)
    try await desktop.see(order: "A", window: Self.screen)
    try await press("Return", on: desktop)
    try await desktop.see(order: "B", window: Self.screen)
    try await press("ctrl+n", on: desktop)
    try await desktop.hear("only for me")
    try await press("Escape", on: desktop)
    try await desktop.wait(for: "the end of the notes") {
      try !desktop.controls().contains { $0.name == "Speaker Notes" }
    }
    #expect(
      try await desktop.salon.pictures().map { $0.title + ($0.flag ?? "") } == ["A", "B", "C"])
    try await desktop.quitSalon()
  }

  @Test func aVideoPlaysByItselfInATalk() async throws {
    let desktop = try await Desktop()
    try await desktop.salon.run(
      "add", "Gallery 1", "\(Project.fixture("red-then-blue-over-green.mp4"))")
    try await desktop.openSalon()
    try await desktop.hear("1 picture")
    try await press("F5", on: desktop)
    try await desktop.see("a later frame") {
      $0.boxes(of: [MovingPicturesTests.blue], in: Self.screen).first
    }
    try await desktop.quitSalon()
  }
}

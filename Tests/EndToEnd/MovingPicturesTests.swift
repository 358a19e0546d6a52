import DragDrop
import Posix
import TestSupport
import Testing

/// Animations, video and enlarged pixels in the real window.
@MainActor
struct MovingPicturesTests {
  static let (red, green, blue, yellow): (UInt32, UInt32, UInt32, UInt32) = (
    0xE00000, 0x00E000, 0x0000E0, 0xE0E000
  )

  func open(_ file: FilePath) async throws -> Desktop {
    let desktop = try await Desktop()
    try await desktop.salon.run("add", "Gallery 1", "\(file)")
    try desktop.home.write(Desktop.preferences, Desktop.settings(#""showsFilmstrip":false"#).utf8)
    try await desktop.openSalon()
    return desktop
  }

  @discardableResult
  func see(_ shown: [UInt32], without hidden: [UInt32] = [], on desktop: Desktop) async throws
    -> [UInt32: Rect]
  {
    try await desktop.see("\(shown) and not \(hidden)") { screenshot in
      let boxes = screenshot.boxes(of: shown + hidden, in: Desktop.salonFrame)
      return Set(boxes.keys) == Set(shown) ? boxes : nil
    }
  }

  /// The animation's second frame turns its yellow quarter red.
  @Test func anAnimationPlaysUnderThePointerAndIsSteppedInTheViewer() async throws {
    let desktop = try await open(Project.fixture("patched.png"))
    let quarter = try #require(await see([Self.green, Self.yellow], on: desktop)[Self.green])
    try await desktop.move(to: quarter.center)
    try await see([Self.green], without: [Self.yellow], on: desktop)
    try await desktop.move(to: Desktop.emptySpace)
    try await see([Self.green, Self.yellow], on: desktop)

    for key in ["Home", "Return"] { try await desktop.display.press(key) }
    try await see([Self.green], without: [Self.yellow], on: desktop)
    try await desktop.display.press("space")
    let isFirst =
      try await desktop.waitUntilSteady("a paused frame") {
        try await desktop.display.screenshot().boxes(of: [Self.yellow], in: Desktop.salonFrame)
          .count
      } == 1
    try await desktop.display.press("period")
    try await see(
      isFirst ? [Self.green] : [Self.green, Self.yellow], without: isFirst ? [Self.yellow] : [],
      on: desktop)
    try await desktop.quitSalon()
  }

  @Test func aVideoPlaysUprightAndOnlyWhenAsked() async throws {
    let desktop = try await open(Project.fixture("red-then-blue-over-green.mp4"))
    try await see([Self.red], on: desktop)
    for key in ["Home", "Return"] { try await desktop.display.press(key) }
    let button = try await desktop.locate("Play Video")
    let maps = try await Program.succeed("cat", ["/proc/\(try #require(desktop.window).id)/maps"])
      .output
    #expect(!maps.contains("libavcodec") && !maps.contains("originals"))

    try await desktop.click(button)
    let halves = try await see([Self.blue, Self.green], on: desktop)
    #expect(try #require(halves[Self.blue]).maxY <= #require(halves[Self.green]).y + 8)
    try await desktop.record("video")
    try await desktop.display.press("Escape")
    try await see([Self.red], without: [Self.blue], on: desktop)
    try await desktop.quitSalon()
  }

  @Test func pixelArtHasSharpSquaresInItsCellAndWhenZoomed() async throws {
    let scratch = try Scratch()
    let sprite = Pictures.png(width: 16, height: 16) { x, y in
      (x + y) % 2 == 0 ? 0xE000_00FF : x < 15 ? 0x0000_E0FF : 0
    }
    let desktop = try await open(scratch.write("sprite.png", sprite))
    func seeSquares(ofSide side: ClosedRange<Double>) async throws {
      try await desktop.see("sharp squares") { screenshot -> Bool? in
        guard let box = screenshot.boxes(of: [Self.red], in: Desktop.salonFrame)[Self.red],
          side.contains(box.width)
        else { return nil }
        let row = (20..<100).map {
          screenshot.color(at: Point(x: box.x + Double($0), y: box.center.y + 5))
        }
        return Set(row) == [Self.red, Self.blue] ? true : nil
      }
    }
    try await seeSquares(ofSide: 150...230)
    for key in ["Home", "Return"] { try await desktop.display.press(key) }
    // A picture that is not shown yet takes no zoom.
    try await desktop.waitUntilSteady("the picture at its own size") {
      try await desktop.display.screenshot().boxes(of: [Self.red], in: Desktop.salonFrame)[Self.red]
        .flatMap { $0.width < 20 ? $0 : nil }
    }
    for _ in 0..<13 { try await desktop.display.press("plus") }
    try await seeSquares(ofSide: 240...270)
    try await desktop.quitSalon()
  }
}

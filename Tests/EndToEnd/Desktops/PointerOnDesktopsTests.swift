import DragDrop
import TestSupport
import Testing

@MainActor
@Suite(.enabled(if: !Backend.desktops.isEmpty, "run make test-desktops"))
struct PointerOnDesktopsTests {
  @Test(arguments: Backend.desktops)
  func picturesAreReorderedAloneAndTogetherAndTrashed(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABCDE", on: backend)
    try await desktop.drag(from: desktop.center("A"), to: desktop.center("C"))
    try await desktop.expect("BCADE")

    try await desktop.drag(from: Desktop.emptySpace, to: desktop.center("D"))
    try await desktop.expectSelected("DE")
    let first = try await desktop.center("B")
    try await desktop.pickUp(at: desktop.center("E"))
    try await desktop.carry(to: first)
    try await desktop.record("several-\(backend)")
    try await desktop.letGo()
    try await desktop.expect("DEBCA")

    let trash = try await desktop.locate("Trash")
    try await desktop.pickUp(at: desktop.center("D"))
    try await desktop.carry(to: trash)
    try await desktop.hear("Move 2 to Trash")
    try await desktop.record("trash-\(backend)")
    try await desktop.letGo()
    try await desktop.expect("BCA")
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.desktops)
  func escapeCancelsAndTheNextDragWorks(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABC", on: backend)
    let last = try await desktop.center("C")
    try await desktop.pickUp(at: desktop.center("A"))
    try await desktop.carry(to: last)
    try await desktop.see(order: "BCA")
    try await desktop.display.press("Escape")
    try await desktop.see(order: "ABC")
    try await desktop.letGo()
    try await desktop.drag(from: desktop.center("B"), to: last)
    try await desktop.expect("ACB")
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.desktops)
  func theShelfGathersWithNoKeyAndIsCarriedToTheSidebar(backend: Backend) async throws {
    try await ShelfTests.gatherAndCarryToARow(on: backend)
  }

  @Test(arguments: Backend.desktops)
  func picturesAreSharpAtOnceAfterAChangeOfScale(backend: Backend) async throws {
    let desktop = try await Desktop(backend)
    let scratch = desktop.home
    // Stripes of one pixel at scale 2. Drawn from a thumbnail for scale 1, they are flat grey.
    let stripes = (0..<100).map { "<rect x='\(4 * $0)' width='2' height='400'/>" }.joined()
    let drawing = try scratch.write(
      "stripes.svg",
      """
      <svg xmlns='http://www.w3.org/2000/svg' width='400' height='400'>
      <rect width='400' height='400' fill='white'/>\(stripes)</svg>
      """.utf8)
    let picture = try await Pictures.vips("copy", drawing, scratch["stripes.png"])
    try await desktop.salon.run("add", "Gallery 1", picture.description)
    try scratch.write(Desktop.preferences, Desktop.settings(#""cellSize":100"#).utf8)
    try await desktop.openSalon()
    try await desktop.display.place("Salon$", at: Rect(x: 0, y: 0, width: 600, height: 400))
    func contrast(in screenshot: Screenshot, from corner: Point) -> Int {
      let greens = (0..<20).map {
        Int(screenshot.color(at: Point(x: corner.x + Double($0), y: corner.y)) >> 8 & 0xFF)
      }
      return (greens.max() ?? 0) - (greens.min() ?? 0)
    }
    try await desktop.see("flat grey") {
      let grey = $0.color(at: Point(x: 60, y: 110)) & 0xFF
      return (60..<200).contains(grey) && contrast(in: $0, from: Point(x: 50, y: 110)) < 30
    }
    try await desktop.compositor.setScale(2)
    try await desktop.see("stripes") { contrast(in: $0, from: Point(x: 100, y: 220)) > 60 }
    try await desktop.record("scale-\(backend)")
    try await desktop.quitSalon()
  }
}

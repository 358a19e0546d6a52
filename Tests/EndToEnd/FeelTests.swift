import DragDrop
import TestSupport
import Testing

/// What a drag looks like from moment to moment.
@MainActor
struct FeelTests {
  @Test func aHeldPictureRisesAndSinksBackIfItIsLetGo() async throws {
    let desktop = try await Desktop.showing("AB")
    let cell = try #require(await desktop.see(order: "AB")["A"])
    try await desktop.move(to: cell.center)
    try await desktop.display.button(1, isDown: true)
    try await desktop.see("the risen picture") {
      desktop.cells(in: $0)[0].frame.width > cell.width + 6
    }
    try await desktop.letGo()
    try await desktop.see("the picture in its cell") {
      desktop.cells(in: $0)[0].frame.width <= cell.width
    }
    try await desktop.expectSelected("A")
    try await desktop.quitSalon()
  }

  @Test(arguments: [840.0, 440])
  func theTrashZoneStaysInTheHeaderBarAndMovesNothing(width: Double) async throws {
    let desktop = try await Desktop.showing("AB", preferences: #""cellSize":120"#)
    try await desktop.display.place("Salon$", at: Rect(x: 560, y: 0, width: width, height: 800))
    func buttons() throws -> [Rect] {
      try desktop.controls().filter { ["Trash", "Main Menu", "Details", "Add"].contains($0.name) }
        .map(\.frame)
    }
    let trash = try await desktop.locate("Trash")
    let before = try buttons()
    try await desktop.pickUp(at: desktop.center("A"))
    try await desktop.carry(to: Point(x: trash.x - 100, y: trash.y))
    let label = try await desktop.locate("Move to Trash")
    #expect(try buttons() == before)
    // The zone is found by its colour, and the picture must hang clear of its label.
    let (zone, card) = try await desktop.see("the red zone above the picture") {
      screenshot -> (Rect, Rect)? in
      let red = screenshot.color(at: Point(x: label.x, y: label.y - 14))
      let header = Rect(x: 560, y: 0, width: width, height: 52)
      let picture = try #require(Desktop.colors["A"])
      guard red >> 16 > 2 * (red & 0xFF), let zone = screenshot.boxes(of: [red], in: header)[red],
        let card = screenshot.boxes(
          of: [picture], in: Rect(x: 560, y: 52, width: width, height: 80))[picture],
        card.width < 60
      else { return nil }
      return (zone, card)
    }
    #expect(zone.width > 180 && zone.maxY < 48 && card.y > label.y + 20)
    try await desktop.record("trash-zone-\(Int(width))")
    try await desktop.letGo()
    try await desktop.expect("B")
    try await desktop.quitSalon()
  }

  @Test func nothingFlashesAtTheCornerOfTheScreenOrTheWindowWhenADragBegins() async throws {
    let desktop = try await Desktop.showing("AB")
    let start = try await desktop.center("A")
    let corners = [Point(x: 20, y: 20), Point(x: 570, y: 12)]
    let background = try await Set(corners.map(desktop.display.screenshot().color(at:)))
    for _ in 0..<4 {
      let watcher = Task.detached { [screen = try desktop.x11.screen] in
        var seen: Set<UInt32> = []
        while !Task.isCancelled { seen.formUnion(corners.map(try screen.screenshot().color(at:))) }
        return seen
      }
      try await desktop.pickUp(at: start)
      watcher.cancel()
      #expect(try await watcher.value == background)
      try await desktop.letGo()
      try await desktop.expect("AB")
    }
    try await desktop.quitSalon()
  }
}

import DragDrop
import TestSupport
import Testing

@MainActor
struct BoardTests {
  static let free = Point(x: 900, y: 560)

  static func see(_ title: Character, at point: Point, on desktop: Desktop) async throws {
    try await desktop.see("\(title) at \(point)") { screenshot in
      desktop.cells(in: screenshot).contains {
        $0.title == title && $0.frame.center.distance(to: point) < 10
      }
    }
  }

  @Test(arguments: Backend.usual)
  func aPictureIsMovedFreelyAndDraggedOffToTheTrash(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABC", on: backend)
    let cells = try await desktop.see(order: "ABC")
    let (first, second) = try (#require(cells["A"]).center, #require(cells["B"]).center)
    try await desktop.display.press("w")
    try await desktop.hear("Fit All")
    try await Self.see("A", at: first, on: desktop)
    try await desktop.pickUp(at: first)
    try await desktop.carry(to: Self.free)
    try await Self.see("A", at: Self.free, on: desktop)
    try await desktop.record("board-\(backend)")
    try await desktop.letGo()
    try await desktop.expectSaved("ABC")
    try await desktop.drag(from: second, to: desktop.locate("Trash"))
    try await desktop.expectSaved("AC")
    try await desktop.quitSalon()
    try await desktop.openSalon()
    try await Self.see("A", at: Self.free, on: desktop)
    try await desktop.quitSalon()
  }

  @Test func aReferenceWindowComesBackAtTheNextStart() async throws {
    let desktop = try await Desktop.showing("AB")
    try await desktop.display.press("shift+w")
    try await desktop.hear("Stay on Top")
    try await desktop.quitSalon()
    try await desktop.openSalon()
    try await desktop.hear("Stay on Top")
    try await desktop.quitSalon()
  }
}

import DragDrop
import TestSupport
import Testing

@MainActor
struct ShelfTests {
  static let pile = Point(x: 1330, y: 735)

  static func gatherAndCarryToARow(on backend: Backend) async throws {
    let desktop = try await Desktop.showing(
      "ABC", on: backend, preferences: #""cellSize":120"#, showsSidebar: true)
    try await desktop.salon.run("new", "Other")
    let cells = try await desktop.see(order: "ABC")
    for (index, title) in "CA".enumerated() {
      try await desktop.pickUp(at: #require(cells[title]).center)
      try await desktop.carry(to: pile)
      try await desktop.record("shelf-\(backend)")
      try await desktop.letGo()
      try await desktop.hear("Shelf, \(index + 1) picture")
      try await desktop.see(order: "ABC")
    }
    try await desktop.drag(from: pile, to: desktop.locate("Other"))
    try await desktop.expectSaved("CA", in: "Other")
    try await desktop.expectSaved("ABC")
    try await desktop.quitSalon()
  }

  @Test(arguments: Backend.usual)
  func thePileGathersWithNoKeyAndIsCarriedToTheSidebar(backend: Backend) async throws {
    try await Self.gatherAndCarryToARow(on: backend)
  }

  @Test func theShelfSurvivesARestartAndIsOpenedTrimmedPlacedAndClearedByKeys() async throws {
    let desktop = try await Desktop.showing("ABCDE")
    for key in ["Home", "shift+Right", "shift+Right", "b"] { try await desktop.display.press(key) }
    try await desktop.hear("Shelf, 3 pictures")
    try await desktop.quitSalon()
    try await desktop.openSalon()
    try await desktop.click(desktop.locate("Shelf, 3 pictures"))
    try await desktop.see(order: "ABC")
    try await desktop.click(desktop.center("B"))
    try await desktop.display.press("Delete")
    try await desktop.see(order: "AC")
    try await desktop.expectSaved("ABCDE")
    for key in ["ctrl+b", "shift+b"] { try await desktop.display.press(key) }
    try await desktop.expectSaved("BDEAC")
    try await desktop.display.press("ctrl+shift+b")
    try await desktop.hear("The shelf was cleared")
    try await desktop.expect("BDEAC")
    try await desktop.quitSalon()
  }

  @Test func thePileIsCarriedToAnotherApplicationAndToTheTrash() async throws {
    let desktop = try await Desktop.showing("ABC")
    for key in ["End", "b", "Home", "b"] { try await desktop.display.press(key) }
    let pile = try await desktop.locate("Shelf, 2 pictures")
    try await desktop.click(pile)
    try await desktop.see(order: "CA")
    try await desktop.display.press("Escape")
    try await desktop.hear("3 pictures")
    try await desktop.dragOut(from: pile, to: desktop.openThunar(on: "out"))
    try await desktop.expectFiles("AC", in: "out")
    try await desktop.drag(from: pile, to: desktop.locate("Trash"))
    try await desktop.expect("B")
    try await desktop.quitSalon()
  }

  @Test func aDragThatRestsOnItsButtonOpensTheSidebar() async throws {
    let desktop = try await Desktop.showing("AB")
    try await desktop.salon.run("new", "Other")
    let button = try await desktop.locate("Galleries")
    try await desktop.pickUp(at: desktop.center("B"))
    try await desktop.carry(to: button)
    try await desktop.carry(to: desktop.locate("Other"))
    try await desktop.letGo()
    try await desktop.expectSaved("B", in: "Other")
    try await desktop.quitSalon()
  }
}

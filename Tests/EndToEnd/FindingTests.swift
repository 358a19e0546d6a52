import DragDrop
import GalleryModel
import TestSupport
import Testing

/// Finding by colour and likeness, with a real pointer. The window analyses the pictures by itself.
@MainActor
struct FindingTests {
  @Test(arguments: Backend.usual)
  func aSwatchDraggedToTheSearchFieldFindsItsColour(backend: Backend) async throws {
    let desktop = try await Desktop.showing(
      "ABC", on: backend, preferences: OrganisingWindowTests.smallCells)
    try await desktop.click(desktop.center("B"))
    for keys in ["ctrl+i", "ctrl+f"] { try await desktop.display.press(keys) }
    let code = try #require(Desktop.colors["B"]).hexCode.uppercased()
    try await desktop.pickUp(at: desktop.locate(code))
    try await desktop.carry(to: desktop.locate("Everywhere"))
    try await desktop.hear("Find pictures with this colour")
    try await desktop.record("swatch-on-the-field")
    try await desktop.letGo()
    try await desktop.see(order: "B")
    try await desktop.quitSalon()
  }

  @Test func aPictureFromAnotherApplicationFindsItsLikeAndIsNotAdded() async throws {
    let desktop = try await Desktop(.x11)
    try await desktop.add("ABC")
    try await desktop.openSalon("--model", "\(TinyModel.folder())")
    try await desktop.expect("ABC")
    try await desktop.display.press("ctrl+f")
    let example = try desktop.home.write(
      "x.png", Pictures.png(#require(Desktop.colors["C"]), width: 50))
    _ = try await desktop.openPeer(["\(example)"])
    // The field itself would take the drop as text, if it were let.
    let menu = try await desktop.locate("Stars")
    try await desktop.drag(
      from: Desktop.otherFrame.center, to: Point(x: menu.x + 150, y: menu.y - 36))
    try await desktop.hear("Similar Pictures")
    try await desktop.wait(for: "C first") {
      try await desktop.cells(in: desktop.display.screenshot()).first?.title == "C"
    }
    try await desktop.expectSaved("ABC")
    try await desktop.quitSalon()
  }
}

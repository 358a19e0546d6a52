import TestSupport
import Testing

@MainActor
struct ExportingTests {
  @Test func theMenuExportsAPDF() async throws {
    let desktop = try await Desktop.showing("AB")
    try await desktop.click(desktop.center("A"))
    for key in ["ctrl+a", "Menu"] { try await desktop.display.press(key) }
    try await desktop.waitForMenu()
    // Up from the last item: past the trash, and then into the submenu.
    for key in ["Up", "Up", "Right"] { try await desktop.display.press(key) }
    try await desktop.waitUntilSteady("the submenu") { try desktop.controls().map(\.frame) }
    for key in ["Down", "Down", "Return"] { try await desktop.display.press(key) }
    try await desktop.display.place("^Export$", at: Desktop.salonFrame.inset(by: 10))
    try await desktop.record("export-dialog")
    try await desktop.display.press("ctrl+a")
    try await desktop.x11.xdotool("type", "\(desktop.home["out.pdf"])")
    try desktop.catchUp()
    try await Task.sleep(for: .milliseconds(500))
    try await desktop.display.press("Return")
    try await desktop.hear("2 pictures exported to “out.pdf”")
    #expect(
      try await Program.succeed("pdftotext", ["\(desktop.home["out.pdf"])", "-"]).output.filter(
        \.isLetter) == "AB")
    try await desktop.quitSalon()
  }
}

import DragDrop
import Testing

@MainActor
struct DialogTests {
  @Test func theFileChooserAddsAPictureAndCanBeDismissed() async throws {
    let desktop = try await Desktop.showing("AB")
    let file = try #require(desktop.files("C", in: "Chosen").first)
    let mainWindow = try await desktop.x11.focusedWindow()
    try await desktop.openWindow(by: "ctrl+o")
    try await desktop.display.press("Escape")
    try await desktop.wait(for: "the focus back") {
      try await desktop.x11.focusedWindow() == mainWindow
    }
    try await desktop.openWindow(by: "ctrl+o")
    // The list of recent files may load late, and then takes away the field for a path.
    try await desktop.wait(for: "the home folder") {
      try await desktop.display.press("alt+Home")
      return try desktop.controls().contains { $0.name == "Chosen" }
    }
    try desktop.catchUp()
    try await desktop.display.press("ctrl+l")
    _ = try await desktop.x11.xdotool("type", file.description)
    // The chooser ignores Return until it has looked the typed path up.
    try await desktop.wait(for: "the chooser close") {
      if try await desktop.x11.focusedWindow() == mainWindow { return true }
      try await desktop.display.press("Return")
      try await Task.sleep(for: .milliseconds(500))
      return false
    }
    try await desktop.expectSaved("ABC")
    try await desktop.quitSalon()
  }
}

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
      return try desktop.controls().contains { $0.name == file.parent.parent.name }
    }
    try desktop.catchUp()
    try await desktop.display.press("ctrl+l")
    // The path is pasted, since the chooser would complete it while it is still being typed.
    try await desktop.paste(file.description.utf8, as: "UTF8_STRING")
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

import DragDrop
import Posix
import TestSupport
import Testing

@MainActor
struct ExportingTests {
  @Test func theSheetExportsASelectionAndTheResultIsDraggedOut() async throws {
    let desktop = try await Desktop.showing("ABC")
    let folder = try await desktop.openThunar(on: "client")
    try await desktop.click(desktop.center("B"))
    for key in ["shift+Right", "ctrl+e"] { try await desktop.display.press(key) }
    try await desktop.hear("001 B.png")
    for key in ["space", "Down", "Down", "Return"] { try await press(key, on: desktop) }
    try await desktop.hear("Page 1 of 1")
    try await desktop.display.press("ctrl+Return")
    try await desktop.display.place("^Export$", at: Desktop.salonFrame.inset(by: 10))
    try await desktop.display.press("ctrl+a")
    try await desktop.x11.xdotool("type", "\(desktop.home["out.pdf"])")
    try await press("Return", on: desktop)
    try await desktop.hear("Show in Folder")
    let words = try await Program.succeed("pdftotext", ["\(desktop.home["out.pdf"])", "-"]).output
    #expect(words.matches(of: /\b[ABC]\b/).map(\.0) == ["B", "C"])
    try await desktop.dragOut(from: desktop.locate("2 pictures exported to “out.pdf”."), to: folder)
    try await desktop.wait(for: "the copy") { FileSystem.exists(desktop.home["client/out.pdf"]) }
    #expect(FileSystem.exists(desktop.home["out.pdf"]))
    // The selection's bar lies under the notice.
    try await desktop.click(desktop.locate("Compare"))
    try await desktop.hear("Comparing 2 pictures")

    try await desktop.quitSalon()
  }

  /// Lists and the file dialog lose a key that comes while they are still opening.
  private func press(_ key: String, on desktop: Desktop) async throws {
    try desktop.catchUp()
    try await Task.sleep(for: .milliseconds(500))
    try await desktop.display.press(key)
  }
}

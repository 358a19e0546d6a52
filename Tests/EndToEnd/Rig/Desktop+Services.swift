import DragDrop
import Posix
import TestSupport
import Testing

/// What Salon asks of the rest of the desktop.
extension Desktop {
  /// Runs an action of the window that has no key.
  func activate(_ action: String) throws {
    try callActions("Activate", "('\(action)', @av [], @a{sv} {})")
  }

  /// Calls a method of the first window's actions on the session bus.
  @discardableResult
  func callActions(_ method: String, _ arguments: String = "()") throws -> String {
    let bus = try Bus(address: busAddress)
    let names = try bus.call(
      "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", "ListNames")
    let name = try #require(names.firstMatch(of: /app\.salon\.Gallery(\.Library\w+)?(?=')/)).0
    let window = "/\(name.replacing(".", with: "/"))/window/1"
    return try bus.call(String(name), window, "org.gtk.Actions", method, arguments)
  }

  /// Makes a script the default application for pictures and web pages. It copies the file that it is given.
  func installViewer() throws {
    let script = try home.write(
      "viewer.sh", "cp \"$1\" $HOME/part && mv $HOME/part $HOME/viewed".utf8)
    try home.write(
      ".local/share/applications/viewer.desktop",
      "[Desktop Entry]\nType=Application\nName=Viewer\nExec=sh \(script) %f\nMimeType=image/png;text/html;\n"
        .utf8)
    let types = "image/png=viewer.desktop\ntext/html=viewer.desktop\n"
    try home.write(
      ".config/mimeapps.list", "[Default Applications]\n\(types)[Added Associations]\n\(types)".utf8
    )
  }

  /// Waits for the viewer's next file, and confirms the portal's question if it asks which application to use.
  func viewedFile() async throws -> [UInt8] {
    try await wait(for: "a file in the viewer") {
      try await Task.sleep(for: .milliseconds(500))
      if FileSystem.exists(home["viewed"]) { return true }
      if try await x11.focusedTitle().hasPrefix("Open With") { try await display.press("Return") }
      return false
    }
    let bytes = try FileSystem.contents(of: home["viewed"])
    try FileSystem.remove(home["viewed"])
    return bytes
  }

  /// Prints a contact sheet of A and B on the print dialog's only printer, which writes a file.
  func printToFile() async throws {
    let printed = home["printed/output.pdf"]
    try FileSystem.makeDirectories(printed.parent)
    try await display.press("ctrl+p")
    try await display.place("^Print", at: Self.salonFrame.inset(by: 10))
    try await wait(for: "the print dialog close") {
      guard try await x11.focusedTitle().hasPrefix("Print") else { return true }
      // The printer's row lies a little differently in each version of the dialog.
      for y in [105.0, 125, 145] { try await click(Point(x: 700, y: y)) }
      try await display.press("alt+p")
      return false
    }
    try await hear("2 pictures sent to the printer.")
    let words = try await wait(for: "the printed file") { () -> String? in
      guard FileSystem.exists(printed) else { return nil }
      return try await Program("pdftotext", ["\(printed)", "-"]).finish().output
    }
    #expect(words.matches(of: /\b[AB]\b/).map(\.0) == ["A", "B"])
  }
}

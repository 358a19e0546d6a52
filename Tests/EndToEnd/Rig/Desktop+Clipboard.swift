import TestSupport

/// The clipboard of an X11 desktop.
extension Desktop {
  func clipboard(_ type: String) async throws -> [UInt8] {
    try await launch("xclip", ["-o", "-selection", "clipboard", "-t", type]).finish().bytes
  }

  /// Copies the bytes in another application, and presses Ctrl+V.
  func paste(_ bytes: some Sequence<UInt8>, as type: String) async throws {
    try launch("xclip", ["-quiet", "-selection", "clipboard", "-t", type], input: Array(bytes))
    try await eventually("the clipboard") { try await clipboard(type) == Array(bytes) }
    try catchUp()
    try await Task.sleep(for: .milliseconds(200))
    try await display.press("ctrl+v")
  }
}

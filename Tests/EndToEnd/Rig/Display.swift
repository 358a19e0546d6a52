import DragDrop
import Foundation
import Testing

enum Backend: String {
  case x11, wayland, gnome, kwin

  /// Openbox and sway, which `make test` has.
  static let usual: [Backend] = [.x11, .wayland]
  /// Those that `make test-desktops` asks for.
  static let desktops = ProcessInfo.processInfo.environment["SALON_TEST_DESKTOPS", default: ""]
    .split(separator: " ").compactMap { Backend(rawValue: String($0)) }

  static func waylandEnvironment(socket: String) -> [String: String] {
    [
      "WAYLAND_DISPLAY": socket, "GDK_BACKEND": "wayland", "QT_QPA_PLATFORM": "wayland",
      "MOZ_ENABLE_WAYLAND": "1", "XDG_SESSION_TYPE": "wayland",
    ]
  }
}

/// The display server of a throwaway desktop, 1400 × 900, with a real pointer and keyboard.
@MainActor
protocol Display {
  /// What a program needs to find it.
  var environment: [String: String] { get }
  func move(to point: Point) async throws
  func button(_ number: Int, isDown: Bool) async throws
  /// Written as for xdotool: `ctrl+z`.
  func press(_ keys: String) async throws
  /// Waits for a window whose title matches, then places and focuses it.
  func place(_ title: String, at frame: Rect) async throws
  func screenshot() async throws -> Screenshot
}

enum Touch {
  case down(Point)
  case move(Point)
  case up
}

/// A whole desktop's compositor, which also has a touch screen.
@MainActor
protocol Compositor: Display {
  /// `code` is the kernel's.
  func key(code: UInt32, isDown: Bool) throws
  func touch(_ touch: Touch, finger: Int) throws
  /// The screen keeps its pixels, so that it has fewer points at a larger scale.
  func setScale(_ scale: Int) async throws
}

extension Compositor {
  func key(_ name: String, isDown: Bool) throws {
    let codes: [String: UInt32] = [
      "Escape": 1, "Return": 28, "ctrl": 29, "a": 30, "shift": 42, "z": 44, "c": 46, "v": 47,
      "b": 48, "space": 57, "Down": 108, "i": 23, "q": 16, "Home": 102,
    ]
    try key(code: #require(codes[name]), isDown: isDown)
  }

  func press(_ keys: String) async throws {
    let names = keys.split(separator: "+").map(String.init)
    for name in names { try key(name, isDown: true) }
    try await Task.sleep(for: .milliseconds(40))
    for name in names.reversed() { try key(name, isDown: false) }
    try await Task.sleep(for: .milliseconds(40))
  }
}

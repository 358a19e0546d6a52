import DragDrop
import Foundation
import Posix
import TestSupport

/// Xvfb with Openbox, driven by xdotool.
@MainActor
final class X11Display: Display {
  let environment: [String: String]
  let screen: VirtualScreen

  private var manager: Program?

  init(environment base: [String: String]) async throws {
    screen = try await VirtualScreen()
    let files = screen.files
    environment = ["DISPLAY": screen.name, "GDK_BACKEND": "x11"]
    manager = try Program(
      "openbox", ["--startup", "touch \(files["ready"])"],
      environment: base.merging(environment) { $1 })
    try await eventually("Openbox") { FileSystem.exists(files["ready"]) }
  }

  @discardableResult
  func xdotool(_ arguments: String...) async throws -> String {
    try await Program.succeed(
      "xdotool", arguments, environment: environment.merging(["LANG": "C.UTF-8"]) { $1 }
    ).output
  }

  func move(to point: Point) async throws {
    try await xdotool("mousemove", "\(Int(point.x))", "\(Int(point.y))")
  }
  func button(_ number: Int, isDown: Bool) async throws {
    try await xdotool(isDown ? "mousedown" : "mouseup", "\(number)")
  }
  func press(_ keys: String) async throws { try await xdotool("key", keys) }

  /// Empty while the focus passes from one to another.
  func focusedWindow() async throws -> String {
    try await Program("xdotool", ["getactivewindow"], environment: environment).finish().output
  }

  func focusedTitle() async throws -> String {
    try await Program("xdotool", ["getactivewindow", "getwindowname"], environment: environment)
      .finish().output
  }

  func place(_ title: String, at frame: Rect) async throws {
    let window = try await eventually("a window named \(title)", seconds: 2 * timeoutSeconds) {
      try await Program(
        "xdotool", ["search", "--onlyvisible", "--name", title], environment: environment
      ).finish().output.split(separator: "\n").last
    }
    let id = String(window)
    let numbers = [frame.x, frame.y, frame.width, frame.height].map { "\(Int($0))" }
    try await eventually("the window in its place") {
      try await xdotool(
        "windowsize", id, numbers[2], numbers[3], "windowmove", id, numbers[0], numbers[1],
        "windowactivate", id, "sleep", "0.3")
      return try await xdotool("getwindowgeometry", id).contains("\(numbers[2])x\(numbers[3])")
    }
  }

  func screenshot() throws -> Screenshot { try screen.screenshot() }
}

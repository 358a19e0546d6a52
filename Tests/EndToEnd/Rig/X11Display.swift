import DragDrop
import Foundation
import Posix
import TestSupport

/// Xvfb with Openbox, driven by xdotool.
@MainActor
final class X11Display: Display {
  let environment: [String: String]

  private let files: Scratch
  private let server: Program
  private var manager: Program?

  init(environment base: [String: String]) async throws {
    files = try Scratch()
    server = try Program(
      "Xvfb",
      [
        "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset", "-fbdir",
        "\(files.path)",
      ])
    let number = try await eventually("Xvfb") { [server] in
      try server.output().firstMatch(of: /(\d+)\n/)?.1
    }
    environment = ["DISPLAY": ":\(number)", "GDK_BACKEND": "x11"]
    manager = try Program(
      "openbox", ["--startup", "touch \(files["ready"])"],
      environment: base.merging(environment) { $1 })
    try await eventually("Openbox") { FileSystem.exists(files["ready"]) }
  }

  /// Killed outright, Xvfb would leave its lock and its socket behind.
  deinit {
    server.send(SIGTERM)
    for _ in 0..<500 where server.status == nil { usleep(10_000) }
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

  func screenshot() async throws -> Screenshot {
    let bytes = try FileSystem.contents(of: files["Xvfb_screen0"])
    return Screenshot(
      bytes: bytes, layout: (bytes.count - 4 * Screenshot.width * Screenshot.height, 4, 2))
  }
}

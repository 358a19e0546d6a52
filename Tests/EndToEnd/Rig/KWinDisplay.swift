import DragDrop
import Foundation
import Posix
import TestSupport

/// KWin, driven through its fake input protocol. Without a GPU its virtual output gives no
/// screenshots, so it is nested in Xvfb.
@MainActor
final class KWinDisplay: Compositor {
  private enum Request: UInt32 {
    case authenticate = 0
    case button = 2
    case touchDown = 4
    case touchMotion, touchUp
    case touchFrame = 8
    case motion, key
  }

  let environment: [String: String]

  private let compositor: Program
  private let screen: VirtualScreen
  private let bus: Bus
  private let connection: WaylandConnection

  init(environment base: [String: String]) async throws {
    screen = try await VirtualScreen()
    bus = try Bus(address: base["DBUS_SESSION_BUS_ADDRESS", default: ""])
    // A copy has no file capabilities, which a container may be unable to give.
    let program = screen.files["kwin_wayland"].description
    try await Program.succeed("cp", ["/usr/bin/kwin_wayland", program])
    let socket = "wayland-" + FileSystem.uniqueName()
    let own = [
      "KWIN_WAYLAND_NO_PERMISSION_CHECKS": "1", "KWIN_COMPOSE": "Q", "QT_FORCE_STDERR_LOGGING": "1",
    ]
    compositor = try Program(
      program,
      [
        "--x11-display", screen.name, "--width", "1400", "--height", "900", "--socket", socket,
        "--no-lockscreen",
      ], environment: base.filter { $0.key != "MALLOC_PERTURB_" }.merging(own) { $1 })
    let path = FilePath(base["XDG_RUNTIME_DIR", default: ""]).appending(socket)
    try await eventually("KWin") { FileSystem.exists(path) }
    environment = Backend.waylandEnvironment(socket: socket)
      .merging(base.filter { $0.key == "XDG_RUNTIME_DIR" }) { $1 }
      .merging(["XDG_CURRENT_DESKTOP": "KDE"]) { $1 }
    connection = try WaylandConnection(to: path, binding: "org_kde_kwin_fake_input", version: 4)
    try send(.authenticate, WaylandConnection.string("test") + WaylandConnection.string("input"))
  }

  func move(to point: Point) throws { try send(.motion, Self.fixed(point)) }

  func button(_ number: Int, isDown: Bool) throws {
    try send(.button, [number == 1 ? 0x110 : 0x111, isDown ? 1 : 0])
  }

  func key(code: UInt32, isDown: Bool) throws { try send(.key, [code, isDown ? 1 : 0]) }

  func touch(_ touch: Touch, finger: Int) throws {
    switch touch {
    case .down(let point): try send(.touchDown, [UInt32(finger)] + Self.fixed(point))
    case .move(let point): try send(.touchMotion, [UInt32(finger)] + Self.fixed(point))
    case .up: try send(.touchUp, [UInt32(finger)])
    }
    try send(.touchFrame, [])
  }

  func place(_ title: String, at frame: Rect) async throws {
    let mark = FileSystem.uniqueName()
    let script = try screen.files.write(
      "place.js",
      """
      for (const w of workspace.windowList().filter(w => /\(title)/.test(w.caption))) {
        const r = w.frameGeometry;
        if (r.x == \(frame.x) && r.y == \(frame.y) && r.width == \(frame.width)) console.warn('\(mark)');
        w.setMaximize(false, false);
        w.frameGeometry = {x: \(frame.x), y: \(frame.y), width: \(frame.width), height: \(frame.height)};
        workspace.activeWindow = w;
      }
      """.utf8)
    func scripting(_ method: String, _ arguments: String) throws {
      try bus.call("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting", method, arguments)
    }
    try await eventually("a window named \(title) in its place", seconds: 2 * timeoutSeconds) {
      try await Task.sleep(for: .milliseconds(200))
      try scripting("loadScript", "('\(script)', '\(mark)')")
      try scripting("start", "()")
      try await Task.sleep(for: .milliseconds(300))
      try scripting("unloadScript", "('\(mark)',)")
      return try compositor.errors().contains(mark)
    }
  }

  func screenshot() throws -> Screenshot { try screen.screenshot() }

  func setScale(_ scale: Int) async throws {
    try await Program.succeed(
      "kscreen-doctor", ["output.1.scale.\(scale)"], environment: environment)
  }

  private static func fixed(_ point: Point) -> [UInt32] {
    [UInt32(point.x * 256), UInt32(point.y * 256)]
  }

  private func send(_ request: Request, _ arguments: [UInt32]) throws {
    try connection.send(WaylandConnection.global, request.rawValue, arguments)
  }
}

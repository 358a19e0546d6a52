import DragDrop
import Foundation
import GLibBridge
import Posix
import TestSupport
import Testing

/// Headless GNOME Shell, driven through its remote desktop interface.
@MainActor
final class GnomeDisplay: Compositor {
  private static let remote = "org.gnome.Mutter.RemoteDesktop"
  private static let cast = "org.gnome.Mutter.ScreenCast"

  let environment: [String: String]

  private let files: Scratch
  private let bus: Bus
  private let programs: [Program]
  private var session = ""
  private var stream = ""

  init(environment base: [String: String]) async throws {
    files = try Scratch()
    bus = try Bus(address: base["DBUS_SESSION_BUS_ADDRESS", default: ""])
    try files.write(
      "glib-2.0/settings/keyfile",
      """
      [org/gnome/shell]
      welcome-dialog-last-shown-version='999'
      [org/gnome/desktop/interface]
      enable-hot-corners=false
      [org/gnome/desktop/notifications]
      show-banners=false
      [org/gnome/desktop/session]
      idle-delay=uint32 0
      """.utf8)
    let own = base.filter { !["G_DEBUG", "MALLOC_PERTURB_"].contains($0.key) }.merging([
      "GSETTINGS_BACKEND": "keyfile",
      "XDG_CONFIG_HOME": "\(files.path)", "PIPEWIRE_RUNTIME_DIR": "\(files.path)",
      "XDG_CURRENT_DESKTOP": "GNOME", "XDG_SESSION_TYPE": "wayland",
    ]) { $1 }
    // Absolute positions are given within a screen cast, which needs PipeWire.
    let pipeWire = try Program("pipewire", environment: own)
    try await eventually("PipeWire") { [files] in FileSystem.exists(files["pipewire-0"]) }
    let socket = "wayland-" + FileSystem.uniqueName()
    // Unsafe mode is the Shell's switch for developers, which allows scripts and screenshots.
    // The monitor is larger than the part that tests use, or it could not be scaled by 2.
    let shell = try Program(
      "gnome-shell",
      [
        "--headless", "--wayland", "--no-x11", "--unsafe-mode", "--virtual-monitor", "1600x1000",
        "--wayland-display", socket,
      ], environment: own)
    programs = [shell, pipeWire]
    environment = Backend.waylandEnvironment(socket: socket)
      .merging(["XDG_CURRENT_DESKTOP": "GNOME"]) { $1 }
    try await eventually("GNOME Shell") { try shell.errors().contains("GNOME Shell started") }
    try await connect()
    try evaluate(
      "Main.overview.hide(); Main.layoutManager.removeChrome(Main.layoutManager.panelBox)")
    try await eventually("the end of the overview") { try evaluate("!Main.overview.visible") }
  }

  func move(to point: Point) throws {
    try notify("PointerMotionAbsolute", "('\(stream)', \(point.x), \(point.y))")
  }

  func button(_ number: Int, isDown: Bool) throws {
    try notify("PointerButton", "(\(number == 1 ? 0x110 : 0x111), \(isDown))")
  }

  func key(code: UInt32, isDown: Bool) throws {
    try notify("KeyboardKeycode", "(uint32 \(code), \(isDown))")
  }

  func touch(_ touch: Touch, finger: Int) throws {
    func place(_ point: Point) -> String {
      "('\(stream)', uint32 \(finger), \(point.x), \(point.y))"
    }
    switch touch {
    case .down(let point): try notify("TouchDown", place(point))
    case .move(let point): try notify("TouchMotion", place(point))
    case .up: try notify("TouchUp", "(uint32 \(finger),)")
    }
  }

  func place(_ title: String, at frame: Rect) async throws {
    let script = """
      (w => {
        if (!w?.get_compositor_private().visible) return false;
        const r = w.get_frame_rect();
        w.unmaximize(3);
        w.move_resize_frame(true, \(frame.x), \(frame.y), \(frame.width), \(frame.height));
        w.activate(global.get_current_time());
        return r.x == \(frame.x) && r.y == \(frame.y) && r.width == \(frame.width);
      })(global.get_window_actors().map(a => a.meta_window).find(w => /\(title)/.test(w.title)))
      """
    try await eventually("a window named \(title) in its place", seconds: 2 * timeoutSeconds) {
      try await Task.sleep(for: .milliseconds(400))
      return try evaluate(script)
    }
  }

  func screenshot() async throws -> Screenshot {
    let name = "org.gnome.Shell.Screenshot"
    try bus.call(
      name, "/org/gnome/Shell/Screenshot", name, "Screenshot", "(false, false, '\(files["s.png"])')"
    )
    try await Program.succeed(
      "vips", ["crop", "\(files["s.png"])", "\(files["s.ppm"])", "0", "0", "1400", "900"])
    return Screenshot(ppm: try FileSystem.contents(of: files["s.ppm"]))
  }

  func setScale(_ scale: Int) async throws {
    let name = "org.gnome.Mutter.DisplayConfig"
    let path = "/org/gnome/Mutter/DisplayConfig"
    let state = try bus.call(name, path, name, "GetCurrentState")
    let (_, serial, connector, mode) = try #require(
      state.firstMatch(of: /(\d+), \[\(\('([^']+)'.*?\[\('([^']+)'/)
    ).output
    try bus.call(Self.remote, session, Self.remote + ".Session", "Stop")
    try bus.call(
      name, path, name, "ApplyMonitorsConfig",
      """
      (uint32 \(serial), uint32 1, [(0, 0, \(scale).0, uint32 0, true,
      [('\(connector)', '\(mode)', @a{sv} {})])], @a{sv} {})
      """)
  }

  private func connect() async throws {
    func quoted(in reply: String) throws -> String {
      String(try #require(reply.firstMatch(of: /'([^']+)'/)).1)
    }
    session = try quoted(
      in: bus.call(Self.remote, "/org/gnome/Mutter/RemoteDesktop", Self.remote, "CreateSession"))
    let id = try quoted(
      in: bus.call(
        Self.remote, session, "org.freedesktop.DBus.Properties", "Get",
        "('\(Self.remote).Session', 'SessionId')"))
    let castSession = try quoted(
      in: bus.call(
        Self.cast, "/org/gnome/Mutter/ScreenCast", Self.cast, "CreateSession",
        "({'remote-desktop-session-id': <'\(id)'>},)"))
    stream = try quoted(
      in: bus.call(
        Self.cast, castSession, Self.cast + ".Session", "RecordMonitor", "('', @a{sv} {})"))
    try bus.call(Self.remote, session, Self.remote + ".Session", "Start")
    // Each device appears with its first event, which applications would miss.
    try move(to: Point(x: 200, y: 850))
    try await press("shift")
    try touch(.down(Point(x: 200, y: 850)), finger: 0)
    try touch(.up, finger: 0)
  }

  private func notify(_ event: String, _ arguments: String) throws {
    try bus.call(Self.remote, session, Self.remote + ".Session", "Notify" + event, arguments)
  }

  /// Whether the script's value is true.
  @discardableResult
  private func evaluate(_ script: String) throws -> Bool {
    let line = script.replacing("\n", with: " ")
    return try bus.call(
      "org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell", "Eval", "('\(line)',)")
      == "(true, 'true')"
  }

  /// Types into the overview's search, and opens the first result of a provider once it has this name.
  func openSearchResult(named name: String, for text: String) async throws {
    try evaluate(
      "Main.overview.show(); Main.overview.searchEntry.grab_key_focus(); Main.overview.searchEntry.text = \"\(text)\""
    )
    let result = "Main.overview.searchController._searchResults._defaultResult"
    try await eventually("the result \(name)") {
      try evaluate("\(result)?.metaInfo.name == \"\(name)\"")
    }
    try await Task.sleep(for: .seconds(1))
    _ = try await screenshot().save(as: "shell-search")
    try await press("Return")
  }

}

import DragDrop
import Foundation
import Posix
import TestSupport

/// Headless sway. Only a virtual pointer can start a drag there, so this speaks that protocol.
@MainActor
final class WaylandDisplay: Display {
  private static let pointer = WaylandConnection.global + 1

  let environment: [String: String]

  private let files: Scratch
  private let programs: [Program]
  private let connection: WaylandConnection
  private let controlSocket: String

  init(environment base: [String: String]) async throws {
    files = try Scratch()
    let configuration = try files.write(
      "config",
      "output * resolution 1400x900\ndefault_floating_border none\nxwayland disable\nfor_window [title=\".*\"] floating enable\n"
        .utf8)
    // sway refuses to run as root.
    let nobody =
      getuid() == 0 ? ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] : ["env"]
    for path in [files.path, configuration] { chmod(path.description, 0o777) }
    controlSocket = files["control"].description
    let own = [
      "XDG_RUNTIME_DIR": files.path.description, "WLR_BACKENDS": "headless",
      "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1",
      "SWAYSOCK": controlSocket,
    ]
    let sway = try Program(
      nobody[0], nobody.dropFirst() + ["sway", "-c", "\(configuration)"],
      environment: base.merging(own) { $1 }.filter { $0.key != "LD_LIBRARY_PATH" })
    let path = files["wayland-1"]
    try await eventually("sway") { [controlSocket] in
      FileSystem.exists(path) && FileSystem.exists(FilePath(controlSocket))
    }
    environment = Backend.waylandEnvironment(socket: path.description)
      .merging(base.filter { $0.key == "XDG_RUNTIME_DIR" }) { $1 }
    // A headless seat has no keyboard unless one stays connected.
    programs = [try Program("wtype", ["-s", "3600000"], environment: environment), sway]
    connection = try WaylandConnection(
      to: path, binding: "zwlr_virtual_pointer_manager_v1", version: 1)
    try connection.send(WaylandConnection.global, 0, [0, Self.pointer])
  }

  func move(to point: Point) throws {
    try sendEvent(1, [UInt32(point.x), UInt32(point.y), 1400, 900])
  }
  func button(_ number: Int, isDown: Bool) throws {
    try sendEvent(2, [number == 1 ? 0x110 : 0x111, isDown ? 1 : 0])
  }

  func press(_ keys: String) async throws {
    let parts = keys.split(separator: "+").map(String.init)
    let held = parts.dropLast()
    try await Program.succeed(
      "wtype",
      ["-s", "200"] + held.flatMap { ["-M", $0] } + ["-k", parts[parts.count - 1]]
        + held.flatMap { ["-m", $0] }, environment: environment)
  }

  func place(_ title: String, at frame: Rect) async throws {
    let commands = [
      "focus", "resize set \(Int(frame.width)) \(Int(frame.height))",
      "move absolute position \(Int(frame.x)) \(Int(frame.y))",
    ]
    for command in commands {
      try await eventually("a window named \(title)", seconds: 2 * timeoutSeconds) {
        try await Program("swaymsg", ["-s", controlSocket, "[title=\"\(title)\"] \(command)"])
          .finish().status == 0
      }
      try await Task.sleep(for: .milliseconds(400))
    }
  }

  func screenshot() async throws -> Screenshot {
    Screenshot(
      ppm: try await Program.succeed("grim", ["-t", "ppm", "-"], environment: environment).bytes)
  }

  private func sendEvent(_ opcode: UInt32, _ arguments: [UInt32]) throws {
    let time = UInt32(truncatingIfNeeded: DispatchTime.now().uptimeNanoseconds / 1_000_000)
    try connection.send(Self.pointer, opcode, [time] + arguments)
    try connection.send(Self.pointer, 4, [])
  }
}

import DragDrop
import Foundation
import Posix
import TestSupport

/// Headless sway. Only a virtual pointer can start a drag there, so this speaks that protocol.
@MainActor
final class WaylandDisplay: Display {
  private enum Object: UInt32 {
    case display = 1
    case registry, barrier, manager, pointer
  }

  let environment: [String: String]

  private let files: Scratch
  private let programs: [Program]
  private let socket: File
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
    environment = [
      "WAYLAND_DISPLAY": path.description, "GDK_BACKEND": "wayland", "QT_QPA_PLATFORM": "wayland",
      "MOZ_ENABLE_WAYLAND": "1",
      "XDG_SESSION_TYPE": "wayland", "XDG_RUNTIME_DIR": base["XDG_RUNTIME_DIR", default: ""],
    ]
    // A headless seat has no keyboard unless one stays connected.
    programs = [try Program("wtype", ["-s", "3600000"], environment: environment), sway]
    socket = try Self.connect(to: path)
    try createPointer()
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
    let bytes = try await Program.succeed("grim", ["-t", "ppm", "-"], environment: environment)
      .bytes
    return Screenshot(
      bytes: bytes, layout: (bytes.count - 3 * Screenshot.width * Screenshot.height, 3, 0))
  }

  private static func connect(to path: FilePath) throws -> File {
    let socket = File(
      descriptor: Glibc.socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0),
      name: "sway")
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.bytes) }
    try withUnsafeBytes(of: address) { raw in
      _ = try SystemError.check(.open, "sway") {
        Glibc.connect(
          socket.descriptor, raw.bindMemory(to: sockaddr.self).baseAddress, socklen_t(raw.count))
      }
    }
    return socket
  }

  private func createPointer() throws {
    let name = Array("zwlr_virtual_pointer_manager_v1\0".utf8)
    try send(.display, 1, [Object.registry.rawValue])
    try send(.display, 0, [Object.barrier.rawValue])
    while case let header = Self.words(try socket.read(upTo: 8)),
      header[0] != Object.barrier.rawValue
    {
      let body = try socket.read(upTo: Int(header[1] >> 16) - 8)
      guard body.contains(name) else { continue }
      try send(
        .registry, 0,
        [Self.words(body)[0], UInt32(name.count)] + Self.words(name) + [1, Object.manager.rawValue])
    }
    try send(.manager, 0, [0, Object.pointer.rawValue])
  }

  private func sendEvent(_ opcode: UInt32, _ arguments: [UInt32]) throws {
    try send(
      .pointer, opcode,
      [UInt32(truncatingIfNeeded: DispatchTime.now().uptimeNanoseconds / 1_000_000)] + arguments)
    try send(.pointer, 4, [])
  }

  private func send(_ object: Object, _ opcode: UInt32, _ arguments: [UInt32]) throws {
    let header = [object.rawValue, UInt32(8 + 4 * arguments.count) << 16 | opcode]
    try socket.write((header + arguments).withUnsafeBytes { Array($0) })
  }

  private static func words(_ bytes: [UInt8]) -> [UInt32] {
    bytes.withUnsafeBytes { Array($0.bindMemory(to: UInt32.self)) }
  }
}

import Foundation
import Posix

/// Speaks one of a compositor's protocols for fake input, on the bare wire.
struct WaylandConnection {
  /// The ID of the bound global. The IDs above it are free.
  static let global: UInt32 = 4

  private let socket: File

  init(to path: FilePath, binding interface: String, version: UInt32) throws {
    socket = File(
      descriptor: Glibc.socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0),
      name: "the compositor")
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.bytes) }
    try withUnsafeBytes(of: address) { [socket] raw in
      _ = try SystemError.check(.open, "the compositor") {
        Glibc.connect(
          socket.descriptor, raw.bindMemory(to: sockaddr.self).baseAddress, socklen_t(raw.count))
      }
    }
    let (display, registry, barrier): (UInt32, UInt32, UInt32) = (1, 2, 3)
    try send(display, 1, [registry])
    try send(display, 0, [barrier])
    while case let header = Self.words(try socket.read(upTo: 8)), header[0] != barrier {
      let body = try socket.read(upTo: Int(header[1] >> 16) - 8)
      guard body.contains(Array("\(interface)\0".utf8)) else { continue }
      try send(
        registry, 0, [Self.words(body)[0]] + Self.string(interface) + [version, Self.global])
    }
  }

  static func string(_ text: String) -> [UInt32] {
    let padding = [UInt8](repeating: 0, count: 4 - text.utf8.count % 4)
    return [UInt32(text.utf8.count + 1)] + words(Array(text.utf8) + padding)
  }

  func send(_ object: UInt32, _ opcode: UInt32, _ arguments: [UInt32]) throws {
    let header = [object, UInt32(8 + 4 * arguments.count) << 16 | opcode]
    try socket.write((header + arguments).withUnsafeBytes { Array($0) })
  }

  private static func words(_ bytes: [UInt8]) -> [UInt32] {
    bytes.withUnsafeBytes { Array($0.bindMemory(to: UInt32.self)) }
  }
}

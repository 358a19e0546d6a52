import CDescriptorPassing
import FoundationEssentials
import Glibc
import Localization
import Posix

/// One end of the socket between Salon and a decoder process. It carries open files, and frames
/// that start with their length. Every call blocks.
package struct DecoderChannel: Sendable {
  private static let largestMessage: Int = 1 << 20

  package let socket: File

  package init(socket: File) {
    self.socket = socket
  }

  package func send(file: File) throws {
    try SystemError.check(.write, "salon-decoder") {
      salon_send_descriptor(socket.descriptor, file.descriptor)
    }
  }

  package func receiveFile() throws -> File {
    let descriptor: Int32 = try SystemError.check(.read, "salon-decoder") {
      salon_receive_descriptor(socket.descriptor)
    }
    return File(descriptor: descriptor, name: tr("the picture"))
  }

  package func send(message: some Encodable) throws {
    try send(frame: Array(JSONEncoder().encode(message)))
  }

  package func receive<Message: Decodable>(_ type: Message.Type) throws -> Message {
    try JSONDecoder().decode(type, from: Data(receiveFrame(limit: Self.largestMessage)))
  }

  package func send(frame: [UInt8]) throws {
    try withUnsafeBytes(of: frame.count, sendAll)
    try frame.withUnsafeBytes(sendAll)
  }

  /// The other side may have been taken over by a hostile file, so its length is checked.
  package func receiveFrame(limit: Int) throws -> [UInt8] {
    let length: Int = try receiveExactly(MemoryLayout<Int>.size).withUnsafeBytes {
      $0.loadUnaligned(as: Int.self)
    }
    guard (0...limit).contains(length) else {
      throw SystemError(.read, "salon-decoder", code: EMSGSIZE)
    }
    return try receiveExactly(length)
  }

  private func receiveExactly(_ count: Int) throws -> [UInt8] {
    let bytes: [UInt8] = try socket.read(upTo: count)
    guard bytes.count == count else { throw SystemError(.read, "salon-decoder", code: EPIPE) }
    return bytes
  }

  private func sendAll(_ bytes: UnsafeRawBufferPointer) throws {
    var rest: UnsafeRawBufferPointer = bytes
    while !rest.isEmpty {
      let sent: Int = try SystemError.check(.write, "salon-decoder") {
        Glibc.send(socket.descriptor, rest.baseAddress, rest.count, Int32(MSG_NOSIGNAL))
      }
      rest = UnsafeRawBufferPointer(rebasing: rest[sent...])
    }
  }
}

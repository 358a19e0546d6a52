import FoundationEssentials
import GLibBridge
import Localization
import Posix

/// One end of the socket between Salon and a decoder process. It carries open files, and frames
/// that start with their length. Every call blocks.
package struct DecoderChannel: Sendable {
  /// The other end announced a frame that is longer than the receiver allows.
  package struct OversizedFrame: Error {}

  private static let messageLimit: Int = 1 << 20
  /// A frame's length is big-endian.
  private static let lengthBytes: Int = 8

  private let connection: UnixConnection
  private let cancellable: Cancellable?

  /// Once `cancellable` is cancelled, a call that waits throws `CancellationError`.
  package init(_ connection: UnixConnection, cancellable: Cancellable? = nil) {
    self.connection = connection
    self.cancellable = cancellable
  }

  package func send(file: File) throws {
    try connection.send(file, cancellable: cancellable)
  }

  package func receiveFile() throws -> File {
    try connection.receiveFile(name: "salon-decoder")
  }

  package func send(message: some Encodable) throws {
    try send(frame: Array(JSONEncoder().encode(message)))
  }

  package func receive<Message: Decodable>(_ type: Message.Type) throws -> Message {
    try JSONDecoder().decode(type, from: Data(receiveFrame(limit: Self.messageLimit)))
  }

  package func send(frame: [UInt8]) throws {
    let length = (0..<Self.lengthBytes).reversed().map {
      UInt8(truncatingIfNeeded: frame.count >> (8 * $0))
    }
    try connection.send(length, cancellable: cancellable)
    if !frame.isEmpty { try connection.send(frame, cancellable: cancellable) }
  }

  /// A hostile file may have taken over the decoder, so a frame may be at most `limit` bytes long.
  package func receiveFrame(limit: Int) throws -> [UInt8] {
    let length = try connection.receive(exactly: Self.lengthBytes, cancellable: cancellable)
      .reduce(0) { $0 << 8 | Int($1) }
    guard (0...limit).contains(length) else { throw OversizedFrame() }
    return try connection.receive(exactly: length, cancellable: cancellable)
  }
}

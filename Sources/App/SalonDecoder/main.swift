import DecoderProtocol
import GLibBridge
import Glibc
import Localization
import Posix

// Serves the requests that arrive on standard input, a socket, until Salon closes it.

/// Salon kills a decoder that is too slow. This timeout ends one whose parent has died meanwhile.
let orphanTimeoutSeconds: Int = 300

do {
  // Salon starts decoders from Dispatch's threads, which block every signal.
  ProcessLimits.unblockSignals()
  Heap.keepFreedPages()
  // GIO inspects the socket with system calls that the sandbox forbids.
  let channel = DecoderChannel(try UnixConnection(descriptor: STDIN_FILENO))
  try Sandbox.enter()
  while true {
    let file = try channel.receiveFile()
    let request = try channel.receive(DecodeRequest.self)
    try ProcessLimits.ending(afterSeconds: orphanTimeoutSeconds) {
      do {
        let result = try Rendition(of: PictureFile(file), for: request)
        try channel.send(message: DecodeReply.decoded(result.facts, result.layout))
        try channel.send(frame: result.bytes)
      } catch let refusal as DecodeError {
        try channel.send(message: DecodeReply.refused(refusal))
      }
    }
  }
} catch UnixConnection.Failure.closed {
  _exit(0)
} catch {
  Console.warn(explain(error))
  _exit(1)
}

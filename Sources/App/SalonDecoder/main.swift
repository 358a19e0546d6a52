import DecoderProtocol
import Glibc
import Posix

// Serves the requests that arrive on standard input, a socket, until Salon closes it.

/// Salon ends a decoder that is too slow. This ends one whose Salon has gone meanwhile.
let orphanSeconds: UInt32 = 300

do {
  Heap.keepFreedPages()
  try Sandbox.enter(after: Image.startLibrary)
  let channel = DecoderChannel(
    socket: File(descriptor: STDIN_FILENO, name: "Salon"))
  while true {
    let file: File = try channel.receiveFile()
    let request: DecodeRequest = try channel.receive(DecodeRequest.self)
    alarm(orphanSeconds)
    do {
      let result = try Rendition(of: PictureFile(file), for: request)
      try channel.send(message: DecodeReply.decoded(result.facts, result.layout))
      try channel.send(frame: result.bytes)
    } catch let refusal as DecodeError {
      try channel.send(message: DecodeReply.refused(refusal))
    }
    alarm(0)
  }
} catch let error as SystemError where error.code == EPIPE {
  _exit(0)
} catch {
  Console.warn("decoder: \(error)")
  _exit(1)
}

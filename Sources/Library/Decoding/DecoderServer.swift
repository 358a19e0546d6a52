import CodecBridge
import DecoderProtocol
import GLibBridge
import GalleryModel
import Glibc
import Localization
import Posix
import SandboxBridge

/// A decoder process: it serves the requests that arrive on standard input, a socket, until Salon
/// closes it.
package enum DecoderServer {
  /// Every handler but the one for video. The first that claims a file gets it.
  package static var pictureHandlers: [any PictureHandler.Type] {
    [
      JPEGHandler.self, PNGHandler.self, AnimationHandler.self, AVIFHandler.self, HEIFHandler.self,
      JXLHandler.self, RawHandler.self, TIFFHandler.self, SVGHandler.self, BitmapHandler.self,
      PhotoshopHandler.self, PaintingHandler.self,
    ]
  }

  /// Salon kills a decoder that is too slow. This timeout ends one whose parent has died meanwhile.
  private static let orphanTimeoutSeconds: Int = 300

  package static func run(
    handlers: [any PictureHandler.Type], lettering: (any LetteringReader)? = nil
  ) -> Never {
    do {
      // Salon starts decoders from Dispatch's threads, which block every signal.
      ProcessLimits.unblockSignals()
      try HelperPriority.adopt()
      Heap.keepFreedPages()
      // GIO inspects the socket with system calls that the sandbox forbids.
      let channel = DecoderChannel(try UnixConnection(descriptor: STDIN_FILENO))
      try SystemCallFilter.confineProcess(toBytes: Limits.decoderBytes) {
        // There is a decoder for every core, and no operation is ever repeated.
        try Image.startLibrary(threads: 1, cachedOperations: 0)
      }
      while true { try answer(on: channel, handlers: handlers, lettering: lettering) }
    } catch UnixConnection.Failure.closed {
      _exit(0)
    } catch {
      Console.warn(explain(error))
      _exit(1)
    }
  }

  private static func answer(
    on channel: DecoderChannel, handlers: [any PictureHandler.Type],
    lettering: (any LetteringReader)?
  ) throws {
    let file = try channel.receiveFile()
    let order = try channel.receive(DecodeOrder.self)
    try ProcessLimits.ending(afterSeconds: orphanTimeoutSeconds) {
      do {
        guard let contents = try MappedFile(file) else { throw DecodeError.empty }
        let result = try Rendition(
          of: contents, for: order, handlers: handlers, lettering: lettering)
        try channel.send(message: DecodeReply.decoded(result.report))
        try channel.send(frame: result.bytes)
      } catch let refusal as DecodeError {
        try channel.send(message: DecodeReply.refused(refusal))
      }
    }
  }
}

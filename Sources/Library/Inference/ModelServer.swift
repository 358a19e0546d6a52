import BLASBridge
import DecoderProtocol
import GLibBridge
import GalleryModel
import Glibc
import Likeness
import Localization
import Posix
import SandboxBridge

/// The model's process: it serves the requests that arrive on standard input, a socket, until Salon
/// closes it. It is confined before it reads the model, which may be a stranger's file.
package enum ModelServer {
  package static func run() -> Never {
    do {
      ProcessLimits.unblockSignals()
      try Kernels.restartIfMisjudged()
      try HelperPriority.adopt()
      Heap.keepFreedPages()
      let channel = DecoderChannel(try UnixConnection(descriptor: STDIN_FILENO))
      try SystemCallFilter.confineProcess(toBytes: Limits.decoderBytes)
      let files = ModelFiles(in: Environment.path(ModelFiles.variable) ?? FilePath("."))
      let model = Result { try SigLIP(files) }
      while true {
        try channel.send(message: reply(on: channel, from: model))
      }
    } catch UnixConnection.Failure.closed {
      _exit(0)
    } catch {
      Console.warn(explain(error))
      _exit(1)
    }
  }

  private static func reply(on channel: DecoderChannel, from model: Result<SigLIP, any Error>)
    throws -> ModelReply
  {
    let request = try channel.receive(ModelRequest.self)
    let rgb = try channel.receiveFrame(limit: Miniature.byteCount)
    do {
      return switch request {
      case .picture: .encoded(try model.get().embedding(ofPicture: rgb))
      case .phrase(let phrase): .encoded(try model.get().embedding(ofPhrase: phrase))
      }
    } catch let error as ModelError {
      return .refused(error)
    } catch let error as SystemError {
      return .refused(.unreadable(error))
    }
  }
}

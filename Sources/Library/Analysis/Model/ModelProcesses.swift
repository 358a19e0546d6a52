import DecoderProtocol
import Imaging
import Posix
import Scheduling

/// The processes of `salon-model` that serve one purpose. They start on demand and end when they are idle.
struct ModelProcesses: Sendable {
  /// At the lowest priority, on a busy machine, a picture can take minutes.
  private static let timeoutSeconds: Int = 900

  private let executable: FilePath
  private let settings: [String: FilePath]
  private let idle: IdleHelpers

  init(of executable: FilePath, files: ModelFiles, isBackground: Bool, idleSeconds: Int) {
    self.executable = executable
    settings = HelperPriority.settings(isBackground: isBackground).merging([
      ModelFiles.variable: files.folder
    ]) { $1 }
    idle = IdleHelpers(lifetimeSeconds: idleSeconds)
  }

  /// Blocks.
  func ask(
    _ request: ModelRequest, pixels: [UInt8] = [], cancellation: Cancellation = Cancellation()
  ) throws -> Embedding {
    if let used = idle.take() {
      do {
        return try ask(used, request, pixels: pixels, cancellation: cancellation)
      } catch ModelError.stopped {
        // It may have been killed while it was idle, so a new one is tried.
      }
    }
    let new = try HelperProcess(
      executable: executable, settings: settings, timeoutSeconds: Self.timeoutSeconds)
    return try ask(new, request, pixels: pixels, cancellation: cancellation)
  }

  private func ask(
    _ process: HelperProcess, _ request: ModelRequest, pixels: [UInt8], cancellation: Cancellation
  ) throws -> Embedding {
    let reply: ModelReply
    do {
      reply = try process.converse(cancellation: cancellation) { channel in
        try channel.send(message: request)
        try channel.send(frame: pixels)
        return try channel.receive(ModelReply.self)
      }
    } catch is DecodeError {
      throw process.lackedLibraries() ? ModelError.missingLibraries : ModelError.stopped
    }
    switch reply {
    case .refused(let error): throw error
    case .encoded(let embedding):
      // A hostile model may have taken over its process.
      guard (1...VectorFile.greatestWidth).contains(embedding.vector.count),
        embedding.vector.allSatisfy({ abs($0) <= 1.001 })
      else { throw ModelError.stopped }
      idle.add(process)
      return embedding
    }
  }
}

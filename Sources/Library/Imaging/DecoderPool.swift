import DecoderProtocol
import Dispatch
import Localization
import Posix
import Scheduling

/// Decodes pictures in sandboxed processes, which start on demand and end when they are idle.
/// A codec that crashes, hangs or runs out of memory fails only the picture that it was reading.
package final class DecoderPool: Sendable {
  private let executable: FilePath
  private let width: Int
  private let timeoutSeconds: Int
  private let cancellationGrace: Duration
  private let warmUpQueue: DispatchQueue = DispatchQueue(label: "salon.decoders")
  let queue: BlockingQueue
  let idle: IdleDecoders

  /// - Parameters:
  ///   - width: How many pictures are decoded at once.
  ///   - cancellationGrace: How long a cancelled decode may go on before its decoder is killed.
  ///     Fast scrolling cancels many decodes that take less time than the 0.1 s of a new decoder.
  package init(
    executable: FilePath = Installation.decoder, width: Int = BlockingQueue.coreCount,
    timeoutSeconds: Int = 120, idleSeconds: Int = 5,
    cancellationGrace: Duration = .milliseconds(300)
  ) {
    self.executable = executable
    self.width = width
    self.timeoutSeconds = timeoutSeconds
    self.cancellationGrace = cancellationGrace
    queue = BlockingQueue(width: width)
    idle = IdleDecoders(lifetimeSeconds: idleSeconds)
  }

  /// Starts decoders ahead of need, unless some are running. It does not block.
  package func warmUp(count: Int = BlockingQueue.coreCount) {
    warmUpQueue.async { [self] in
      guard !idle.postponeExpiry() else { return }
      do {
        for _ in 0..<min(count, width) { idle.add(try startDecoder()) }
      } catch {
        Console.warn(explain(error))
      }
    }
  }

  /// Waiting requests start in order of priority. Cancelling the task throws `CancellationError`:
  /// at once if the request is still waiting, and otherwise within the grace period.
  package func decode(_ path: FilePath, _ request: DecodeRequest, priority: Priority) async throws
    -> Decoded
  {
    try await queue.run(priority: priority) { [self] cancellation in
      let file = try File(reading: path)
      if let used = idle.take() {
        do {
          return try decode(file, request, in: used, cancellation: cancellation)
        } catch DecodeError.crashed {
          // A used decoder may have been killed while idle, or corrupted by an earlier file, so
          // only the crash of a new one counts against this file.
        }
      }
      try cancellation.check()
      return try decode(file, request, in: startDecoder(), cancellation: cancellation)
    }
  }

  /// A picture's frames, scaled down to fit `width` × `height`, with at most `pixels` in all.
  package func frames(of path: FilePath, width: Int, height: Int, pixels: Int, priority: Priority)
    async throws -> Frames
  {
    let decoded = try await decode(
      path, .frames(width: width, height: height, pixels: pixels), priority: priority)
    guard let layout = decoded.layout, (1...width).contains(layout.width),
      (1...height).contains(layout.height),
      !layout.delays.isEmpty,
      decoded.bytes.count == 4 * layout.width * layout.height * layout.delays.count
    else { throw DecodeError.crashed }
    return Frames(
      width: layout.width, height: layout.height, delays: layout.delays, rgba: decoded.bytes)
  }

  private func startDecoder() throws -> DecoderProcess {
    try DecoderProcess(executable: executable, timeoutSeconds: timeoutSeconds)
  }

  /// A process that answers becomes idle. Any other is dropped, which kills it.
  private func decode(
    _ file: File, _ request: DecodeRequest, in process: DecoderProcess, cancellation: Cancellation
  ) throws -> Decoded {
    let answer = Result {
      try process.decode(file, request, cancellation: cancellation.delayed(by: cancellationGrace))
    }
    if case .success = answer { idle.add(process) }
    try cancellation.check()
    return try answer.get().get()
  }
}

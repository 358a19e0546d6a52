import DecoderProtocol
import Dispatch
import GalleryModel
import Localization
import Posix
import Scheduling

/// Decodes pictures in sandboxed processes, which start on demand and end when they are idle.
/// A codec that crashes, hangs or runs out of memory fails only the picture that it was reading.
package final class DecoderPool: Sendable {
  typealias Answer = (report: DecodeReport, bytes: [UInt8])

  /// The package that brings FFmpeg's libraries, whose own names change with each release.
  private static let videoPackage: String = "ffmpeg"
  /// Enough of a file to tell a video from a picture.
  private static let headLength: Int = 512

  private let executable: FilePath
  private let optionalPackage: String?
  private let isBackground: Bool
  private let width: Int
  private let timeoutSeconds: Int
  private let cancellationGrace: Duration
  private let warmUpQueue: DispatchQueue = DispatchQueue(label: "salon.decoders")
  let queue: BlockingQueue
  let idle: IdleHelpers
  private let idleForVideo: IdleHelpers

  /// - Parameters:
  ///   - executable: The decoder of pictures. The one for video lies beside it.
  ///   - optionalPackage: What to install if `executable` lacks a library.
  ///   - isBackground: Whether the decoders run at the lowest priority.
  ///   - width: How many pictures are decoded at once.
  ///   - cancellationGrace: How long a cancelled decode may go on before its decoder is killed.
  ///     Fast scrolling cancels many decodes that take less time than the 0.1 s of a new decoder.
  package init(
    executable: FilePath = Installation.decoder, needing optionalPackage: String? = nil,
    isBackground: Bool = false, width: Int = BlockingQueue.coreCount,
    timeoutSeconds: Int = 120, idleSeconds: Int = 5,
    cancellationGrace: Duration = .milliseconds(300)
  ) {
    self.executable = executable

    self.optionalPackage = optionalPackage
    self.isBackground = isBackground
    self.width = width
    self.timeoutSeconds = timeoutSeconds
    self.cancellationGrace = cancellationGrace
    queue = BlockingQueue(width: width)
    idle = IdleHelpers(lifetimeSeconds: idleSeconds)
    idleForVideo = IdleHelpers(lifetimeSeconds: idleSeconds)
  }

  /// Starts decoders ahead of need, unless some are running. It does not block.
  package func warmUp(count: Int = BlockingQueue.coreCount) {
    warmUpQueue.async { [self] in
      guard !idle.postponeExpiry() else { return }
      do {
        for _ in 0..<min(count, width) { idle.add(try start(executable)) }
      } catch {
        Console.warn(explain(error))
      }
    }
  }

  /// `image` gives the adjustments. Waiting requests start in order of priority. Cancelling the task
  /// throws `CancellationError`: at once if the request is still waiting, and otherwise within the
  /// grace period.
  package func decode(
    _ path: FilePath, _ request: DecodeRequest, as image: AdjustedImage? = nil,
    priority: Priority
  ) async throws -> Decoded {
    let answer = try await ask(
      path, DecodeOrder(request, as: image), priority: priority)
    return try Decoded(answer.report, bytes: answer.bytes)
  }

  /// A picture's frames, scaled down to fit `width` × `height`, with at most `pixels` in all.
  package func frames(
    _ choice: FrameChoice = .all, of path: FilePath, as image: AdjustedImage? = nil,
    width: Int, height: Int, pixels: Int,
    priority: Priority
  ) async throws -> Frames {
    let decoded = try await decode(
      path, .frames(choice, width: width, height: height, pixels: pixels), as: image,
      priority: priority)
    guard let layout = decoded.layout, (1...width).contains(layout.width),
      (1...height).contains(layout.height),
      !layout.delays.isEmpty, layout.delays.allSatisfy((1...Int(Int32.max)).contains),
      decoded.bytes.count == 4 * layout.width * layout.height * layout.delays.count
    else { throw DecodeError.crashed }
    return Frames(
      facts: decoded.facts, width: layout.width, height: layout.height, delays: layout.delays,
      rgba: decoded.bytes)
  }

  package func metadata(inSidecar path: FilePath, priority: Priority) async throws -> Metadata {
    try await ask(path, DecodeOrder(.sidecar), priority: priority).report
      .metadata.tidied
  }

  func ask(_ path: FilePath, _ order: DecodeOrder, priority: Priority) async throws
    -> Answer
  {
    try await queue.run(priority: priority) { [self] cancellation in
      let file = try File(reading: path)
      let format = try Self.format(of: file)
      let isVideo = format?.isVideo == true
      let waiting = isVideo ? idleForVideo : idle
      if let used = waiting.take() {
        do {
          return try ask(used, file, order, returningTo: waiting, cancellation: cancellation)
        } catch DecodeError.crashed {
          // A used decoder may have been killed while idle, or corrupted by an earlier file, so
          // only the crash of a new one counts against this file.
        }
      }
      try cancellation.check()
      let new = try start(isVideo ? executable.parent.appending("salon-video") : executable)
      do {
        return try ask(new, file, order, returningTo: waiting, cancellation: cancellation)
      } catch DecodeError.crashed {
        guard let format, let package = isVideo ? Self.videoPackage : optionalPackage,
          new.lackedLibraries()
        else { throw DecodeError.crashed }
        throw DecodeError.missingPackage(format, name: package)
      }
    }
  }

  /// A process that answers becomes idle. Any other is dropped, which kills it.
  private func ask(
    _ process: HelperProcess, _ file: File, _ order: DecodeOrder,
    returningTo waiting: IdleHelpers,
    cancellation: Cancellation
  ) throws -> Answer {
    let answer = Result {
      try process.converse(cancellation: cancellation.delayed(by: cancellationGrace)) {
        try Self.decode(file, order, on: $0)
      }
    }
    if case .success = answer { waiting.add(process) }
    try cancellation.check()
    return try answer.get().get()
  }

  /// A returned failure is the decoder's refusal of the file.
  private static func decode(_ file: File, _ order: DecodeOrder, on channel: DecoderChannel) throws
    -> Result<Answer, DecodeError>
  {
    try channel.send(file: file)
    try channel.send(message: order)
    switch try channel.receive(DecodeReply.self) {
    case .refused(let error): return .failure(error)
    case .decoded(let report):
      return .success((report, try channel.receiveFrame(limit: Limits.fileBytes)))
    }
  }

  private func start(_ program: FilePath) throws -> HelperProcess {
    try HelperProcess(
      executable: program, settings: HelperPriority.settings(isBackground: isBackground),
      timeoutSeconds: timeoutSeconds)
  }

  private static func format(of file: File) throws -> PictureFormat? {
    FileSignature(head: try file.read(upTo: headLength)).format
  }
}

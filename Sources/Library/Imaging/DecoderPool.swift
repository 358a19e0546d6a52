import DecoderProtocol
import Dispatch
import GalleryModel
import Posix
import Scheduling
import Synchronization

package struct Decoded: Sendable {
  package let facts: PictureFacts
  package let layout: FrameLayout?
  package let bytes: [UInt8]
}

/// Frames of one size, one after another.
package struct Frames: Sendable {
  package let width: Int
  package let height: Int
  /// In milliseconds, one for each frame.
  package let delays: [Int]
  package let rgba: [UInt8]
}

/// Decodes pictures in sandboxed processes, one for each core, which start on demand and end when
/// they are idle. A codec that crashes, hangs or runs out of memory costs one picture.
package final class DecoderPool: Sendable {
  private struct Idle {
    var processes: [DecoderProcess] = []
    var lastUse: DispatchTime = .now()
    var isWatched: Bool = false
  }

  private let executable: FilePath
  private let deadlineSeconds: Int
  private let idleSeconds: Int
  private let queue: BlockingQueue = BlockingQueue(width: BlockingQueue.coreCount)
  private let idle: Mutex<Idle> = Mutex(Idle())

  package init(
    executable: FilePath = Installation.decoder, deadlineSeconds: Int = 120, idleSeconds: Int = 5
  ) {
    self.executable = executable
    self.deadlineSeconds = deadlineSeconds
    self.idleSeconds = idleSeconds
  }

  /// Starts decoders that will soon be needed, since each takes a tenth of a second. It does not block.
  package func warmUp(count: Int = BlockingQueue.coreCount) {
    DispatchQueue(label: "salon.decoders").async { [self] in
      do {
        let missing: Int = idle.withLock { idle in
          idle.lastUse = .now()
          return idle.isWatched ? 0 : min(count, BlockingQueue.coreCount)
        }
        for _ in 0..<missing { keep(try DecoderProcess(executable: executable)) }
      } catch {
        Console.warn("\(error)")
      }
    }
  }

  /// Requests of a higher priority go first.
  package func decode(_ path: FilePath, _ request: DecodeRequest, priority: Priority) async throws
    -> Decoded
  {
    try await queue.run(priority: priority) { [self] _ in
      let file = try File(reading: path)
      if let used = idle.withLock({ $0.processes.popLast() }) {
        do {
          return try exchange(request, file: file, with: used)
        } catch DecodeError.crashed {
          // It may have been killed while idle, or been harmed by an earlier file.
        }
      }
      return try exchange(request, file: file, with: DecoderProcess(executable: executable))
    }
  }

  /// A picture's frames for showing, no larger than the bounds. The layout matches the bytes.
  package func frames(of path: FilePath, width: Int, height: Int, pixels: Int, priority: Priority)
    async throws -> Frames
  {
    let decoded: Decoded = try await decode(
      path, .frames(width: width, height: height, pixels: pixels), priority: priority)
    guard let layout = decoded.layout, (1...width).contains(layout.width),
      (1...height).contains(layout.height),
      !layout.delays.isEmpty,
      decoded.bytes.count == 4 * layout.width * layout.height * layout.delays.count
    else { throw DecodeError.crashed }
    return Frames(
      width: layout.width, height: layout.height, delays: layout.delays, rgba: decoded.bytes)
  }

  /// The processes that are waiting for work.
  var idleProcessIDs: [Int32] { idle.withLock { $0.processes.map(\.id) } }

  private func exchange(_ request: DecodeRequest, file: File, with process: DecoderProcess) throws
    -> Decoded
  {
    let result: Result<Decoded, DecodeError> = try process.exchange(
      request, file: file, seconds: deadlineSeconds)
    keep(process)
    return try result.get()
  }

  private func keep(_ process: DecoderProcess) {
    let wasWatched: Bool = idle.withLock { idle in
      idle.processes.append(process)
      idle.lastUse = .now()
      defer { idle.isWatched = true }
      return idle.isWatched
    }
    if !wasWatched { endWhenIdle() }
  }

  private func endWhenIdle() {
    let deadline: DispatchTime = idle.withLock { $0.lastUse + .seconds(idleSeconds) }
    DispatchQueue.global().asyncAfter(deadline: deadline) { [weak self, idleSeconds] in
      let ended: [DecoderProcess]? = self?.idle.withLock { idle in
        guard idle.lastUse + .seconds(idleSeconds) <= .now() else { return nil }
        defer { idle = Idle() }
        return idle.processes
      }
      if ended == nil { self?.endWhenIdle() }
    }
  }
}

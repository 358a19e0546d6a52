import GalleryStore
import Scheduling

/// Loads many plans, a few at a time. Local files and each server wait in a lane of their own, so
/// that a slow one holds up no other.
@MainActor
final class ImportLanes<Key: Hashable & Sendable> {
  enum Event {
    case progressed(Key, fraction: Double)
    /// Never sent for a job that was cancelled.
    case finished(Key, ImportPlan, Result<StagedPicture, any Error>)
    /// A job was cancelled too late to stop it, and has left this picture in the staging directory.
    case abandoned(StagedPicture)
    /// No job is running any more, not even a cancelled one.
    case drained
  }

  private struct Lane {
    /// The next is last. It may hold keys that have been cancelled or have started.
    var waiting: [Key] = []
    var runningCount: Int = 0
  }

  private static var serverLaneWidth: Int { 8 }
  /// Enough to keep every decoder busy while other files are being copied.
  private static var fileLaneWidth: Int { 2 * BlockingQueue.coreCount + 2 }

  private let loader: any PictureLoader
  private let handle: @MainActor (Event) -> Void
  /// The lane of each host, with nil for local files.
  private var lanes: [String?: Lane] = [:]
  private var waiting: [Key: ImportPlan] = [:]
  private var running: [Key: (task: Task<Void, Never>, plan: ImportPlan)] = [:]
  private var preferred: Set<Key> = []

  init(loader: any PictureLoader, handle: @escaping @MainActor (Event) -> Void) {
    self.loader = loader
    self.handle = handle
  }

  var isDrained: Bool { lanes.isEmpty }

  func isLoading(_ key: Key) -> Bool { waiting[key] != nil || running[key] != nil }

  func plan(of key: Key) -> ImportPlan? { waiting[key] ?? running[key]?.plan }

  /// The jobs go in their order, ahead of those that were already waiting.
  func start(_ jobs: [ImportJob<Key>]) {
    for job in jobs.reversed() where !isLoading(job.key) {
      waiting[job.key] = job.plan
      lanes[job.plan.host, default: Lane()].waiting.append(job.key)
    }
    for host in lanes.keys { advance(host) }
  }

  /// Lets these jobs go next, and gives their decoding the priority of what is on screen.
  func prefer(_ keys: [Key]) {
    for key in keys.reversed() {
      guard let plan = waiting[key], preferred.insert(key).inserted else { continue }
      lanes[plan.host]?.waiting.append(key)
    }
  }

  func cancel(_ key: Key) {
    waiting[key] = nil
    preferred.remove(key)
    running.removeValue(forKey: key)?.task.cancel()
  }

  func cancelAll() {
    waiting = [:]
    for key in running.keys { cancel(key) }
  }

  private func advance(_ host: String?) {
    let width = host == nil ? Self.fileLaneWidth : Self.serverLaneWidth
    while let count = lanes[host]?.runningCount, count < width,
      let key = lanes[host]?.waiting.popLast()
    {
      guard let plan = waiting.removeValue(forKey: key) else { continue }
      lanes[host]?.runningCount += 1
      running[key] = (launch(plan, as: key, in: host), plan)
    }
    if lanes[host]?.runningCount == 0 { lanes[host] = nil }
  }

  /// The task is detached, so that the main thread wakes once for each picture and not twice.
  private func launch(_ plan: ImportPlan, as key: Key, in host: String?) -> Task<Void, Never> {
    let priority: Priority = preferred.remove(key) == nil ? .batch : .visible
    return Task.detached { [loader] in
      let result: Result<StagedPicture, any Error>
      do {
        let staged = try await loader.load(plan, priority: priority) { fraction in
          Task { @MainActor in self.handle(.progressed(key, fraction: fraction)) }
        }
        result = .success(staged)
      } catch {
        result = .failure(error)
      }
      await self.end(key, plan, in: host, with: result)
    }
  }

  private func end(
    _ key: Key, _ plan: ImportPlan, in host: String?, with result: Result<StagedPicture, any Error>
  ) {
    if !Task.isCancelled {
      running[key] = nil
      handle(.finished(key, plan, result))
    } else if case .success(let staged) = result {
      handle(.abandoned(staged))
    }
    lanes[host]?.runningCount -= 1
    advance(host)
    if isDrained { handle(.drained) }
  }
}

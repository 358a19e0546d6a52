import GalleryStore
import Posix
import Scheduling

/// Loads many plans, a few at a time. Local files and each server wait in a lane of their own, so
/// that a slow one holds up no other.
@MainActor
package final class ImportRunner<ID: Hashable & Sendable> {
  package typealias Finished = (id: ID, plan: ImportPlan, result: Result<StagedPicture, any Error>)

  private struct Lane {
    /// The next is last. It may hold IDs that have been cancelled or have started.
    var waiting: [ID] = []
    var running: Int = 0
  }

  package var didProgress: @MainActor (ID, Double) -> Void = { _, _ in }
  /// Not called for a job that was cancelled.
  package var didFinish: @MainActor (ID, ImportPlan, Result<StagedPicture, any Error>) -> Void = {
    _, _, _ in
  }

  var load:
    @Sendable (ImportPlan, Priority, @escaping Importer.Progress) async throws ->
      StagedPicture
  private var lanes: [String?: Lane] = [:]
  private var waiting: [ID: ImportPlan] = [:]
  private var running: [ID: Task<Void, Never>] = [:]
  private var urgent: Set<ID> = []

  package init(importer: Importer) {
    load = { try await importer.load($0, priority: $1, progress: $2) }
  }

  package func isLoading(_ id: ID) -> Bool { waiting[id] != nil || running[id] != nil }

  /// The jobs go in their order, ahead of those that were already waiting.
  package func start(_ jobs: [(id: ID, plan: ImportPlan)]) {
    for job in jobs.reversed() where !isLoading(job.id) {
      waiting[job.id] = job.plan
      lanes[job.plan.host, default: Lane()].waiting.append(job.id)
    }
    for host in lanes.keys { advance(host) }
  }

  /// Runs jobs to their end. Each group holds those that finished while the last was being handled.
  package func results(of jobs: [(id: ID, plan: ImportPlan)]) -> AsyncStream<[Finished]> {
    var (finished, left): ([Finished], Int) = ([], jobs.count)
    var waiter: CheckedContinuation<Void, Never>?
    didFinish = { id, plan, result in
      finished.append((id, plan, result))
      waiter.take()?.resume()
    }
    start(jobs)
    return AsyncStream { @MainActor [self] in
      guard left > 0 else { return withExtendedLifetime(self) { nil } }
      if finished.isEmpty { await withCheckedContinuation { waiter = $0 } }
      left -= finished.count
      defer { finished = [] }
      return finished
    }
  }

  /// Lets jobs whose cells are on screen go next.
  package func prefer(_ ids: [ID]) {
    for id in ids.reversed() {
      guard let plan = waiting[id], urgent.insert(id).inserted else { continue }
      lanes[plan.host]?.waiting.append(id)
    }
  }

  package func cancel(_ id: ID) {
    waiting[id] = nil
    urgent.remove(id)
    running.removeValue(forKey: id)?.cancel()
  }

  private func advance(_ host: String?) {
    let width: Int = host == nil ? 2 * BlockingQueue.coreCount + 2 : 8
    while lanes[host]?.running ?? width < width, let id = lanes[host]?.waiting.popLast() {
      guard let plan = waiting.removeValue(forKey: id) else { continue }
      lanes[host]?.running += 1
      // Detached, so that the main thread wakes once for each picture and not twice.
      running[id] = Task.detached {
        [load, priority = urgent.remove(id) == nil ? Priority.batch : .visible] in
        let result: Result<StagedPicture, any Error>
        do {
          result = .success(
            try await load(plan, priority) { fraction in
              Task { @MainActor in self.didProgress(id, fraction) }
            })
        } catch {
          result = .failure(error)
        }
        await self.end(id, plan, in: host, with: result)
      }
    }
    if lanes[host]?.running == 0 { lanes[host] = nil }
  }

  private func end(
    _ id: ID, _ plan: ImportPlan, in host: String?, with result: Result<StagedPicture, any Error>
  ) {
    if !Task.isCancelled {
      running[id] = nil
      didFinish(id, plan, result)
    } else if case .success(let staged) = result {
      FileSystem.removeOrWarn(staged.file)
    }
    lanes[host]?.running -= 1
    advance(host)
  }
}

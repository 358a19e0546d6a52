import GLibBridge
import Localization
import Posix
import Scheduling

/// Hands files to sandboxed applications, which cannot read Salon's cache, through the document portal.
@MainActor
package final class PortalTransfers {
  /// A receiver may use its key some time after the drop, so the latest few stay good.
  private static let mostOpen: Int = 8

  /// Whether the portal is running, as it is once any sandboxed application has started. A key must
  /// not be offered without it, because receivers prefer the key to the paths.
  package var isAvailable: Bool = false

  private var keys: [String] = []

  package init() {}

  func key(for files: [FilePath]) async throws -> String {
    let key = try await BlockingQueue.files.run(priority: .visible) {
      try DocumentPortal(cancellation: $0).startTransfer(of: files)
    }
    keys.append(key)
    if keys.count > Self.mostOpen { stop(keys.removeFirst()) }
    return key
  }

  private func stop(_ key: String) {
    Task {
      do {
        try await BlockingQueue.files.run {
          try DocumentPortal(cancellation: $0).stopTransfer(key: key)
        }
      } catch {
        Console.warn(tr("An old transfer through the portal was not stopped."), because: error)
      }
    }
  }
}

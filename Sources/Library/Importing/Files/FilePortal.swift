import GLibBridge
import Posix
import Scheduling

/// Gets the files of a drop or a paste from a sandboxed application.
package enum FilePortal {
  @Sendable
  package static func files(forKey key: String) async throws -> [FilePath] {
    try await BlockingQueue.files.run(priority: .visible) {
      try DocumentPortal(cancellation: $0).retrieveFiles(key: key)
    }
  }
}

import GLibBridge
import Posix
import Scheduling

/// Gets the files of a drop or a paste from a sandboxed application.
package enum FilePortal {
  private static let timeoutSeconds: Int = 5

  @Sendable
  package static func files(forKey key: String) async throws -> [FilePath] {
    try await BlockingQueue.files.run(priority: .visible) {
      try FileTransferPortal.retrieveFiles(
        key: key, timeoutSeconds: timeoutSeconds, cancellation: $0)
    }
  }
}

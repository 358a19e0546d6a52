import Dispatch
import Glibc

/// Calls back on the main actor whenever a file in a directory is closed after writing.
@MainActor
package final class FileWatcher {
  private let source: any DispatchSourceRead

  package init(directory: FilePath, changed: @escaping @MainActor () -> Void) throws {
    let descriptor: Int32 = try SystemError.check(.watch, directory) {
      inotify_init1(Int32(IN_CLOEXEC))
    }
    let events = File(descriptor: descriptor, name: directory.description)
    try SystemError.check(.watch, directory) {
      directory.withCString { inotify_add_watch(descriptor, $0, UInt32(IN_CLOSE_WRITE)) }
    }
    source = DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: .main)
    source.setEventHandler {
      do {
        _ = try withUnsafeTemporaryAllocation(byteCount: 8192, alignment: 8, events.read(into:))
      } catch {
        Console.warn("\(error)")
      }
      MainActor.assumeIsolated(changed)
    }
    source.resume()
  }

  isolated deinit {
    source.cancel()
  }
}

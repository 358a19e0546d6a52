import GLibBridge
import Posix

/// Backs a large database up in a process of its own, which goes on after the window or the command has ended.
///
/// It only reads the database and its log, so that a closed library can be copied meanwhile.
///
/// A marker file in `backups` is locked while the helper runs, and removed when it succeeds. Nobody hears a helper's
/// errors, so after one has left its marker the next backup is made in the ordinary way, which reports them.
package struct BackupHelper: Sendable {
  /// It tells the program `salon` that it is the helper, and of which library.
  private static let variable: String = "SALON_BACKUP_HELPER"

  let location: LibraryLocation
  var program: FilePath = Installation.program

  var marker: FilePath { location.backups.appending(".helper") }

  /// Does the helper's work if this process is one, and then returns its exit status.
  package static func runIfAsked() -> Int32? {
    guard let root = Environment.path(variable) else { return nil }
    do {
      try BackupHelper(location: LibraryLocation(directory: root)).run()
      return 0
    } catch {
      return 1
    }
  }

  /// Whether a helper is at work. The call blocks.
  func isRunning() throws -> Bool {
    do {
      return try !File(reading: marker).lock(isExclusive: true)
    } catch is SystemError where !FileSystem.exists(marker) {
      return false
    }
  }

  /// Starts a helper, which waits for any that is at work. False if the last one failed. The call blocks.
  func start() throws -> Bool {
    guard try isRunning() || !FileSystem.exists(marker) else { return false }
    try location.makeDirectory(location.backups)
    // The helper inherits the lock, so there is no moment in which it seems to have failed.
    let lock = try File(updating: marker)
    _ = try lock.lock(isExclusive: false, waits: true)
    var environment = [Self.variable: location.root]
    for name in ["TZ", "LD_LIBRARY_PATH"] { environment[name] = Environment.path(name) }
    _ = try Subprocess(
      executable: program, environment: environment, input: lock, showsErrors: false)
    return true
  }

  private func run() throws {
    ProcessLimits.unblockSignals()
    ProcessLimits.detach()
    try ProcessLimits.yieldToOthers()
    try Backups(location: location).make()
    // Standard input is the marker. If a second helper holds it too, that one has yet to succeed.
    let lock = File(descriptor: 0, name: marker.description)
    if try lock.lock(isExclusive: true) { try FileSystem.remove(marker) }
  }
}

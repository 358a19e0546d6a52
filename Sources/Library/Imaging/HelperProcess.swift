import DecoderProtocol
import GLibBridge
import GalleryModel
import Posix
import Scheduling

/// A running decoder or model, which serves one request at a time. It is killed with the last reference.
package final class HelperProcess: Sendable {
  /// The only variables that a helper inherits, since the user's environment may hold secrets.
  private static let inheritedVariables: [String] = [
    "HOME", "LD_LIBRARY_PATH", "XDG_CACHE_HOME", "XDG_DATA_DIRS", "FONTCONFIG_PATH",
    "LIBHEIF_PLUGIN_PATH", "TESSDATA_PREFIX", Lettering.languagesVariable, "OPENBLAS_CORETYPE",
  ]

  /// Variables that keep the codecs in memory, since the sandbox allows no temporary files, and on
  /// one thread, since there is a decoder for every core. A `VIPSHOME` that does not exist keeps
  /// libvips from loading its modules, which Salon does not use and which double its start.
  private static let codecSettings: [String: String] = [
    "VIPS_DISC_THRESHOLD": "16g", "OMP_NUM_THREADS": "1", "OMP_THREAD_LIMIT": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "VIPSHOME": "/nonexistent",
  ]
  /// The exit status of a program whose shared libraries cannot be loaded.
  private static let unloadableStatus: Int32 = 127

  private let process: Subprocess
  private let connection: UnixConnection
  private let timeoutSeconds: Int

  /// `settings` are further variables of its environment.
  package init(executable: FilePath, settings: [String: FilePath], timeoutSeconds: Int) throws {
    var environment = Self.codecSettings.mapValues { FilePath($0) }.merging(settings) { $1 }
    for name in Self.inheritedVariables { environment[name] = Environment.path(name) }
    let ends = try UnixConnection.pair(name: executable.description)
    connection = ends.own
    connection.setTimeout(seconds: timeoutSeconds)
    self.timeoutSeconds = timeoutSeconds
    // Codecs print many harmless warnings. Their errors come back in the reply.
    process = try Subprocess(
      executable: executable, environment: environment, input: ends.other,
      showsErrors: Environment.path("SALON_DEBUG") != nil)
  }

  deinit {
    process.kill()
  }

  var id: Int32? { process.id }

  /// Blocks, and ends the process. Whether it had failed to start for want of a library.
  package func lackedLibraries() -> Bool {
    process.kill()
    return process.waitForExitStatus() == Self.unloadableStatus
  }

  /// Blocks while `exchange` sends a request and receives the reply. After a failure, which is a
  /// `DecodeError` or a cancellation, the process cannot be used again.
  package func converse<Value>(
    cancellation: Cancellation, _ exchange: (DecoderChannel) throws -> Value
  ) throws -> Value {
    do {
      return try exchange(DecoderChannel(connection, cancellable: Cancellable(cancellation)))
    } catch is CancellationError {
      throw CancellationError()
    } catch UnixConnection.Failure.timedOut {
      throw DecodeError.timedOut(seconds: timeoutSeconds)
    } catch {
      throw DecodeError.crashed
    }
  }
}

import DecoderProtocol
import GLibBridge
import GalleryModel
import Posix
import Scheduling

/// A running decoder, which serves one request at a time. It is killed with the last reference.
final class DecoderProcess: Sendable {
  /// The only variables that a decoder inherits, since the user's environment may hold secrets.
  private static let inheritedVariables: [String] = [
    "HOME", "LD_LIBRARY_PATH", "XDG_CACHE_HOME", "XDG_DATA_DIRS", "FONTCONFIG_PATH",
  ]
  /// Variables that keep the codecs in memory, since the sandbox allows no temporary files, and on
  /// one thread, since there is a decoder for every core.
  private static let codecSettings: [String: String] = [
    "VIPS_DISC_THRESHOLD": "16g", "OMP_NUM_THREADS": "1", "VIPS_NOVECTOR": "1",
    "MAGICK_AREA_LIMIT": "500MP",
  ]

  private let process: Subprocess
  private let connection: UnixConnection
  private let timeoutSeconds: Int

  init(executable: FilePath, timeoutSeconds: Int) throws {
    var environment = Self.codecSettings.mapValues { FilePath($0) }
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

  /// Blocks until the reply has come. A returned failure is the decoder's refusal of the file.
  /// After a thrown one, the process cannot be used again.
  func decode(_ file: File, _ request: DecodeRequest, cancellation: Cancellation) throws -> Result<
    Decoded, DecodeError
  > {
    let channel = DecoderChannel(connection, cancellable: Cancellable(cancellation))
    do {
      try channel.send(file: file)
      try channel.send(message: request)
      switch try channel.receive(DecodeReply.self) {
      case .refused(let error):
        return .failure(error)
      case .decoded(let facts, let layout):
        guard facts.width > 0, facts.height > 0 else { throw DecodeError.crashed }
        let bytes = try channel.receiveFrame(limit: Limits.fileBytes)
        return .success(Decoded(facts: facts, layout: layout, bytes: bytes))
      }
    } catch is CancellationError {
      throw CancellationError()
    } catch UnixConnection.Failure.timedOut {
      throw DecodeError.timedOut(seconds: timeoutSeconds)
    } catch {
      throw DecodeError.crashed
    }
  }
}

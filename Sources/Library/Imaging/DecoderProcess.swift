import DecoderProtocol
import GalleryModel
import Glibc
import Localization
import Posix

/// A running decoder, which is ended with the last reference. It serves one request at a time.
final class DecoderProcess: Sendable {
  /// It needs no more, and should not learn the user's secrets.
  private static let inheritedVariables: [String] = [
    "HOME", "LD_LIBRARY_PATH", "XDG_CACHE_HOME", "XDG_DATA_DIRS", "FONTCONFIG_PATH",
  ]
  /// The sandbox allows no temporary files, and there is a process for every core.
  private static let ownVariables: [String] = [
    "VIPS_DISC_THRESHOLD=16g", "OMP_NUM_THREADS=1", "VIPS_NOVECTOR=1", "MAGICK_AREA_LIMIT=500MP",
  ]

  let id: pid_t
  private let channel: DecoderChannel

  init(executable: FilePath) throws {
    var ends: [Int32] = [0, 0]
    try SystemError.check(.start, executable) {
      socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    }
    channel = DecoderChannel(socket: File(descriptor: ends[0], name: tr("the decoder")))
    defer { close(ends[1]) }
    id = try Self.spawn(executable, input: ends[1])
  }

  deinit {
    kill(id, SIGKILL)
    while waitpid(id, nil, 0) < 0, errno == EINTR {}
  }

  /// Blocks. After it throws, the process is of no more use.
  func exchange(_ request: DecodeRequest, file: File, seconds: Int) throws -> Result<
    Decoded, DecodeError
  > {
    var deadline: timeval = timeval(tv_sec: seconds, tv_usec: 0)
    try SystemError.check(.configure, "salon-decoder") {
      setsockopt(
        channel.socket.descriptor, SOL_SOCKET, SO_RCVTIMEO, &deadline,
        socklen_t(MemoryLayout<timeval>.size))
    }
    do {
      try channel.send(file: file)
      try channel.send(message: request)
      switch try channel.receive(DecodeReply.self) {
      case .refused(let error):
        return .failure(error)
      case .decoded(let facts, let layout):
        guard facts.width > 0, facts.height > 0 else { throw DecodeError.crashed }
        return .success(
          Decoded(
            facts: facts, layout: layout, bytes: try channel.receiveFrame(limit: Limits.fileBytes)))
      }
    } catch let error as SystemError where error.code == EAGAIN {
      throw DecodeError.timedOut(seconds: seconds)
    } catch {
      throw DecodeError.crashed
    }
  }

  private static func spawn(_ executable: FilePath, input: Int32) throws -> pid_t {
    var actions: posix_spawn_file_actions_t = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)
    // Codecs chatter, and what matters comes back in the reply.
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0)
    if Environment.path("SALON_DEBUG") == nil {
      posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO)
    }

    // Dispatch's threads block every signal, and a child would inherit that.
    var attributes: posix_spawnattr_t = posix_spawnattr_t()
    var noSignals: sigset_t = sigset_t()
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))

    let variables: [String] =
      ownVariables
      + inheritedVariables.compactMap { name in Environment.path(name).map { "\(name)=\($0)" } }
    let arguments: [UnsafeMutablePointer<CChar>?] = [executable.withCString { strdup($0) }, nil]
    let environment: [UnsafeMutablePointer<CChar>?] = variables.map { strdup($0) } + [nil]
    defer { for text in arguments + environment { free(text) } }
    var id: pid_t = 0
    let status: Int32 = executable.withCString {
      posix_spawn(&id, $0, &actions, &attributes, arguments, environment)
    }
    guard status == 0 else {
      throw SystemError(.start, executable, code: status)
    }
    return id
  }
}

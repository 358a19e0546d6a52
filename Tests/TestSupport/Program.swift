import Foundation
import Posix
import Synchronization

/// A child process in a group of its own. The group is ended with the last reference.
package final class Program: Sendable {
  package struct Outcome: Sendable {
    package let status: Int32
    package let bytes: [UInt8]
    package let errors: String

    package var output: String { String(decoding: bytes, as: UTF8.self) }
  }

  package struct Failed: Error, CustomStringConvertible {
    package let description: String
  }

  package let id: pid_t
  private let files: Scratch
  private let result = Mutex<Int32?>(nil)

  /// `environment` replaces the test's own.
  package init(
    _ name: String, _ arguments: [String] = [], environment: [String: String]? = nil,
    input: [UInt8] = []
  ) throws {
    files = try Scratch()
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_addopen(
      &actions, 0, try files.write("in", input).description, O_RDONLY, 0)
    posix_spawn_file_actions_addopen(
      &actions, 1, files["out"].description, O_WRONLY | O_CREAT, 0o644)
    posix_spawn_file_actions_addopen(
      &actions, 2, files["err"].description, O_WRONLY | O_CREAT, 0o644)
    var attributes = posix_spawnattr_t()
    var noSignals = sigset_t()
    posix_spawnattr_init(&attributes)
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP))
    let words = ([name] + arguments).map { strdup($0) } + [nil]
    let variables =
      (environment ?? ProcessInfo.processInfo.environment).map { strdup("\($0)=\($1)") } + [nil]
    defer { for text in words + variables { free(text) } }
    var child: pid_t = 0
    let status = posix_spawnp(&child, name, &actions, &attributes, words, variables)
    guard status == 0 else { throw SystemError(.start, name, code: status) }
    id = child
  }

  deinit {
    guard status == nil else { return }
    kill(-id, SIGKILL)
    waitpid(id, nil, 0)
  }

  /// Nil while it runs, and 128 more than the signal if one ended it.
  package var status: Int32? {
    result.withLock { result in
      var raw: Int32 = 0
      if result == nil, waitpid(id, &raw, WNOHANG) == id {
        result = raw & 0x7F == 0 ? raw >> 8 & 0xFF : 128 + raw & 0x7F
      }
      return result
    }
  }

  package func output() throws -> String {
    String(decoding: try FileSystem.contents(of: files["out"]), as: UTF8.self)
  }
  package func errors() throws -> String {
    String(decoding: try FileSystem.contents(of: files["err"]), as: UTF8.self)
  }

  package func send(_ signal: Int32) {
    if status == nil { kill(id, signal) }
  }

  @discardableResult
  package func finish() async throws -> Outcome {
    let status = try await eventually("the end of process \(id)", seconds: 120) { self.status }
    return Outcome(
      status: status, bytes: try FileSystem.contents(of: files["out"]), errors: try errors())
  }

  @discardableResult
  package static func succeed(
    _ name: String, _ arguments: [String], environment: [String: String]? = nil, input: [UInt8] = []
  )
    async throws -> Outcome
  {
    let outcome = try await Program(name, arguments, environment: environment, input: input)
      .finish()
    guard outcome.status == 0 else {
      throw Failed(description: "\(name) \(arguments): \(outcome.errors)")
    }
    return outcome
  }
}

import CGio
import Glibc
import Localization
import Posix

/// A child process. GLib's worker thread reaps it, so nobody needs to wait for it.
package struct Subprocess: Sendable {
  /// Nil if the process had ended before `init` returned.
  package let id: Int32?
  private let process: Ref

  /// Starts a program with `environment` as its only variables, and discards its standard output.
  /// The child inherits the calling thread's signal mask. Every failure is a `SystemError`.
  package init(
    executable: FilePath, environment: [String: FilePath], input: File, showsErrors: Bool
  ) throws {
    // GLib reports every failure of posix_spawn under one code, so the usual ones are found first.
    try SystemError.check(.start, executable) { executable.withCString { access($0, X_OK) } }
    let launcher = Ref(
      taking: g_subprocess_launcher_new(
        showsErrors ? SALON_SPAWN_WITHOUT_OUTPUT : SALON_SPAWN_SILENTLY))
    var noVariables: [UnsafeMutablePointer<CChar>?] = [nil]
    g_subprocess_launcher_set_environ(launcher.opaque, &noVariables)
    for (name, value) in environment {
      value.withCString { g_subprocess_launcher_setenv(launcher.opaque, name, $0, 1) }
    }
    let inputCopy = try SystemError.check(.start, executable) {
      fcntl(input.descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
    }
    g_subprocess_launcher_take_stdin_fd(launcher.opaque, inputCopy)
    do {
      let started = try GLibError.require { error in
        executable.withCString { g_subprocess_launcher_spawnv(launcher.opaque, [$0, nil], error) }
      }
      process = Ref(taking: started)
    } catch {
      // With the executable in place, the likely cause is a shortage of memory or processes.
      Console.warn(explain(error))
      throw SystemError(.start, executable, code: EAGAIN)
    }
    id = g_subprocess_get_identifier(process.opaque).flatMap { Int32(String(cString: $0)) }
  }

  /// Sends SIGKILL, unless the process has ended.
  package func kill() {
    g_subprocess_force_exit(process.opaque)
  }

  /// Blocks until the process has ended. Nil if a signal ended it.
  package func waitForExitStatus() -> Int32? {
    g_subprocess_wait(process.opaque, nil, nil)
    return g_subprocess_get_if_exited(process.opaque) != 0
      ? g_subprocess_get_exit_status(process.opaque) : nil
  }
}

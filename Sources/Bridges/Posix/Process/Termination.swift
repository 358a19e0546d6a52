import Dispatch
import Glibc

/// Catches Ctrl+C, a hang-up and a request to end, for as long as it is held, so that the process
/// can clean up before it goes.
@MainActor
package final class TerminationWatch {
  private var sources: [Int32: any DispatchSourceSignal] = [:]

  /// `handler` gets the signal's number.
  package init(_ handler: @escaping @MainActor (Int32) -> Void) {
    for number in [SIGTERM, SIGINT, SIGHUP] {
      let wasIgnored = Self.isIgnoring(signal(number, SIG_IGN))
      // `nohup` asks for a hang-up to change nothing.
      if number == SIGHUP, wasIgnored { continue }
      let source = DispatchSource.makeSignalSource(signal: number, queue: .main)
      source.setEventHandler { MainActor.assumeIsolated { handler(number) } }
      source.resume()
      sources[number] = source
    }
  }

  isolated deinit {
    for source in sources.values { source.cancel() }
  }

  /// Ends the process as the signal would have, so that a shell's loop stops too.
  package static func die(of number: Int32) -> Never {
    signal(number, SIG_DFL)
    var signals = sigset_t()
    sigaddset(&signals, number)
    pthread_sigmask(SIG_UNBLOCK, &signals, nil)
    raise(number)
    exit(128 + number)
  }

  private static func isIgnoring(_ handler: sig_t?) -> Bool {
    unsafeBitCast(handler, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self)
  }
}

import Dispatch
import Glibc

/// Catches Ctrl+C, a hang-up and a request to end, for as long as it is held, so that the process
/// can clean up before it goes.
@MainActor
package final class TerminationWatch {
  /// The sources last as long as the process. libdispatch installs its handler only for a signal's
  /// first source, so a second source would never be told of anything.
  private static var sources: [any DispatchSourceSignal] = []
  private static weak var latest: TerminationWatch?

  private let handler: @MainActor (Int32) -> Void

  /// `handler` gets the signal's number. It takes over from any earlier watch.
  package init(_ handler: @escaping @MainActor (Int32) -> Void) {
    self.handler = handler
    Self.latest = self
    if Self.sources.isEmpty {
      Self.sources = [SIGTERM, SIGINT, SIGHUP].compactMap(Self.makeSource)
    }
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

  private static func makeSource(for number: Int32) -> (any DispatchSourceSignal)? {
    // `nohup` asks for a hang-up to change nothing.
    if number == SIGHUP, isIgnored(number) { return nil }
    let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
    source.setEventHandler { @Sendable in
      Task { @MainActor in
        guard let latest else { die(of: number) }
        latest.handler(number)
      }
    }
    // Another thread installs the handler, and on a busy machine a signal that came sooner was lost.
    let registered = DispatchSemaphore(value: 0)
    source.setRegistrationHandler { @Sendable in registered.signal() }
    source.resume()
    registered.wait()
    return source
  }

  private static func isIgnored(_ number: Int32) -> Bool {
    var action = sigaction()
    sigaction(number, nil, &action)
    return unsafeBitCast(action.__sigaction_handler.sa_handler, to: Int.self)
      == unsafeBitCast(SIG_IGN, to: Int.self)
  }
}

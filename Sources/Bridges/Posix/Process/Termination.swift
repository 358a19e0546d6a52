import Dispatch
import Glibc

/// Calls `handler` on Ctrl+C and on a request to end, in place of dying, while the sources are kept.
package func watchTermination(_ handler: @escaping @MainActor () -> Void)
  -> [any DispatchSourceSignal]
{
  [SIGTERM, SIGINT].map { number in
    signal(number, SIG_IGN)
    let source: any DispatchSourceSignal = DispatchSource.makeSignalSource(
      signal: number, queue: .main)
    source.setEventHandler { MainActor.assumeIsolated(handler) }
    source.resume()
    return source
  }
}

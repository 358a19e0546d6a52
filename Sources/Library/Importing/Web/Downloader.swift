import Dispatch
import HTTPBridge
import Scheduling
import Synchronization

/// Fetches from the web, within bounds of time, redirects, retries and concurrency.
package final class Downloader: Sendable {
  package struct Settings: Sendable {
    package var connectionsPerHost: Int = 4
    package var connections: Int = 16
    package var redirects: Int = 10
    package var attempts: Int = 3
    /// The longest time without a byte arriving.
    package var idleSeconds: Int = 30
    /// The longest time for one attempt, with its redirects.
    package var totalSeconds: Int = 600
    /// Shorter than `idleSeconds`, since a guess delays a picture that is already in hand.
    package var guessIdleSeconds: Int = 8
    /// A download fails if the server's `Retry-After` is longer.
    package var longestRetrySeconds: Int = 60
    package var usesSystemProxy: Bool = true
    /// The pause before a retry, which tests replace.
    package var wait: @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }

    package init() {}
  }

  /// Reads a successful response, on a thread that may block. `url` is the one after redirects.
  typealias Read<Value> = @Sendable (HTTPResponse, _ url: WebURL) throws -> Value

  /// Asks `fetch` for another attempt. It throws `reason` if there is none left.
  struct Retryable: Error {
    let reason: DownloadError
    var afterSeconds: Int?
  }

  private let settings: Settings
  private let queue: BlockingQueue
  private let hosts: Mutex<[String: Limiter]> = Mutex([:])

  package init(settings: Settings = Settings()) {
    self.settings = settings
    queue = BlockingQueue(width: settings.connections)
  }

  /// `read` is called anew for each attempt. A guess gets only one.
  func fetch<Value: Sendable>(
    _ url: WebURL, referrer: WebURL?, isGuess: Bool, read: @escaping Read<Value>
  ) async throws -> Value {
    let visit = Visit(
      settings: settings, idleSeconds: isGuess ? settings.guessIdleSeconds : settings.idleSeconds,
      referrer: referrer)
    var attempt = 1
    while true {
      do {
        return try await limiter(for: url.host).run { [self] in
          try await queue.run { [self] cancellation in
            try withTotalTimeout(cancellation) {
              try visit.get(url, cancellation: cancellation, read: read)
            }
          }
        }
      } catch let error as Retryable {
        let seconds = error.afterSeconds ?? (1 << (attempt - 1))
        if seconds > settings.longestRetrySeconds, case .status(let code, let phrase) = error.reason
        {
          throw DownloadError.retryTooLate(code: code, phrase: phrase, seconds: seconds)
        }
        guard attempt < settings.attempts, !isGuess else { throw error.reason }
        try await settings.wait(.seconds(seconds))
        attempt += 1
      }
    }
  }

  private func limiter(for host: String) -> Limiter {
    hosts.withLock { hosts in
      let limiter = hosts[host] ?? Limiter(width: settings.connectionsPerHost)
      hosts[host] = limiter
      return limiter
    }
  }

  /// libsoup's own timeout is for each read, so a server that drips bytes would never meet it.
  private func withTotalTimeout<Value>(_ cancellation: Cancellation, _ work: () throws -> Value)
    throws -> Value
  {
    let deadline = DispatchTime.now() + .seconds(settings.totalSeconds)
    let timer = DispatchSource.makeTimerSource()
    timer.setEventHandler { cancellation.cancel() }
    timer.schedule(deadline: deadline)
    timer.resume()
    defer { timer.cancel() }
    do {
      return try work()
    } catch is CancellationError where DispatchTime.now() >= deadline {
      throw DownloadError.totalTimeout(seconds: settings.totalSeconds)
    }
  }
}

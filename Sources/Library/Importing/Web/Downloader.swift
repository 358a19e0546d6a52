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
    /// For a host that limits the rate. The pauses between them add up to over a minute.
    package var attemptsWhenLimited: Int = 8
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

    /// The pause that spaces out the requests to a host, which tests replace too.
    package var pause: @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }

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
  private let hosts: Mutex<[String: HostPace]> = Mutex([:])

  package init(settings: Settings = Settings()) {
    self.settings = settings
    queue = BlockingQueue(width: settings.connections)
  }

  /// `read` is called anew for each attempt. A guess gets another only if the server asks to slow down.
  func fetch<Value: Sendable>(
    _ url: WebURL, referrer: WebURL?, isGuess: Bool, read: @escaping Read<Value>
  ) async throws -> Value {
    let visit = Visit(
      settings: settings, idleSeconds: isGuess ? settings.guessIdleSeconds : settings.idleSeconds,
      referrer: referrer)
    let host = pace(of: url.host)
    var attempt = 1
    while true {
      do {
        return try await host.connections.run { [self] in
          try await get(url, with: visit, from: host, read: read)
        }
      } catch let error as Retryable {
        let isLimited =
          error.reason.asksToSlowDown && error.afterSeconds == nil && host.hasServedLately
        let seconds = error.afterSeconds ?? 1 << min(attempt - 1, 5)
        let isTooLong =
          seconds > (isGuess ? settings.guessIdleSeconds : settings.longestRetrySeconds)
        if isTooLong, error.afterSeconds != nil, case .status(let code, let phrase) = error.reason {
          throw DownloadError.retryTooLate(code: code, phrase: phrase, seconds: seconds)
        }
        guard attempt < (isLimited ? settings.attemptsWhenLimited : settings.attempts),
          !isGuess || (error.reason.asksToSlowDown && !isTooLong)
        else { throw error.reason }
        try await settings.wait(.seconds(seconds))
        attempt += 1
      }
    }
  }

  /// One attempt, when the host's pace allows it.
  private func get<Value: Sendable>(
    _ url: WebURL, with visit: Visit, from host: HostPace, read: @escaping Read<Value>
  ) async throws -> Value {
    let booked = ContinuousClock.now
    let delay = host.bookStart()
    if delay > .zero { try await settings.pause(delay) }
    do {
      let value = try await queue.run { [self] cancellation in
        try withTotalTimeout(cancellation) {
          try visit.get(url, cancellation: cancellation, read: read)
        }
      }
      host.noteSuccess()
      return value
    } catch let error as Retryable where error.reason.asksToSlowDown {
      host.noteRefusal(ofRequestFrom: booked)
      throw error
    }
  }

  private func pace(of host: String) -> HostPace {
    hosts.withLock { hosts in
      let pace = hosts[host] ?? HostPace(connections: settings.connectionsPerHost)
      hosts[host] = pace
      return pace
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

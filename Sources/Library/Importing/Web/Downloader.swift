import Dispatch
import Scheduling
import Synchronization

/// Fetches from the web with libsoup, within bounds of time, redirects, retries and concurrency.
package final class Downloader: Sendable {
  package struct Settings: Sendable {
    package var connectionsPerHost: Int = 4
    package var connections: Int = 16
    package var redirects: Int = 10
    package var attempts: Int = 3
    /// Without any byte arriving.
    package var idleSeconds: Int = 30
    /// For one attempt, with its redirects.
    package var totalSeconds: Int = 600
    /// A guess must not keep the picture that is already in hand waiting.
    package var guessIdleSeconds: Int = 8
    /// A server that asks for a longer wait is given up on.
    package var longestRetrySeconds: Int = 60
    package var usesSystemProxy: Bool = true
    package var wait: @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }

    package init() {}
  }

  private let settings: Settings
  private let queue: BlockingQueue
  private let hosts: Mutex<[String: Limiter]> = Mutex([:])

  package init(settings: Settings = Settings()) {
    self.settings = settings
    queue = BlockingQueue(width: settings.connections)
  }

  /// Gives a successful response to `read`, on a thread that may block. It is called again for a retry.
  func fetch<Value: Sendable>(
    _ address: WebURL, referrer: WebURL?, isGuess: Bool,
    read: @escaping @Sendable (Response) throws -> Value
  ) async throws -> Value {
    let limiter: Limiter = hosts.withLock { hosts in
      let limiter: Limiter = hosts[address.host] ?? Limiter(width: settings.connectionsPerHost)
      hosts[address.host] = limiter
      return limiter
    }
    var attempt = 1
    while true {
      do {
        return try await limiter.run { [self] in
          try await queue.run { [self] cancellation in
            try withDeadline(cancellation) {
              let visit = Visit(
                settings: settings,
                idleSeconds: isGuess ? settings.guessIdleSeconds : settings.idleSeconds,
                cancellation: cancellation)
              return try visit.get(address, referrer: referrer, read: read)
            }
          }
        }
      } catch let error as TransientFailure {
        let seconds = error.retryAfterSeconds ?? 1 << (attempt - 1)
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

  /// libsoup's own timeout is for each read, so a server that drips bytes would never meet it.
  private func withDeadline<Value>(_ cancellation: Cancellation, _ work: () throws -> Value) throws
    -> Value
  {
    let deadline: DispatchTime = .now() + .seconds(settings.totalSeconds)
    let timer: any DispatchSourceTimer = DispatchSource.makeTimerSource()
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

/// A successful answer, whose body is still to be read.
struct Response {
  /// After redirects.
  let address: WebURL
  let expectedLength: Int?
  /// From `Content-Disposition`.
  let fileName: String?
  /// From `Content-Type`.
  let charset: String?
  let body: ByteStream
}

/// A failure that another try may get past.
struct TransientFailure: Error {
  static let brokenConnection: TransientFailure = TransientFailure(
    reason: .connectionBroke)

  let reason: DownloadError
  var retryAfterSeconds: Int?
}

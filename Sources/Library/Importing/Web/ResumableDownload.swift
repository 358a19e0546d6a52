import HTTPBridge
import Posix
import Scheduling

/// Fetches a large file of a known size, going on from what an earlier attempt left. It takes as long as
/// it needs.
package struct ResumableDownload: Sendable {
  private let url: WebURL
  private let byteCount: Int
  private let settings: Downloader.Settings

  package init(
    of url: WebURL, byteCount: Int, settings: Downloader.Settings = Downloader.Settings()
  ) {
    self.url = url
    self.byteCount = byteCount
    self.settings = settings
  }

  /// Blocks until the server has sent all that it has, or more than the size, and reports the file's length
  /// as it grows. A connection that breaks is taken up again for as long as that brings more.
  package func fill(
    _ file: File, cancellation: Cancellation, progress: @escaping @Sendable (Int) -> Void
  ) throws {
    while case let start = try file.size(), start < byteCount {
      let visit = Visit(
        settings: settings, idleSeconds: settings.idleSeconds, referrer: nil, firstByte: start)
      do {
        return try visit.get(url, cancellation: cancellation) { response, _ in
          try append(response, to: file, progress: progress)
        }
      } catch let failure as Downloader.Retryable {
        guard try file.size() > start else { throw failure.reason }
      }
    }
  }

  /// A server that knows no ranges sends the file from its start.
  private func append(_ response: HTTPResponse, to file: File, progress: (Int) -> Void) throws {
    var length = min(response.firstByte, try file.size())
    let announcedEnd = response.contentLength.map { length + $0 }
    try file.truncate(to: length)
    var buffer = [UInt8](repeating: 0, count: 1 << 18)
    while length <= byteCount, case let count = try response.body.read(into: &buffer), count > 0 {
      try file.write(buffer[..<count])
      length += count
      progress(length)
    }
    if length < min(announcedEnd ?? 0, byteCount) {
      throw Downloader.Retryable(reason: .connectionBroke)
    }
  }
}

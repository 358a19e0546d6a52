import DecoderProtocol
import Hashing
import Importing
import Posix
import Scheduling

/// Fetches the model. A file takes its name only once its hash is right, and what has come of it is kept
/// for the next attempt.
package struct ModelDownload: Sendable {
  package enum Failure: Error {
    case wrongEndpoint(String)
    case noRoom(folder: FilePath, needed: Int, free: Int)
    case transfer(host: String, cause: any Error)
    case wrongHash(name: String, host: String)
    /// The user's folder has another file of that name.
    case otherFile(FilePath)
    case alreadyRunning
  }

  package static let endpointVariable: String = "HF_ENDPOINT"

  private let release: ModelRelease
  private let endpoint: String
  private let settings: Downloader.Settings
  private let queue: BlockingQueue = BlockingQueue(width: 1)

  package init(
    _ release: ModelRelease = .offered,
    from endpoint: String? = Environment.path(endpointVariable)?.description,
    settings: Downloader.Settings = Downloader.Settings()
  ) {
    self.release = release
    self.endpoint = endpoint ?? "https://huggingface.co"
    self.settings = settings
  }

  /// The server's name, for the user to know beforehand.
  package var host: String { WebURL(endpoint)?.host ?? endpoint }
  package var byteCount: Int { release.byteCount }

  /// Fetches it to the folder that is named, or else to Salon's own. `progress` gets the bytes that are there.
  package func run(to location: ModelLocation, progress: @escaping @Sendable (Int) -> Void)
    async throws
  {
    try await queue.run { cancellation in
      let folder = location.named ?? location.home
      try FileSystem.makeDirectories(folder)
      let lock = try File(reading: folder)
      defer { withExtendedLifetime(lock) {} }
      guard try lock.lock(isExclusive: true) else { throw Failure.alreadyRunning }

      var done = 0
      // The weights come last, since they are what says that a model is there.
      for part in [release.tokenizer, release.weights] {
        if try !has(part, in: folder, mayReplace: location.named == nil) {
          try fetch(part, to: folder, cancellation: cancellation) { [done] in progress(done + $0) }
        }
        done += part.byteCount
      }
      if location.named == nil { try location.choose(nil) }
    }
  }

  private func has(_ part: ModelRelease.Part, in folder: FilePath, mayReplace: Bool) throws -> Bool
  {
    let path = folder.appending(part.name)
    guard FileSystem.exists(path) else { return false }
    if try SHA256.hash(fileAt: path) == part.sha256 { return true }
    guard mayReplace else { throw Failure.otherFile(path) }
    try FileSystem.remove(path)
    return false
  }

  private func fetch(
    _ part: ModelRelease.Part, to folder: FilePath, cancellation: Cancellation,
    progress: @escaping @Sendable (Int) -> Void
  ) throws {
    let base = endpoint.last == "/" ? endpoint : endpoint + "/"
    guard let url = WebURL("\(base)\(release.path)/\(part.name)") else {
      throw Failure.wrongEndpoint(endpoint)
    }
    let partial = folder.appending(part.name + ModelLocation.partialSuffix)
    let needed = part.byteCount - (try FileSystem.version(of: partial)?.size ?? 0)
    let free = try FileSystem.room(at: folder)
    guard needed <= free else { throw Failure.noRoom(folder: folder, needed: needed, free: free) }

    let file = try File(updating: partial)
    do {
      try ResumableDownload(of: url, byteCount: part.byteCount, settings: settings)
        .fill(file, cancellation: cancellation, progress: progress)
    } catch let error as DownloadError {
      throw Failure.transfer(host: url.host, cause: error)
    }
    guard try SHA256.hash(fileAt: partial) == part.sha256 else {
      try FileSystem.remove(partial)
      throw Failure.wrongHash(name: part.name, host: url.host)
    }
    try file.sync()
    try FileSystem.rename(partial, to: folder.appending(part.name))
  }
}

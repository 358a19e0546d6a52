import DecoderProtocol
import GLibBridge
import GalleryModel
import GalleryStore
import Imaging
import Likeness
import Posix
import Scheduling

/// Prepares a drop's plans, and turns each into a picture that is ready to be committed: copied,
/// hashed and decoded. The window and the command line share it.
package final class Importer: Sendable {
  package typealias Progress = @Sendable (Double) -> Void

  /// A copy that ends sooner shows no progress.
  private static let progressDelay: Duration = .milliseconds(200)

  package let thumbnails: ThumbnailCache
  package let spool: Spool
  let staging: Staging

  private let location: LibraryLocation
  private let web: WebFetcher
  private let examiner: Examiner
  private let previews: EmbeddedPreviews = EmbeddedPreviews()
  private let keyring: Keyring = Keyring()
  /// Apart from `BlockingQueue.files`, because a network share can keep a thread waiting.
  private let sources: BlockingQueue = BlockingQueue(width: 6)

  /// With a `reader`, a file that the library has already is neither copied nor decoded.
  package init(
    location: LibraryLocation, thumbnails: ThumbnailCache, reader: LibraryReader? = nil,
    downloader: Downloader = Downloader(),
    byteLimit: Int? = nil
  ) {
    self.location = location
    self.thumbnails = thumbnails
    spool = Spool(directory: location.staging)
    let twins = reader.map { StoredTwins(location: location, reader: $0) }
    staging = Staging(directory: location.staging, byteLimit: byteLimit, twins: twins)
    web = WebFetcher(downloader: downloader, staging: staging)
    examiner = Examiner(thumbnails: thumbnails, spool: spool, twins: twins, sources: sources)
  }

  /// Spools what would not outlast the drop: the bytes that it carried, and temporary files that the
  /// source may delete. It throws `LibraryError.missing` if the library's folder has gone.
  package func secure(_ plans: [ImportPlan]) async throws -> [ImportPlan] {
    try await sources.run(priority: .visible) { [spool, location] in
      do {
        return try spool.secure(plans, cancellation: $0)
      } catch is SystemError where !FileSystem.exists(location.root) {
        throw LibraryError.missing(location.root)
      }
    }
  }

  /// Also remembers the logins of the plans that it returns.
  package func expandFolders(in plans: [ImportPlan]) async throws -> FolderExpansion {
    try await sources.run(priority: .visible) { [self] in
      let expansion = try FolderExpansion(plans, library: location, spool: spool, cancellation: $0)
      rememberLogins(of: expansion.plans)
      return expansion
    }
  }

  /// Lets plans that are about to be saved, and so lose their logins, be loaded all the same.
  package func rememberLogins(of plans: [ImportPlan]) {
    keyring.remember(plans)
  }

  /// Nil unless the plan is for a folder or a ZIP file of pictures. A source that cannot be read is
  /// reported when it is loaded.
  package func folderName(of plan: ImportPlan) async throws -> String? {
    try await sources.run(priority: .visible) { [spool] in
      if let file = spool.localFile(of: plan),
        let zip = try? ZipFolder(at: file.path, shownAs: file.shownAs)
      {
        return zip.name
      }
      guard case .file(let uri) = plan.candidates.first else { return nil }
      let entry = try? GioFile(source: uri, cancellation: $0).entry()
      return entry?.kind == .folder ? entry?.name : nil
    }
  }

  /// Removes a plan's spooled files, once the picture is in the library or has been refused. The
  /// call blocks.
  package func removeSpooledFiles(of plan: ImportPlan) {
    spool.removeFiles(of: [plan])
  }

  /// Tries the candidates in turn. If none works, it throws the first failure that is not a guess's,
  /// as its own type; `ImportError.init` wraps any of them. The caller owns the picture's file.
  package func load(
    _ given: ImportPlan, priority: Priority = .batch, progress: @escaping Progress = { _ in }
  ) async throws -> StagedPicture {
    let found = try await firstThatWorks(of: given) { candidate, plan in
      try await load(candidate, of: plan, priority: priority, progress: progress)
    }
    var picture = found.value
    found.missed.note(in: &picture, from: found.candidate)
    return picture
  }

  package func embeddedPreview(of plan: ImportPlan) async -> Decoded? {
    await previews.preview(of: plan)
  }

  /// Fetches a picture as `load` does, and keeps nothing of it but its miniature.
  package func miniature(of given: ImportPlan) async throws -> Miniature {
    try await firstThatWorks(of: given) { candidate, given in
      var plan = given
      let staged = try await stage(candidate, for: &plan) { _ in }
      do {
        let miniature = try await thumbnails.decoders.miniature(of: staged.path, priority: .visible)
        await BlockingQueue.files.cleanUp { staged.remove() }
        return miniature
      } catch {
        await BlockingQueue.files.cleanUp { staged.remove() }
        throw error
      }
    }.value
  }

  private func firstThatWorks<Value>(
    of given: ImportPlan, _ attempt: (Candidate, ImportPlan) async throws -> Value
  )
    async throws -> (value: Value, candidate: Candidate, missed: MissedCopies)
  {
    guard !given.candidates.isEmpty else { throw ImportError.noSource }
    var plan = given
    var failure: (any Error)?
    var missed = MissedCopies()
    for candidate in given.candidates {
      do {
        return (try await attempt(candidate, plan), candidate, missed)
      } catch
        where error is CancellationError || error is SystemError
      {
        // The library's own disk is at fault, and a lesser copy would only hide that.
        throw error
      } catch {
        switch candidate {
        case .likely where (error as? DownloadError)?.isTransient == true:
          throw error
        case .guess(let url), .likely(let url):
          if error as? DecodeError == .webPage { plan.page = plan.page ?? url }
          if url != plan.page { missed.add(candidate, error: error) }
        default:
          failure = failure ?? error
        }
      }
    }
    throw failure ?? DecodeError.notAPicture
  }

  private func load(
    _ candidate: Candidate, of given: ImportPlan, priority: Priority, progress: @escaping Progress
  ) async throws -> StagedPicture {
    var found = given
    let staged = try await stage(
      keyring.restoringLogin(of: candidate), for: &found, progress: progress)
    do {
      return try await examiner.picture(
        of: staged, from: candidate, plan: found.withoutLogins, priority: priority)
    } catch {
      await BlockingQueue.files.cleanUp { staged.remove() }
      throw error
    }
  }

  private func stage(
    _ candidate: Candidate, for plan: inout ImportPlan, progress: @escaping Progress
  ) async throws -> StagedFile {
    switch candidate {
    case .bytes(let bytes):
      return try await sources.run { [staging] _ in try staging.stage(bytes) }
    case .file(let uri):
      return try await sources.run { [staging] cancellation in
        let start = ContinuousClock.now
        return try staging.stage(fileAt: uri, cancellation: cancellation) {
          if start.duration(to: .now) > Self.progressDelay { progress($0) }
        }
      }
    case .spooled(let name):
      return try await stage(.file(spool.path(name).uri), for: &plan, progress: progress)
    case .download(let url):
      // If the drag carried the picture, a page at its URL is a login form, which features a logo.
      let carriesBytes = plan.candidates.contains { $0.url == nil }
      return try await web.stage(url, for: &plan, readsPages: !carriesBytes, progress: progress)
    case .guess(let url), .likely(let url):
      return try await web.stage(url, for: &plan, isGuess: candidate.isGuess, progress: progress)
    }
  }
}

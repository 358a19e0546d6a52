import DecoderProtocol
import GalleryModel
import GalleryStore
import Imaging
import Posix
import Scheduling
import Texts

/// Turns a plan into a picture that is ready to be committed: copied, hashed and decoded.
/// The window and the command line share it.
package final class Importer: Sendable {
  package typealias Progress = @Sendable (Double) -> Void

  private enum Fetched: Sendable {
    case picture(StagedFile, fileName: String?)
    case page(HTMLScan, at: WebURL, wasCut: Bool)
  }

  let staging: Staging
  /// Apart from `BlockingQueue.files`, because a network share can keep it waiting.
  let reading: BlockingQueue = BlockingQueue(width: 6)
  let keyring: Keyring = Keyring()
  package let thumbnails: ThumbnailCache
  private let downloader: Downloader

  package init(
    location: LibraryLocation, thumbnails: ThumbnailCache, downloader: Downloader = Downloader(),
    byteLimit: Int = Limits.fileBytes
  ) {
    staging = Staging(directory: location.staging, byteLimit: byteLimit)
    self.thumbnails = thumbnails
    self.downloader = downloader
  }

  /// Tries the candidates in turn. If none works, it throws the first failure that is not a guess's.
  package func load(
    _ given: ImportPlan, priority: Priority = .batch, progress: @escaping Progress = { _ in }
  )
    async throws -> StagedPicture
  {
    guard !given.candidates.isEmpty else {
      throw ImportError.noSource
    }
    var plan: ImportPlan = given
    var failure: (any Error)?
    for candidate in given.candidates {
      do {
        var found: ImportPlan = plan
        let staged: StagedFile = try await stage(
          keyring.unlock(candidate), of: &found, progress: progress)
        var picture: StagedPicture = try await finish(
          staged, as: found.withoutPasswords, priority: priority)
        if found.source == nil {
          picture.origin = found.path.map { FilePath($0).uri }
          if case .file(let uri) = candidate { picture.origin = uri.withoutPasswords }
        }
        return picture
      } catch let error where error is CancellationError || error is SystemError {
        // The library's own disk is at fault, and a lesser copy would only hide that.
        throw error
      } catch {
        switch candidate {
        case .likely where (error as? DownloadError)?.isTransient == true:
          throw error
        case .guess(let address), .likely(let address):
          if error as? DecodeError == .webPage { plan.page = plan.page ?? address }
        default:
          failure = failure ?? error
        }
      }
    }
    throw failure ?? DecodeError.notAPicture
  }

  private func finish(_ staged: StagedFile, as plan: ImportPlan, priority: Priority) async throws
    -> StagedPicture
  {
    let original: Original = try await thumbnails.examine(
      staged.path, sha256: staged.sha256, byteCount: staged.byteCount, priority: priority)
    staged.isKept = true
    return StagedPicture(
      file: staged.path, original: original, title: plan.title, source: plan.source,
      page: plan.page == plan.source ? nil : plan.page, allowsDuplicate: plan.allowsDuplicate)
  }

  /// Notes in the plan where the bytes really came from.
  private func stage(
    _ candidate: Candidate, of plan: inout ImportPlan, progress: @escaping Progress
  )
    async throws -> StagedFile
  {
    switch candidate {
    case .bytes(let bytes):
      return try await reading.run { [staging] _ in try staging.stage(bytes) }
    case .file(let uri):
      return try await reading.run { [staging] cancellation in
        // A quick copy has no progress worth showing.
        let start: ContinuousClock.Instant = .now
        return try staging.stage(fileAt: uri, cancellation: cancellation) {
          if start.duration(to: .now) > .milliseconds(200) { progress($0) }
        }
      }
    case .spooled(let name):
      return try await stage(.file(spoolPath(name).uri), of: &plan, progress: progress)
    case .download(let address):
      return try await download(
        address, of: &plan, isGuess: false, followsPage: true, progress: progress)
    case .guess(let address), .likely(let address):
      return try await download(
        address, of: &plan, isGuess: candidate == .guess(address), followsPage: false,
        progress: progress)
    }
  }

  private func download(
    _ text: String, of plan: inout ImportPlan, isGuess: Bool, followsPage: Bool,
    progress: @escaping Progress
  ) async throws -> StagedFile {
    guard let address = WebURL(text) else { throw DownloadError(invalidURL: text) }
    let referrer: WebURL? = [plan.page, plan.site].lazy.compactMap { $0 }.filter { $0 != text }
      .compactMap { WebURL($0) }.first
    // With a picture in hand, a page here is a login form, whose logo is not what was dragged.
    let readsPages: Bool = followsPage && !plan.carriesBytes
    let fetched: Fetched = try await downloader.fetch(address, referrer: referrer, isGuess: isGuess)
    { [staging] in
      try Self.read($0, into: staging, readsPages: readsPages, progress: progress)
    }
    switch fetched {
    case .picture(let staged, let fileName):
      plan.fileName =
        Titles.meaningful(fileName)
        ?? (plan.source?.withoutPasswords == text.withoutPasswords ? plan.fileName : nil)
      plan.source = text
      return staged
    case .page(let html, let page, let wasCut):
      let base: WebURL = html.base.flatMap(page.resolving) ?? page
      let pictures: [WebURL] = html.featuredPictures.compactMap(base.resolving)
      guard !pictures.isEmpty else {
        throw wasCut ? DownloadError.pageTooLong(limit: Limits.pageBytes) : .pageWithoutPicture
      }
      plan.page = text
      plan.caption =
        plan.caption
        ?? Titles.meaningful(html.metadata["og:title"] ?? html.metadata["twitter:title"])
      return try await download(featured: pictures, of: &plan, progress: progress)
    }
  }

  /// The first that comes. The failure names the picture, since the page itself was in order.
  private func download(
    featured pictures: [WebURL], of plan: inout ImportPlan, progress: @escaping Progress
  ) async throws -> StagedFile {
    var failure: DownloadError?
    for (index, picture) in pictures.enumerated() where !pictures[..<index].contains(picture) {
      do {
        return try await download(
          picture.text, of: &plan, isGuess: false, followsPage: false, progress: progress)
      } catch  where error is DownloadError || error is ImportError {
        failure =
          failure
          ?? .pagePicture(
            url: picture.text.withoutPasswords.shortened(to: 120), reason: ImportError(error))
      }
    }
    throw failure ?? DecodeError.notAPicture
  }

  private static func read(
    _ response: Response, into staging: Staging, readsPages: Bool, progress: Progress
  )
    throws -> Fetched
  {
    guard response.expectedLength ?? 0 <= staging.byteLimit else { throw staging.overLimit }
    let head: [UInt8] = try response.body.read(upTo: FileSignature.headLength)
    if readsPages, FileSignature(head: head) == .webPage {
      let page: [UInt8] = try head + response.body.read(upTo: Limits.pageBytes - head.count)
      return .page(
        HTMLScan(TextPayload(page).bytes, charset: response.charset), at: response.address,
        wasCut: page.count == Limits.pageBytes)
    }
    let staged: StagedFile = try staging.stage(
      head: head, rest: response.body, expectedLength: response.expectedLength, progress: progress)
    // libsoup takes a connection that closes early for the end of the body.
    guard staged.byteCount >= response.expectedLength ?? 0 else {
      throw TransientFailure.brokenConnection
    }
    return .picture(staged, fileName: response.fileName)
  }
}

extension ImportPlan {
  fileprivate var carriesBytes: Bool {
    candidates.contains {
      switch $0 {
      case .bytes, .spooled: true
      default: false
      }
    }
  }
}

import DecoderProtocol
import GalleryModel
import HTTPBridge
import Texts

/// Downloads a plan's URL into the staging directory. For a page, that is the picture it features.
struct WebFetcher: Sendable {
  private enum Fetched: Sendable {
    case picture(StagedFile, fileName: String?)
    case page(HTMLScan, url: WebURL, wasCut: Bool)
  }

  let downloader: Downloader
  let staging: Staging

  /// Notes in `plan` where the bytes really came from. Unless it `readsPages`, a page is refused.
  func stage(
    _ text: String, for plan: inout ImportPlan, isGuess: Bool = false, readsPages: Bool = false,
    progress: @escaping Importer.Progress
  ) async throws -> StagedFile {
    guard let url = WebURL(text) else { throw DownloadError(invalidURL: text) }
    let referrer = [plan.page, plan.site].compactMap { $0 }.filter { $0 != text }
      .compactMap { WebURL($0) }.first
    let fetched = try await downloader.fetch(url, referrer: referrer, isGuess: isGuess) {
      try read($0, from: $1, readsPages: readsPages, progress: progress)
    }
    switch fetched {
    case .picture(let staged, let fileName):
      // The name that came with the drag belongs to the plan's own source only.
      let isOwnSource = plan.source?.withoutLogin == text.withoutLogin
      plan.fileName = Titles.meaningful(fileName) ?? (isOwnSource ? plan.fileName : nil)
      plan.source = text
      return staged
    case .page(let html, let page, let wasCut):
      let base = html.base.flatMap(page.resolving) ?? page
      let pictures = html.featuredPictures.compactMap(base.resolving)
      if pictures.isEmpty, wasCut { throw DownloadError.pageTooLong(limit: Limits.pageBytes) }
      plan.page = text
      plan.caption = plan.caption ?? Titles.meaningful(html.featuredTitle)
      return try await stage(firstOf: pictures, for: &plan, progress: progress)
    }
  }

  /// The failure names the picture's URL, since the page itself was in order.
  private func stage(
    firstOf pictures: [WebURL], for plan: inout ImportPlan, progress: @escaping Importer.Progress
  ) async throws -> StagedFile {
    var failure: DownloadError?
    for (index, picture) in pictures.enumerated() where !pictures[..<index].contains(picture) {
      do {
        return try await stage(picture.text, for: &plan, progress: progress)
      } catch  where error is DownloadError || error is ImportError {
        let url = picture.withoutLogin.text.shortened(to: 120)
        failure = failure ?? .pagePicture(url: url, reason: ImportError(error))
      }
    }
    throw failure ?? .pageWithoutPicture
  }

  private func read(
    _ response: HTTPResponse, from url: WebURL, readsPages: Bool, progress: Importer.Progress
  ) throws -> Fetched {
    let statedLength = response.contentLength ?? 0

    // Only its first bytes tell which limit holds, but no file may be larger than a video.
    guard statedLength <= Limits.videoBytes else {
      throw ImportError.tooLarge(limit: Limits.videoBytes)
    }
    let head = try response.body.read(upTo: FileSignature.headLength)
    if readsPages, FileSignature(head: head) == .webPage {
      let page = try head + response.body.read(upTo: Limits.pageBytes - head.count)
      let html = try HTMLScan(page: page, charset: response.charset)
      return .page(html, url: url, wasCut: page.count == Limits.pageBytes)
    }
    let staged = try staging.stage(
      head: head, rest: response.body, expectedLength: statedLength, progress: progress)
    // libsoup takes a connection that closes early for the end of the body.
    guard staged.byteCount >= statedLength else {
      staged.remove()
      throw Downloader.Retryable(reason: .connectionBroke)
    }
    return .picture(staged, fileName: response.fileName)
  }
}

import GalleryStore

/// The better copies of a picture that were tried first, and did not come.
struct MissedCopies {
  private var missed: [(url: String, cause: DownloadError)] = []

  /// A copy that came and was no picture is not missed. Nor is a wrapper's own address.
  mutating func add(_ candidate: Candidate, error: any Error) {
    guard let url = candidate.url, let cause = error as? DownloadError,
      candidate.isGuess || WebURL(url)?.hasPictureExtension == true
    else { return }
    missed.append((url.withoutLogin, cause))
  }

  /// Marks the picture as a smaller copy, unless only the original's extension was guessed wrongly.
  func note(in picture: inout StagedPicture, from candidate: Candidate) {
    let kept = candidate.url.map { Titles.stem(of: $0.withoutLogin) }
    let larger = missed.filter { Titles.stem(of: $0.url) != kept }
    guard let first = larger.first else { return }
    picture.largerCopies = larger.map(\.url)
    picture.warnings.append(ImportWarning.smallerCopy(cause: first.cause))
  }
}

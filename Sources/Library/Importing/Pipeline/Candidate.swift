/// One way to get a picture's bytes. It is saved as part of `ImportPlan`, so no case may be renamed,
/// and no payload given a label.
package enum Candidate: Codable, Equatable, Sendable {
  /// The URI of a local file, or of any other location that GIO can read.
  case file(String)
  /// A URL. If it turns out to be a web page, the picture that the page features is taken.
  case download(String)
  /// A URL that may hold a better copy. It gets one quick try, and its failure is not reported.
  case guess(String)
  /// A URL that probably holds the picture, while the next candidate may hold a different one. So a
  /// transient failure fails the whole plan, and only a permanent one moves on.
  case likely(String)
  /// Bytes that came in the drop. They are spooled before the plan is saved.
  case bytes([UInt8])
  /// The name of a file in the staging directory.
  case spooled(String)

  /// Nil for bytes that are already in hand.
  var url: String? {
    switch self {
    case .file(let url), .download(let url), .guess(let url), .likely(let url): url
    case .bytes, .spooled: nil
    }
  }

  var isGuess: Bool {
    if case .guess = self { true } else { false }
  }

  var asGuess: Candidate {
    switch self {
    case .download(let url), .likely(let url): .guess(url)
    default: self
    }
  }

  var asLikely: Candidate {
    guard case .download(let url) = self else { return self }
    return .likely(url)
  }

  func mappingURL(_ change: (String) -> String) -> Candidate {
    switch self {
    case .file(let uri): .file(change(uri))
    case .download(let url): .download(change(url))
    case .guess(let url): .guess(change(url))
    case .likely(let url): .likely(change(url))
    case .bytes, .spooled: self
    }
  }
}

import FoundationEssentials
import GalleryModel
import GalleryStore
import Localization
import Posix
import Texts

/// One way to get a picture's bytes.
package enum Candidate: Codable, Equatable, Sendable {
  /// A local file, or any other location that GIO can read, by URI.
  case file(String)
  /// If this turns out to be a web page, the picture that the page names is taken.
  case download(String)
  /// An address that may hold a better copy. It gets one quick try, and its failure is not news.
  case guess(String)
  /// An address that probably holds the picture, ahead of one that may hold another. It gives way only
  /// to a lasting failure.
  case likely(String)
  /// Bytes that came in the drop. They are spooled before the plan is saved.
  case bytes([UInt8])
  /// A file in the staging directory, by name.
  case spooled(String)

  var asGuess: Candidate {
    switch self {
    case .download(let address), .likely(let address): .guess(address)
    default: self
    }
  }

  var asLikely: Candidate {
    guard case .download(let address) = self else { return self }
    return .likely(address)
  }

  func mappingURL(_ change: (String) -> String) -> Candidate {
    switch self {
    case .file(let uri): .file(change(uri))
    case .download(let address): .download(change(address))
    case .guess(let address): .guess(change(address))
    case .likely(let address): .likely(change(address))
    case .bytes, .spooled: self
    }
  }
}

/// How to get one picture: its candidates, best first, and what is known about it.
///
/// Plans are saved in the library as JSON, so that an import can go on after a restart.
package struct ImportPlan: Codable, Equatable, Sendable {
  package var candidates: [Candidate]
  /// A name that a person gave it, such as a page's `alt` text.
  package var caption: String?
  package var fileName: String?
  /// The picture's own address on the web.
  package var source: String?
  package var page: String?
  /// The site that it was dragged from, which serves as the referrer when the page is unknown.
  package var site: String?
  /// The temporary file that a spooled candidate was copied from.
  package var path: String?
  package var allowsDuplicate: Bool = false

  package init(
    candidates: [Candidate], caption: String? = nil, fileName: String? = nil, source: String? = nil,
    page: String? = nil, site: String? = nil
  ) {
    self.candidates = candidates
    self.caption = caption
    self.fileName = fileName
    self.source = source
    self.page = page
    self.site = site
  }

  package init(saved: String) throws {
    self = try JSONDecoder().decode(ImportPlan.self, from: Data(saved.utf8))
  }

  /// One that cannot be read has no candidates, so it is refused by name and holds up no other.
  package init(saved: String, of id: PictureID) {
    do {
      try self.init(saved: saved)
    } catch {
      Console.warn(tr("The saved import of picture \(id.rawValue) was not read."), because: error)
      self.init(candidates: [], fileName: tr("picture \(id.rawValue)"))
    }
  }

  /// What the library saves of it, which never holds a password.
  package func arrival() throws -> Arrival {
    let plan: ImportPlan = withoutPasswords
    return Arrival(
      title: plan.title, source: plan.source, page: plan.page,
      plan: String(decoding: try JSONEncoder().encode(plan), as: UTF8.self))
  }

  var withoutPasswords: ImportPlan {
    var plan: ImportPlan = self
    for text in [\ImportPlan.caption, \.fileName, \.source, \.page, \.site] {
      plan[keyPath: text] = plan[keyPath: text]?.withoutPasswords
    }
    plan.candidates = candidates.map { $0.mappingURL(\.withoutPasswords) }
    return plan
  }

  package var title: String { Titles.best(caption: caption, fileName: fileName, source: source) }

  /// What a message calls it: an address or a path.
  package var label: String {
    if case .file(let uri) = candidates.first, source == nil {
      return FileURI.path(of: uri)?.description ?? PercentEncoding.decodeText(uri.withoutPasswords)
    }
    return source ?? path ?? fileName ?? title
  }

  /// A download can be tried again, so it keeps its place when it fails. So does a picture that met
  /// a fault of this system, since its plan may hold the only copy.
  package func outcome(of result: Result<StagedPicture, any Error>) -> LoadOutcome {
    switch result {
    case .success(let staged): .loaded(staged)
    case .failure(let error):
      host == nil && !(error is SystemError) ? .refused : .failed(explain(error))
    }
  }

  /// The files in the staging directory that this plan owns.
  package var spooledNames: [String] {
    candidates.compactMap { if case .spooled(let name) = $0 { name } else { nil } }
  }

  /// The server that it is downloaded from, if it is.
  package var host: String? {
    for case .download(let address) in candidates { return WebURL(address)?.host ?? "" }
    return nil
  }
}

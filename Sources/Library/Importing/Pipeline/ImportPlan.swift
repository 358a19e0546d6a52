import FoundationEssentials
import GalleryModel
import Localization
import Posix
import Texts

/// How to get one picture: its candidates, best first, and what is known about it.
///
/// Plans are saved in the library as JSON, so that an import can go on after a restart. No
/// field may be renamed.
package struct ImportPlan: Codable, Equatable, Sendable {
  package var candidates: [Candidate]
  /// A name that a person gave it, such as a page's `alt` text.
  package var caption: String?
  package var fileName: String?
  /// The picture's own URL.
  package var source: String?
  package var page: String?
  /// The origin of the page that it was dragged from, which serves as the referrer when `page` is
  /// unknown.
  package var site: String?
  /// The temporary file or the archive's entry that a spooled candidate was copied from.
  package var path: String?
  package var allowsDuplicate: Bool = false
  /// The spooled files of its sidecars, by their own names.
  var sidecars: [String: String]?
  /// Set if its texts and marks are all known, as in a document, so that the file's own are not taken.
  package var ignoresLabels: Bool?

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

  /// A plan that cannot be decoded gets no candidates, so that it fails alone and by name.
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
    let plan = withoutLogins
    return Arrival(
      texts: PictureTexts(title: plan.title, source: plan.source, page: plan.page),
      plan: String(decoding: try JSONEncoder().encode(plan), as: UTF8.self),
      spooledFiles: spooledNames)
  }

  /// The plan as it may be stored.
  package var withoutLogins: ImportPlan {
    var plan = self
    plan.source = source?.withoutLogin
    plan.page = page?.withoutLogin
    plan.site = site?.withoutLogin
    plan.candidates = candidates.map { $0.mappingURL(\.withoutLogin) }
    return plan
  }

  package var title: String { Titles.best(caption: caption, fileName: fileName, source: source) }

  /// What a message calls it: a URL without its login, a path, or else a name.
  package var label: String {
    if case .file(let uri) = candidates.first, source == nil {
      return FileURI.path(of: uri)?.description ?? PercentEncoding.decodeText(uri.withoutLogin)
    }
    return source?.withoutLogin ?? path ?? fileName ?? title
  }

  /// The files in the staging directory that this plan owns.
  package var spooledNames: [String] {
    candidates.compactMap { if case .spooled(let name) = $0 { name } else { nil } }
      + (sidecars ?? [:]).values
  }

  /// Whether it is read from a local file or another GIO location.
  var namesFile: Bool {
    if case .file = candidates.first { true } else { false }
  }

  /// The server that it is downloaded from, if it is. Empty for an invalid URL.
  package var host: String? {
    for case .download(let url) in candidates { return WebURL(url)?.host ?? "" }
    return nil
  }
}

import GLibBridge
import GalleryModel
import Posix
import Texts

/// Tells the pictures that meet a query. Terms that are wrong are left out.
struct QueryMatcher {
  /// A live picture, as a test sees it.
  struct Candidate {
    let tile: Tile
    let gallery: GalleryID
    let origin: SearchIndex.Origin
  }

  private typealias Test = (Candidate) -> Bool

  private let index: SearchIndex
  private let library: Snapshot
  private var tests: [(passes: Test, isNegated: Bool)] = []

  init(_ query: Query, index: SearchIndex, library: Snapshot) throws {
    self.index = index
    self.library = library
    for term in query.terms where Self.problem(in: term, among: index.tree) == nil {
      tests.append((try test(for: term.condition), term.isNegated))
    }
  }

  static func problems(in query: Query, among tree: GalleryTree) -> [QueryError] {
    query.problems + query.terms.compactMap { problem(in: $0, among: tree) }
  }

  func matches(_ candidate: Candidate) -> Bool {
    tests.allSatisfy { $0.passes(candidate) != $0.isNegated }
  }

  private static func problem(in term: Query.Term, among tree: GalleryTree) -> QueryError? {
    guard case .gallery(let name) = term.condition else { return nil }
    let found = tree.queried(by: name)
    let reason: QueryError.Reason? =
      switch found.count {
      case 0: .noGallery
      case 1: found[0].isSmart ? .smartGallery : nil
      default: .severalGalleries(found.map { tree.path(of: $0.id) })
      }
    return reason.map { QueryError(term: term.text, reason: $0) }
  }

  private func test(for condition: Query.Condition) throws -> Test {
    switch condition {
    case .words(let words):
      return try test(forWords: words.asOneLine.foldedForSearch)
    case .tag(let name):
      let tagged = try originals(withAnyOf: library.tags[name].map { [$0] } ?? [])
      return { tagged[$0.origin.original] }
    case .stars(let range):
      let ratings = try index.ratings(in: library)
      return { range.contains(Int(ratings[$0.origin.original].stars)) }
    case .flag(let flag):
      let ratings = try index.ratings(in: library)
      return { ratings[$0.origin.original].flag == flag }
    case .gallery(let name):
      let inside = galleries(within: index.tree.queried(by: name))
      return { inside[$0.gallery.rawValue] }
    case .format(let format):
      let number = PictureFormat.allCases.firstIndex(of: format)
      return try testOfFacts { Int($0.format) == number }
    case .kind(let kind):
      return try testOfFacts { $0.kind == kind }
    case .shape(let shape):
      return { $0.origin.original != 0 && PictureShape(aspectRatio: $0.tile.aspectRatio) == shape }
    case .taken(let days):
      let range = (days.first?.number ?? 1)...(days.last?.number ?? .max)
      return try testOfFacts { range.contains(Int($0.taken)) }
    case .added(let days):
      let start = days.first.flatMap { Self.microseconds(at: $0, later: 0) } ?? .min
      let end = days.last.flatMap { Self.microseconds(at: $0, later: 1) } ?? .max
      return { start <= $0.origin.addedAt && $0.origin.addedAt < end }
    case .site(let site):
      let sites = try index.sites(in: library)
      let belongs = index.hosts.belonging(to: site)
      return { candidate in
        let own = sites[candidate.tile.id.rawValue]
        return belongs[Int(own.source)] || belongs[Int(own.page)]
      }
    }
  }

  /// Words are looked for in a picture's texts, its tags, and the names of its gallery and those above.
  private func test(forWords words: String) throws -> Test {
    let bytes = Array(words.utf8)
    func holdsWords(_ name: String) -> Bool {
      let folded = Array(name.foldedForSearch.utf8)
      return folded.offsetOfFirst(bytes, in: folded.indices) != nil
    }
    let inTexts = try index.texts(in: library).ids(holding: words)
    let inTags = try originals(withAnyOf: library.tags.all().filter { holdsWords($0.name) })
    let inNames = galleries(within: index.tree.ordered.filter { holdsWords($0.name) })
    return {
      inTexts[$0.tile.id.rawValue] || inTags[$0.origin.original] || inNames[$0.gallery.rawValue]
    }
  }

  private func testOfFacts(_ passes: @escaping (SearchIndex.Facts) -> Bool) throws -> Test {
    let facts = try index.facts(in: library)
    return { $0.origin.original != 0 && passes(facts[$0.origin.original]) }
  }

  private func originals(withAnyOf tags: [TagTable.StoredTag]) throws -> DenseMap<Bool> {
    var found = DenseMap(absent: false)
    for tag in tags { try library.tags.forEachOriginal(of: tag) { found[$0.rawValue] = true } }
    return found
  }

  private func galleries(within roots: [Gallery]) -> DenseMap<Bool> {
    DenseMap(roots.flatMap { index.tree.subtree(of: $0.id) }.map(\.id.rawValue))
  }

  private static func microseconds(at day: Day, later: Int) -> Int64? {
    LocalCalendar.start(year: day.year, month: day.month, day: day.day, later: later).map {
      $0 * 1_000_000
    }
  }
}

import GLibBridge
import GalleryModel
import Localization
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
  /// What a ranking gave.
  private struct Scores {
    /// By original. It is NaN for those that the ranking leaves out.
    var values: PagedMap<Float> = PagedMap(absent: .nan)
    var originals: [OriginalID] = []
  }

  /// What the query has to say beside its tiles.
  private(set) var remarks: TileList = TileList()
  /// It lists at least the pictures that meet the query, and those that were to be kept.
  private(set) var index: SearchIndex
  private let library: Snapshot
  private let options: FindOptions
  /// Nil unless the query has few candidates.
  private var isCandidate: PagedMap<Bool>?
  private var tests: [(passes: Test, isNegated: Bool)] = []
  private var rankings: [Scores] = []
  /// A picture that fails these may still show the words.
  private var wordTests: [Test] = []
  private var subjects: Scores = Scores()

  init(
    _ query: Query, keeping kept: Set<PictureID> = [], index: SearchIndex, library: Snapshot,
    options: FindOptions
  ) throws {
    self.index = index
    self.library = library
    self.options = options
    remarks.problems = Self.problems(in: query, among: index.tree)
    // The model reads the phrase while the other sources are searched.
    if options.waitsForModel, let phrase = query.phrase { library.content?.prepare(phrase) }
    var words: [WordSources] = []
    var others: [Query.Term] = []
    for term in query.terms where Self.problem(in: term, among: index.tree) == nil {
      switch term.condition {
      case .words(let typed) where !term.isNegated:
        words.append(try WordSources(of: typed, index: index, library: library))
      case .ranked(let cue) where !term.isNegated:
        rankings.append(try scores(by: cue, for: term) ?? Scores())
      case .ranked: tests.append((try test(for: term), true))
      default: others.append(term)
      }
    }
    if let phrase = query.phrase {
      subjects = try scores(by: .subject(phrase), for: nil) ?? subjects
    }
    if let candidates = try candidates(for: words, and: others) {
      isCandidate = PagedMap(candidates.map(\.rawValue))
      self.index = try index.narrowed(to: candidates + kept, in: library)
    }
    wordTests = try words.map(test)
    for term in others { tests.append((try test(for: term), term.isNegated)) }
  }

  static func problems(in query: Query, among tree: GalleryTree) -> [QueryError] {
    query.problems + query.terms.compactMap { problem(in: $0, among: tree) }
  }

  /// Nil for a picture that does not meet the query.
  func verdict(on candidate: Candidate) -> Verdict? {
    guard isCandidate?[candidate.tile.id.rawValue] != false else { return nil }
    var verdict = Verdict()
    if !wordTests.allSatisfy({ $0(candidate) }) {
      let score = subjects.values[candidate.origin.original]
      guard !score.isNaN else { return nil }
      verdict = Verdict(isBySubject: true, score: score)
    }
    for ranking in rankings {
      let score = ranking.values[candidate.origin.original]
      guard !score.isNaN else { return nil }
      verdict.add(score: score)
    }
    return tests.allSatisfy { $0.passes(candidate) != $0.isNegated } ? verdict : nil
  }

  /// A few pictures among which all results are, if any term gives such.
  private func candidates(for words: [WordSources], and terms: [Query.Term]) throws -> [PictureID]?
  {
    let narrowing = Narrowing(library: library, tree: index.tree, limit: options.mostCandidates)
    if let found = try narrowing.candidates(for: words, subjects: subjects.originals) {
      return found
    }
    for term in terms where !term.isNegated {
      if let found = try narrowing.candidates(for: term.condition) { return found }
    }
    for ranking in rankings {
      if let found = try narrowing.pictures(of: ranking.originals) { return found }
    }
    return nil
  }

  /// Nil if there is no answer, and the term then finds nothing. `term` is nil for the plain words, which do without.
  private mutating func scores(by cue: Cue, for term: Query.Term?) throws -> Scores? {
    var options = options
    if term?.isNegated != false { options.includesWeak = false }
    if term?.isNegated == true { options.reach = 0 }
    switch (library.content?.ranking(by: cue, options: options) ?? .hits([]), term) {
    case (.hits(let hits), _):
      if case .subject = cue, term?.isNegated != true { remarks.subjectSearch = .done }
      var scores = Scores()
      for case (let hit, let original?) in zip(
        hits, try index.originals(of: hits.map(\.file), in: library))
      {
        scores.values[original.rawValue] = hit.score
        scores.originals.append(original)
      }
      return scores

    case (.pending, _):
      if case .subject(let phrase) = cue { remarks.pendingPhrases.append(phrase) }
    case (.noModel, nil): remarks.subjectSearch = .noModel
    case (.noModel, let term?):
      remarks.problems.append(QueryError(term: term.text, reason: .noModel))
    case (.failed(let error), nil): remarks.subjectSearch = .failed(explain(error))
    case (.failed(let error), let term?):
      remarks.problems.append(QueryError(term: term.text, reason: .unanswered(explain(error))))
    }
    return nil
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

  private mutating func test(for term: Query.Term) throws -> Test {
    switch term.condition {
    case .ranked(let cue):
      // Only a negated ranking is a test, so one without an answer must hold for all.
      let scores = try scores(by: cue, for: term)?.values ?? PagedMap(absent: 0)
      return { !scores[$0.origin.original].isNaN }
    case .words(let words):
      return try test(for: WordSources(of: words, index: index, library: library))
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

  /// Words are looked for in a picture's texts, its tags and lettering, and the names of its gallery and those above.
  private func test(for sources: WordSources) throws -> Test {
    let inTexts = try index.texts(in: library).ids(holding: sources.words)
    var inOriginals = try originals(withAnyOf: sources.tags)
    for original in sources.lettered { inOriginals[original.rawValue] = true }
    let inNames = galleries(within: sources.galleries)

    return {
      inTexts[$0.tile.id.rawValue] || inOriginals[$0.origin.original]
        || inNames[$0.gallery.rawValue]
    }
  }

  private func testOfFacts(_ passes: @escaping (SearchIndex.Facts) -> Bool) throws -> Test {
    let facts = try index.facts(in: library)
    return { $0.origin.original != 0 && passes(facts[$0.origin.original]) }
  }

  private func originals(withAnyOf tags: [TagTable.StoredTag]) throws -> PagedMap<Bool> {
    var found = PagedMap(absent: false)
    for tag in tags { try library.tags.forEachOriginal(of: tag) { found[$0.rawValue] = true } }
    return found
  }

  private func galleries(within roots: [Gallery]) -> PagedMap<Bool> {
    PagedMap(roots.flatMap { index.tree.subtree(of: $0.id) }.map(\.id.rawValue))
  }

  private static func microseconds(at day: Day, later: Int) -> Int64? {
    LocalCalendar.start(year: day.year, month: day.month, day: day.day, later: later).map {
      $0 * 1_000_000
    }
  }
}

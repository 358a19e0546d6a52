import FoundationEssentials
import GLibBridge
import GalleryModel

/// The pictures that a filter is laid over.
package enum Scope: Sendable {
  /// A gallery's own pictures and its headings, or a smart gallery's results.
  case gallery(GalleryID)
  /// The pictures of all galleries that meet a query, in the galleries' order. Copies are one tile.
  case results(Query)
  /// The pictures that came into the library in the last `recentDays`, the latest drop first.
  case recent
  /// The groups of near copies, each under a heading.
  case duplicates

  package static let recentDays: Int64 = 30
  package static let everything: Scope = .results(Query())
}

/// Answers queries from a `SearchIndex` that is up to date.
struct Finder {
  private typealias Candidate = QueryMatcher.Candidate

  /// Gives nil for a picture that is filtered out.
  private typealias Filter = (Candidate) -> Verdict?

  /// Its index takes about 170 bytes for each picture.
  private static let mostPrepared: Int = 200_000

  let index: SearchIndex
  let library: Snapshot
  var options: FindOptions = FindOptions()

  func prepare() throws {
    guard index.tree.ordered.reduce(0, { $0 + $1.count }) <= Self.mostPrepared else { return }
    for gallery in index.tree.ordered { _ = try index.list(of: gallery.id, in: library) }
    _ = try index.origins(in: library)
    _ = try index.texts(in: library)
    _ = try index.ratings(in: library)
    _ = try index.facts(in: library)
  }

  /// The plain search, which lists every copy and knows no terms.
  func tiles(holding text: String) throws -> [Tile] {
    let words = Set(text.foldedForSearch.split(whereSeparator: \.isWhitespace))
    guard !words.isEmpty else { return [] }
    let candidates = try library.trigrams.candidates(
      for: words.map(String.init), limit: options.mostCandidates)
    let index = try candidates.map { try self.index.narrowed(to: $0, in: library) } ?? index
    let texts = try index.texts(in: library)
    var tiles = try index.tree.ordered.flatMap { try index.list(of: $0.id, in: library).tiles }
    for word in words where !tiles.isEmpty {
      let found = texts.ids(holding: String(word))
      tiles.removeAll { !found[$0.id.rawValue] }
    }
    return tiles
  }

  func tiles(in scope: Scope, meeting filter: Query, keeping kept: Set<PictureID>) throws
    -> TileList
  {
    let matcher = try QueryMatcher(filter, index: index, library: library, options: options)
    let passes = Self.filter(matcher, keeping: kept)
    var list: TileList
    switch scope {
    case .gallery(let id):
      if let query = index.tree[id]?.query {
        list = try smartResults(of: Query(query), keeping: kept, where: passes)
      } else {
        list = try filtered(id, origins: matcher.index.origins(in: library), where: passes)
      }
    case .results(let query): list = try results(of: query, keeping: kept, where: passes)
    case .recent: list = try recent(where: passes)
    case .duplicates: list = try duplicates(where: passes)
    }
    list.addRemarks(of: matcher.remarks)
    return list
  }

  private static func filter(_ matcher: QueryMatcher, keeping kept: Set<PictureID>) -> Filter {
    let isKept = PagedMap(kept.map(\.rawValue))
    return { matcher.verdict(on: $0) ?? (isKept[$0.tile.id.rawValue] ? Verdict() : nil) }
  }

  /// Pictures that are still loading are always shown, since they have nothing to test yet. Ranked
  /// pictures leave their sections.
  private func filtered(
    _ gallery: GalleryID, origins: PagedMap<SearchIndex.Origin>, where passes: Filter
  ) throws -> TileList {
    let whole = try index.list(of: gallery, in: library)
    var list = TileList()
    var ranked = RankedResults<Int>()
    func show(_ position: Int) {
      list.tiles.append(whole.tiles[position])
      list.positions.append(position + 1)
    }
    func append(_ range: Range<Int>) {
      for position in range {
        let tile = whole.tiles[position]
        let candidate = Candidate(tile: tile, gallery: gallery, origin: origins[tile.id.rawValue])
        guard let verdict = tile.isLoading ? Verdict() : passes(candidate) else { continue }
        if verdict.isPlain { show(position) } else { ranked.add(position, verdict) }
      }
    }

    append(0..<(whole.headings.first?.index ?? whole.tiles.count))
    for (number, heading) in whole.headings.enumerated() {
      let start = list.tiles.count
      let range = whole.range(ofHeading: number)
      append(range)
      let hiddenCount = range.count - (list.tiles.count - start)
      list.headings.append(
        TileList.Heading(section: heading.section, index: start, hiddenCount: hiddenCount))
    }
    list.unfilteredCount = whole.tiles.count
    guard !ranked.isEmpty else { return list }

    list.isRanked = true
    list.headings = []
    ranked.items(bySubject: false).forEach(show)
    let firstSubject = list.tiles.count
    ranked.items(bySubject: true).forEach(show)
    list.headSubjects(from: firstSubject)
    return list
  }

  /// A saved query with a wrong term shows nothing, rather than more than was asked for.
  private func smartResults(of query: Query, keeping kept: Set<PictureID>, where passes: Filter)
    throws -> TileList
  {
    var refusal = TileList()
    refusal.problems = QueryMatcher.problems(in: query, among: index.tree)
    return refusal.problems.isEmpty
      ? try results(of: query, keeping: kept, where: passes) : refusal
  }

  private func results(of query: Query, keeping kept: Set<PictureID>, where passes: Filter) throws
    -> TileList
  {
    let matcher = try QueryMatcher(
      query, keeping: kept, index: index, library: library, options: options)
    let meets = Self.filter(matcher, keeping: kept)
    var merger = CopyMerger()
    try forEachCandidate(in: matcher.index) { candidate in
      guard let verdict = meets(candidate) else { return }
      merger.add(candidate, verdict: passes(candidate)?.joined(with: verdict))
    }
    var list = merger.finish()
    list.addRemarks(of: matcher.remarks)
    return list
  }

  /// A cropped copy is a picture of its own, and so no duplicate.
  private func duplicates(where passes: Filter) throws -> TileList {
    guard let pairs = library.content?.nearCopies(), !pairs.isEmpty else { return TileList() }
    let isCropped = PagedMap(try library.adjustments.croppedPictures().map(\.rawValue))
    var groups = try DuplicateGroups(
      pairs, originals: index.originalsByKey(in: library), library: library)
    try forEachCandidate(in: index) { candidate in
      if !isCropped[candidate.tile.id.rawValue], passes(candidate) != nil { groups.add(candidate) }
    }
    return try groups.list()
  }

  /// A new copy of an old picture is not recent.
  private func recent(where passes: Filter) throws -> TileList {
    let start = (Int64(Date().timeIntervalSince1970) - Scope.recentDays * 86_400) * 1_000_000
    var firstAdded = PagedMap(absent: Int64.max)
    try forEachCandidate(in: index) { candidate in
      let origin = candidate.origin
      if origin.original != 0, origin.addedAt < firstAdded[origin.original] {
        firstAdded[origin.original] = origin.addedAt
      }
    }
    var drops: [Int64: [Candidate]] = [:]
    try forEachCandidate(in: index) { candidate in
      let time = min(candidate.origin.addedAt, firstAdded[candidate.origin.original])
      if time >= start { drops[time, default: []].append(candidate) }
    }
    var merger = CopyMerger()
    for (_, candidates) in drops.sorted(by: { $0.key > $1.key }) {
      for candidate in candidates {
        merger.add(candidate, verdict: passes(candidate))
      }
    }
    return merger.finish()
  }

  private func forEachCandidate(in index: SearchIndex, _ body: (Candidate) -> Void) throws {
    let origins = try index.origins(in: library)
    for gallery in index.tree.ordered {
      for tile in try index.list(of: gallery.id, in: library).tiles {
        body(Candidate(tile: tile, gallery: gallery.id, origin: origins[tile.id.rawValue]))
      }
    }
  }
}

extension TileList {
  fileprivate mutating func addRemarks(of other: TileList) {
    problems += other.problems
    pendingPhrases += other.pendingPhrases
    subjectSearch = subjectSearch ?? other.subjectSearch
  }
}

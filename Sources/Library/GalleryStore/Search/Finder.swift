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

  package static let recentDays: Int64 = 30
  package static let everything: Scope = .results(Query())
}

/// Answers queries from a `SearchIndex` that is up to date.
struct Finder {
  private typealias Candidate = QueryMatcher.Candidate

  let index: SearchIndex
  let library: Snapshot

  func prepare() throws {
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
    let matcher = try QueryMatcher(filter, index: index, library: library)
    let isKept = DenseMap(kept.map(\.rawValue))
    let passes: (Candidate) -> Bool = { isKept[$0.tile.id.rawValue] || matcher.matches($0) }
    var list: TileList
    switch scope {
    case .gallery(let id):
      if let query = index.tree[id]?.query {
        list = try smartResults(of: Query(query), keeping: isKept, where: passes)
      } else {
        list = try filtered(id, where: passes)
      }
    case .results(let query):
      list = try results(of: query, keeping: isKept, where: passes)
    case .recent:
      list = try recent(where: passes)
    }
    list.problems += QueryMatcher.problems(in: filter, among: index.tree)
    return list
  }

  /// Pictures that are still loading are always shown, since they have nothing to test yet.
  private func filtered(_ gallery: GalleryID, where passes: (Candidate) -> Bool) throws -> TileList
  {
    let whole = try index.list(of: gallery, in: library)
    let origins = try index.origins(in: library)
    var list = TileList()
    func append(_ range: Range<Int>) {
      for position in range {
        let tile = whole.tiles[position]
        let candidate = Candidate(tile: tile, gallery: gallery, origin: origins[tile.id.rawValue])
        guard tile.isLoading || passes(candidate) else { continue }
        list.tiles.append(tile)
        list.positions.append(position + 1)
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
    return list
  }

  /// A saved query with a wrong term shows nothing, rather than more than was asked for.
  private func smartResults(
    of query: Query, keeping isKept: DenseMap<Bool>, where passes: (Candidate) -> Bool
  ) throws -> TileList {
    var refusal = TileList()
    refusal.problems = QueryMatcher.problems(in: query, among: index.tree)
    return refusal.problems.isEmpty
      ? try results(of: query, keeping: isKept, where: passes) : refusal
  }

  private func results(
    of query: Query, keeping isKept: DenseMap<Bool>, where passes: (Candidate) -> Bool
  ) throws -> TileList {
    let matcher = try QueryMatcher(query, index: index, library: library)
    var merger = CopyMerger()
    try forEachCandidate { candidate in
      guard isKept[candidate.tile.id.rawValue] || matcher.matches(candidate) else { return }
      merger.add(candidate, isShown: passes(candidate))
    }
    var list = merger.list
    list.problems = QueryMatcher.problems(in: query, among: index.tree)
    return list
  }

  /// A new copy of an old picture is not recent.
  private func recent(where passes: (Candidate) -> Bool) throws -> TileList {
    let start = (Int64(Date().timeIntervalSince1970) - Scope.recentDays * 86_400) * 1_000_000
    var firstAdded = DenseMap(absent: Int64.max)
    try forEachCandidate { candidate in
      let origin = candidate.origin
      if origin.original != 0, origin.addedAt < firstAdded[origin.original] {
        firstAdded[origin.original] = origin.addedAt
      }
    }
    var drops: [Int64: [Candidate]] = [:]
    try forEachCandidate { candidate in
      let time = min(candidate.origin.addedAt, firstAdded[candidate.origin.original])
      if time >= start { drops[time, default: []].append(candidate) }
    }
    var merger = CopyMerger()
    for (_, candidates) in drops.sorted(by: { $0.key > $1.key }) {
      for candidate in candidates { merger.add(candidate, isShown: passes(candidate)) }
    }
    return merger.list
  }

  private func forEachCandidate(_ body: (Candidate) -> Void) throws {
    let origins = try index.origins(in: library)
    for gallery in index.tree.ordered {
      for tile in try index.list(of: gallery.id, in: library).tiles {
        body(Candidate(tile: tile, gallery: gallery.id, origin: origins[tile.id.rawValue]))
      }
    }
  }
}

/// Gathers results, in which the first copy of each original stands for the others.
private struct CopyMerger {
  private(set) var list: TileList = TileList()

  /// By original: the picture that is shown for it, or zero.
  private var shown: DenseMap<Int64> = DenseMap(absent: 0)
  private var isCounted: DenseMap<Bool> = DenseMap(absent: false)

  init() {
    list.unfilteredCount = 0
  }

  mutating func add(_ candidate: QueryMatcher.Candidate, isShown: Bool) {
    let original = candidate.origin.original
    if original == 0 || !isCounted[original] { list.unfilteredCount? += 1 }
    isCounted[original] = true
    guard isShown else { return }
    if original == 0 || shown[original] == 0 {
      list.tiles.append(candidate.tile)
      shown[original] = candidate.tile.id.rawValue
    } else {
      list.copies[PictureID(shown[original]), default: []].append(candidate.tile.id)
    }
  }
}

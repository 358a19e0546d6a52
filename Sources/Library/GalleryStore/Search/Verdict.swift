import GalleryModel

/// How well a picture meets a query.
struct Verdict {
  /// Whether it only shows the query's words, and has them in no text.
  var isBySubject: Bool = false
  /// Nil unless a term ranks it.
  var score: Float?

  /// Whether it keeps its place in the galleries' order.
  var isPlain: Bool { !isBySubject && score == nil }

  mutating func add(score more: Float) {
    score = (score ?? 0) + more
  }

  /// The verdict of two queries together.
  func joined(with other: Verdict) -> Verdict {
    var both = self
    both.isBySubject = isBySubject || other.isBySubject
    if let more = other.score { both.add(score: more) }
    return both
  }
}

/// The results that wait until all are known, to be put in order.
struct RankedResults<Item> {
  private var entries: [(item: Item, verdict: Verdict)] = []

  var isEmpty: Bool { entries.isEmpty }

  mutating func add(_ item: Item, _ verdict: Verdict) {
    entries.append((item, verdict))
  }

  /// The best first. Equals stay in the order in which they came.
  func items(bySubject: Bool) -> [Item] {
    let part = entries.filter { $0.verdict.isBySubject == bySubject }
    return part.sorted { $0.verdict.score ?? 0 > $1.verdict.score ?? 0 }.map(\.item)
  }
}

extension TileList {
  /// Heads the tiles from an index on, if there are any, as those that only show the words.
  mutating func headSubjects(from index: Int) {
    if index < tiles.count { headings.append(Heading(section: Section(.subject), index: index)) }
  }
}

import GalleryModel

/// Gathers results, in which the first copy of each original stands for the others.
struct CopyMerger {
  typealias Candidate = QueryMatcher.Candidate

  private var list: TileList = TileList()
  private var ranked: RankedResults<Candidate> = RankedResults()
  /// By original: the picture that is shown for it, or zero.
  private var shown: PagedMap<Int64> = PagedMap(absent: 0)
  private var isCounted: PagedMap<Bool> = PagedMap(absent: false)

  init() {
    list.unfilteredCount = 0
  }

  /// Without a verdict the picture is filtered out, and only counted.
  mutating func add(_ candidate: Candidate, verdict: Verdict?) {
    let original = candidate.origin.original
    if original == 0 || !isCounted[original] { list.unfilteredCount? += 1 }
    isCounted[original] = true
    guard let verdict else { return }
    if verdict.isPlain { show(candidate) } else { ranked.add(candidate, verdict) }
  }

  /// Call it once, after the last `add`.
  mutating func finish() -> TileList {
    list.isRanked = !ranked.isEmpty
    for candidate in ranked.items(bySubject: false) {
      show(candidate)
    }
    let firstSubject = list.tiles.count
    for candidate in ranked.items(bySubject: true) {
      show(candidate)
    }
    list.headSubjects(from: firstSubject)
    return list
  }

  private mutating func show(_ candidate: Candidate) {
    let original = candidate.origin.original
    if original == 0 || shown[original] == 0 {
      list.tiles.append(candidate.tile)
      shown[original] = candidate.tile.id.rawValue
    } else {
      list.copies[PictureID(shown[original]), default: []].append(candidate.tile.id)
    }
  }
}

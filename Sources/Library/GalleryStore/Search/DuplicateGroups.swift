import GalleryModel

/// Makes groups of pairs of near copies. Originals go by their IDs.
struct DuplicateGroups {
  private typealias Link = (original: Int64, isSame: Bool)

  private let library: Snapshot
  private var links: [Int64: [Link]] = [:]
  /// The originals that are in view, in the galleries' order.
  private var order: [Int64] = []
  private var copies: [Int64: [Tile]] = [:]

  /// Pairs that the user has kept apart are left out.
  init(_ pairs: [NearCopy], originals: [FileKey: Int64], library: Snapshot) throws {
    self.library = library
    let verdicts = try library.keptApart.verdicts()
    for pair in pairs {
      guard let one = originals[pair.one], let other = originals[pair.other],
        verdicts[one, default: []].isDisjoint(with: verdicts[other, default: []])
      else { continue }
      links[one, default: []].append((other, pair.isSame))
      links[other, default: []].append((one, pair.isSame))
    }
  }

  /// Brings a picture into view, if it has a near copy.
  mutating func add(_ candidate: QueryMatcher.Candidate) {
    let original = candidate.origin.original
    guard links[original] != nil else { return }
    if copies[original] == nil { order.append(original) }
    copies[original, default: []].append(candidate.tile)
  }

  /// The groups that are all the same come first. In the others, the most pictures that are the same as
  /// each other lead, and the rest count as probable. Either part starts with its largest picture.
  func list() throws -> TileList {
    let groups = components(of: order, bySameAlone: false).filter { $0.count > 1 }.map { members in
      let core = components(of: members, bySameAlone: true).max { $0.count < $1.count } ?? []
      let same = Set(core.count > 1 ? core : [])
      return (same: members.filter(same.contains), probable: members.filter { !same.contains($0) })
    }
    var list = TileList()
    for group in groups.filter(\.probable.isEmpty) + groups.filter({ !$0.probable.isEmpty }) {
      let number = (group.same + group.probable).min() ?? 0
      let section = Section(group.probable.isEmpty ? .same : .probable, number: number)
      list.headings.append(TileList.Heading(section: section, index: list.tiles.count))
      try append(group.same, to: &list)
      let firstProbable = list.tiles.count
      try append(group.probable, to: &list)
      list.probableCopies.formUnion(list.tiles[firstProbable...].map(\.id))
    }
    list.isRanked = true
    return list
  }

  private func append(_ originals: [Int64], to list: inout TileList) throws {
    let sized = try originals.compactMap { id in
      try library.originals[OriginalID(id)].map { (id: id, file: $0) }
    }
    for (id, _) in sized.sorted(by: { $0.file.isLarger(than: $1.file) }) {
      guard let tiles = copies[id], let first = tiles.first else { continue }
      list.tiles.append(first)
      list.origins[first.id] = try library.originals.origin(of: OriginalID(id))
      if tiles.count > 1 { list.copies[first.id] = tiles.dropFirst().map(\.id) }
    }
  }

  /// The sets of originals that links connect.
  private func components(of originals: [Int64], bySameAlone: Bool) -> [[Int64]] {
    var unseen = Set(originals)
    return originals.compactMap { start in
      guard unseen.remove(start) != nil else { return nil }
      var members = [start]
      var next = 0
      while next < members.count {
        for link in links[members[next], default: []] where link.isSame || !bySameAlone {
          if unseen.remove(link.original) != nil { members.append(link.original) }
        }
        next += 1
      }
      return members
    }
  }
}

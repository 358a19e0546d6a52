import GalleryModel

/// The steps of analysing a picture, the quickest first.
package enum Stage: CaseIterable, Sendable {
  /// Its palette and its perceptual hash.
  case look
  /// The model's vector.
  case subject
  case lettering
}

/// Which originals still need which stage.
struct Backlog {
  /// The originals up to this one have been looked up in the index.
  private(set) var lastSurveyed: OriginalID = OriginalID(0)
  private(set) var surveyedCount: Int = 0
  /// These go through every stage before any other does.
  var preferred: [OriginalID] = []

  /// By stage, and then by ID.
  private var isNeeded: [Stage: [Bool]] = [:]
  private var counts: [Stage: Int] = [:]

  func count(of stage: Stage) -> Int {
    counts[stage] ?? 0
  }

  /// Originals must come in the order of their IDs.
  mutating func add(_ id: OriginalID, needing stages: [Stage]) {
    lastSurveyed = id
    surveyedCount += 1
    for stage in stages {
      let gap = Int(id.rawValue) - (isNeeded[stage]?.count ?? 0)
      isNeeded[stage, default: []] += repeatElement(false, count: gap) + [true]
      counts[stage, default: 0] += 1
    }
  }

  mutating func finish(_ stage: Stage, of id: OriginalID) {
    guard needs(id, stage) else { return }
    isNeeded[stage]?[Int(id.rawValue)] = false
    counts[stage]? -= 1
    // Otherwise `next` would pass over all that is done, each time.
    while isNeeded[stage]?.last == false { isNeeded[stage]?.removeLast() }
  }

  /// The next work among some stages. After the preferred originals, the newest come first.
  func next(among stages: [Stage], limit: Int) -> (stage: Stage, ids: [OriginalID])? {
    let open = stages.filter { count(of: $0) > 0 }
    for stage in open {
      let ids = Array(preferred.lazy.filter { needs($0, stage) }.prefix(limit))
      if !ids.isEmpty { return (stage, ids) }
    }
    guard let stage = open.first, let flags = isNeeded[stage] else { return nil }
    return (
      stage,
      flags.indices.reversed().lazy.filter { flags[$0] }.prefix(limit).map { OriginalID(Int64($0)) }
    )
  }

  private func needs(_ id: OriginalID, _ stage: Stage) -> Bool {
    let flags = isNeeded[stage] ?? []
    return id.rawValue < flags.count && flags[Int(id.rawValue)]
  }
}

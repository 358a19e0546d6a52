import GalleryModel

/// The edits that change where pictures stand.
struct OrderEdits {
  let library: Transaction

  private var pictures: PictureTable { library.pictures }

  func move(_ ids: [PictureID], to gallery: GalleryID, before anchor: Anchor?) throws -> Effect {
    try library.longWrite.begin(.moving, steps: 2 * ids.count)
    var seen = PictureSet()
    var old: [Place] = []
    old.reserveCapacity(ids.count)
    try library.longWrite.forEachPage(of: ids) { page in
      for place in try library.batches.places(of: page) where !seen.contains(place.picture) {
        seen.insert(place.picture)
        old.append(place)
      }
    }
    let keys = try library.order.freeKeys(old.count, in: gallery, before: anchor)
    guard try changesOrder(old, movingTo: keys, in: gallery) else { return Effect() }
    try relocate(old, to: gallery, at: keys)
    return Effect(inverse: .put(old), pictures: old.map(\.picture))
  }

  func put(_ places: [Place]) throws -> Effect {
    var old: [Place] = []
    // In the table's own order, each of its pages is written once.
    let ordered =
      places.count > LongWrite.pageLength
      ? places.sorted { $0.picture.rawValue < $1.picture.rawValue } : places
    try library.longWrite.forEachPage(of: ordered) { page in
      for place in page {
        guard let current = try pictures.place(of: place.picture), current != place,
          try canReturn(to: place)
        else { continue }
        let key = try library.order.freeKey(at: place.key, in: place.gallery)
        try pictures.move(from: current, to: place.gallery, at: key)
        old.append(current)
      }
    }
    return Effect(inverse: old.isEmpty ? .nothing : .put(old), pictures: old.map(\.picture))
  }

  func sort(
    _ ids: [PictureID]?, in gallery: GalleryID, by arrange: ([PictureID]) throws -> [PictureID]
  ) throws -> Effect {
    let runs = try library.runs(of: ids, in: gallery)
    try library.longWrite.begin(.sorting, steps: 2 * runs.reduce(0) { $0 + $1.pictures.count })
    var steps: [Effect] = []
    for (run, end) in runs {
      let sorted = try arrange(run)
      guard sorted != run else { continue }
      if ids == nil {
        steps.append(try reorder(run, as: sorted, in: gallery, before: end.map { .heading($0) }))
      } else {
        steps.append(try put(sorted, inPlacesOf: run, in: gallery))
      }
    }
    return Effect(steps)
  }

  func arrange(_ ids: [PictureID], in gallery: GalleryID) throws -> Effect {
    let ranks = Dictionary(zip(ids, 0...)) { first, _ in first }
    let isWhole = try pictures.ids(in: gallery).allSatisfy { ranks[$0] != nil }
    return try sort(isWhole ? nil : ids, in: gallery) {
      $0.sorted { ranks[$0] ?? 0 < ranks[$1] ?? 0 }
    }
  }

  func swap(_ one: PictureID, _ other: PictureID) throws -> Effect {
    guard one != other, let gallery = try pictures.place(of: one)?.gallery,
      try pictures.place(of: other)?.gallery == gallery
    else { return Effect() }
    return try put([one, other], inPlacesOf: [other, one], in: gallery)
  }

  private func put(_ ids: [PictureID], inPlacesOf others: [PictureID], in gallery: GalleryID) throws
    -> Effect
  {
    let keys = try others.flatMap {
      try library.order.freeKeys(1, in: gallery, before: .picture($0))
    }
    return try put(zip(ids, keys).map { Place(picture: $0, gallery: gallery, key: $1) })
  }

  /// Like `move`, for all the live pictures in front of an anchor, whose places are then read from the index in one pass.
  private func reorder(
    _ run: [PictureID], as sorted: [PictureID], in gallery: GalleryID, before anchor: Anchor?
  ) throws -> Effect {
    guard let first = try run.first.flatMap(pictures.place(of:)) else { return Effect() }
    var ranks = PagedMap<Int32>(absent: 0)
    for (rank, id) in sorted.enumerated() { ranks[id.rawValue] = Int32(rank) }
    var old = [Place](repeating: first, count: run.count)
    try pictures.forEachLivePlace(from: first, count: run.count) {
      old[Int(ranks[$0.picture.rawValue])] = $0
    }
    try relocate(
      old, to: gallery, at: library.order.freeKeys(old.count, in: gallery, before: anchor))
    return Effect(inverse: .put(old), pictures: sorted)
  }

  /// Writes the rows in the table's own order, so that each of its pages is written once.
  private func relocate(_ places: [Place], to gallery: GalleryID, at keys: [OrderKey]) throws {
    let pictures = pictures
    let byID = places.indices.sorted { places[$0].picture.rawValue < places[$1].picture.rawValue }
    try library.longWrite.forEachPage(of: byID) { page in
      for index in page { try pictures.move(from: places[index], to: gallery, at: keys[index]) }
    }
  }

  /// False if the pictures already stand side by side at the destination, as after a drop in place.
  private func changesOrder(_ old: [Place], movingTo keys: [OrderKey], in gallery: GalleryID) throws
    -> Bool
  {
    guard let first = old.first, let last = old.last, let key = keys.first else { return false }
    let isInOrder = zip(old, old.dropFirst()).allSatisfy { $0.key < $1.key }
    guard isInOrder, old.allSatisfy({ $0.gallery == gallery }) else { return true }
    let span = min(first.key, key)...max(last.key, key)
    let heading = try library.sections.section(after: span.lowerBound, in: gallery)
    if let heading, span.contains(heading.key) { return true }
    return try pictures.ids(in: gallery, keys: span, limit: old.count + 1) != old.map(\.picture)
  }

  /// A live picture does not return to a gallery that has been trashed since, which would hide it.
  private func canReturn(to place: Place) throws -> Bool {
    guard let lifecycle = try library.galleries.lifecycle(of: place.gallery) else { return false }
    return try lifecycle == .live || pictures.status(of: place.picture)?.lifecycle != .live
  }
}

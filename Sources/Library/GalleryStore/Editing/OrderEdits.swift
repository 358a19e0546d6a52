import GalleryModel

/// The edits that change where pictures stand.
struct OrderEdits {
  let library: Transaction

  private var pictures: PictureTable { library.pictures }

  func move(_ ids: [PictureID], to gallery: GalleryID, before anchor: Anchor?) throws -> Effect {
    let pictures = pictures
    var seen = Set<PictureID>(minimumCapacity: ids.count)
    let old = try ids.filter { seen.insert($0).inserted }.compactMap(pictures.place(of:))
    let keys = try library.order.freeKeys(old.count, in: gallery, before: anchor)
    guard try changesOrder(old, movingTo: keys, in: gallery) else { return Effect() }
    for (place, key) in zip(old, keys) { try pictures.move(from: place, to: gallery, at: key) }
    return Effect(inverse: .put(old), pictures: old.map(\.picture))
  }

  func put(_ places: [Place]) throws -> Effect {
    var old: [Place] = []
    for place in places {
      guard let current = try pictures.place(of: place.picture), current != place,
        try canReturn(to: place)
      else { continue }
      let key = try library.order.freeKey(at: place.key, in: place.gallery)
      try pictures.move(from: current, to: place.gallery, at: key)
      old.append(current)
    }
    return Effect(inverse: old.isEmpty ? .nothing : .put(old), pictures: old.map(\.picture))
  }

  func sort(_ ids: [PictureID]?, in gallery: GalleryID, by arrange: ([Picture]) -> [Picture]) throws
    -> Effect
  {
    var steps: [Effect] = []
    for (run, end) in try library.runs(of: ids, in: gallery) {
      let sorted = arrange(run).map(\.id)
      guard sorted != run.map(\.id) else { continue }
      if ids == nil {
        steps.append(try move(sorted, to: gallery, before: end.map { .heading($0) }))
      } else {
        steps.append(try put(sorted, inPlacesOf: run.map(\.id), in: gallery))
      }
    }
    return Effect(steps)
  }

  func arrange(_ ids: [PictureID], in gallery: GalleryID) throws -> Effect {
    let ranks = Dictionary(zip(ids, 0...)) { first, _ in first }
    let isWhole = try pictures.tiles(in: gallery).allSatisfy { ranks[$0.id] != nil }
    return try sort(isWhole ? nil : ids, in: gallery) {
      $0.sorted { ranks[$0.id] ?? 0 < ranks[$1.id] ?? 0 }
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

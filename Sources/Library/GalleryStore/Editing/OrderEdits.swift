import GalleryModel

/// The edits that change where pictures stand.
struct OrderEdits {
  let library: Transaction

  private var pictures: PictureTable { library.pictures }

  func move(_ ids: [PictureID], to gallery: GalleryID, before anchor: PictureID?) throws -> Effect {
    let pictures = pictures
    var seen = Set<PictureID>(minimumCapacity: ids.count)
    let old = try ids.filter { seen.insert($0).inserted }.compactMap(pictures.place(of:))
    let keys = try pictures.freeKeys(old.count, in: gallery, before: anchor)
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
      // Another picture may have been given the key since. Only a key right beside it keeps the
      // order among the keys that earlier undo steps remember.
      var key = place.key
      while try pictures.isTaken(key, in: place.gallery) { key = key.justBefore }
      try pictures.move(from: current, to: place.gallery, at: key)
      old.append(current)
    }
    return Effect(inverse: old.isEmpty ? .nothing : .put(old), pictures: old.map(\.picture))
  }

  func sort(_ ids: [PictureID]?, in gallery: GalleryID, by order: PictureOrder) throws -> Effect {
    let chosen = ids.map(Set.init)
    let current = try pictures.all(in: gallery).filter { chosen?.contains($0.id) ?? true }
    let sorted = order.arrange(current).map(\.id)
    guard sorted != current.map(\.id) else { return Effect() }
    guard chosen != nil else { return try move(sorted, to: gallery, before: nil) }
    let keys = try current.flatMap { try pictures.freeKeys(1, in: gallery, before: $0.id) }
    return try put(zip(sorted, keys).map { Place(picture: $0, gallery: gallery, key: $1) })
  }

  /// False if the pictures already stand side by side at the destination, as after a drop in place.
  private func changesOrder(_ old: [Place], movingTo keys: [OrderKey], in gallery: GalleryID) throws
    -> Bool
  {
    guard let first = old.first, let last = old.last, let key = keys.first else { return false }
    let isInOrder = zip(old, old.dropFirst()).allSatisfy { $0.key < $1.key }
    guard isInOrder, old.allSatisfy({ $0.gallery == gallery }) else { return true }
    let span = min(first.key, key)...max(last.key, key)
    return try pictures.ids(in: gallery, keys: span, limit: old.count + 1) != old.map(\.picture)
  }

  /// A live picture does not return to a gallery that has been trashed since, which would hide it.
  private func canReturn(to place: Place) throws -> Bool {
    guard let lifecycle = try library.galleries.lifecycle(of: place.gallery) else { return false }
    return try lifecycle == .live || pictures.status(of: place.picture)?.lifecycle != .live
  }
}

import GalleryModel

/// What an edit did.
package struct Effect: Sendable {
  package var inverse: Edit
  /// Every picture that was added, moved, trashed, restored or changed.
  package var pictures: [PictureID]
  /// The gallery that was made or brought back.
  package var gallery: GalleryID?

  package init(inverse: Edit = .nothing, pictures: [PictureID] = [], gallery: GalleryID? = nil) {
    self.inverse = inverse
    self.pictures = pictures
    self.gallery = gallery
  }

  /// The effect of several edits, one after another.
  package init(_ steps: [Effect]) {
    let inverses: [Edit] = steps.reversed().map(\.inverse).filter { $0 != .nothing }
    self.init(
      inverse: inverses.count == 1 ? inverses[0] : .sequence(inverses),
      pictures: steps.flatMap(\.pictures),
      gallery: steps.compactMap(\.gallery).last)
  }
}

extension Library {
  @discardableResult
  package func apply(_ edit: Edit) throws -> Effect {
    try write {
      switch edit {
      case .add(let arrivals, let gallery, let anchor):
        return try add(arrivals, to: gallery, before: anchor)
      case .move(let ids, let gallery, let anchor):
        return try move(ids, to: gallery, before: anchor)
      case .put(let places):
        return try put(places)
      case .trash(let ids):
        return try setTrashed(ids, at: Self.now)
      case .restore(let ids):
        return try setTrashed(ids, at: nil)
      case .retract(let ids):
        return try retract(ids)
      case .copy(let ids, let gallery, let anchor, let allowsDuplicates):
        return try copy(ids, to: gallery, before: anchor, allowsDuplicates: allowsDuplicates)
      case .describe(let id, let title, let note):
        return try describe(id, title: title, note: note)
      case .sort(let ids, let gallery, let order):
        return try sort(ids, in: gallery, by: order)
      case .replace(let id, let other):
        return try replace(id, with: other)
      case .renameGallery(let id, let name):
        return try renameGallery(id, to: name)
      case .moveGallery(let id, let anchor):
        return try moveGallery(id, before: anchor)
      case .retractGallery(let id):
        return try trashGallery(id, at: tiles(in: id).isEmpty ? Self.retracted : Self.now)
      case .createGallery(let name, let anchor):
        return try createGallery(named: name, before: anchor)
      case .trashGallery(let id):
        return try trashGallery(id, at: Self.now)
      case .restoreGallery(let id):
        return try restoreGallery(id)
      case .sequence(let edits):
        return Effect(try edits.map(apply))
      }
    }
  }

  func place(of id: PictureID) throws -> Place? {
    try database.first("SELECT gallery, position FROM pictures WHERE id = ?", id) {
      Place(picture: id, gallery: $0.galleryID(0), key: $0.key(1))
    }
  }

  /// Unused keys just before a picture. Trashed pictures count as neighbours, since they may return.
  func keys(_ count: Int, in gallery: GalleryID, before anchor: PictureID?) throws -> [OrderKey] {
    let upper: OrderKey? = try anchor.flatMap(place(of:)).flatMap {
      $0.gallery == gallery ? $0.key : nil
    }
    let lower: OrderKey? = try database.first(
      """
      SELECT position FROM pictures WHERE gallery = ? AND position < coalesce(?, x'ffffffffffffff')
      ORDER BY position DESC LIMIT 1
      """, gallery, upper
    ) { $0.key(0) }
    return OrderKey.between(lower, upper, count: count)
  }

  private func add(_ arrivals: [Arrival], to gallery: GalleryID, before anchor: PictureID?) throws
    -> Effect
  {
    try requireLive(gallery)
    let now: Int64 = Self.now
    let ids: [PictureID] = try zip(arrivals, keys(arrivals.count, in: gallery, before: anchor)).map
    {
      arrival, key in
      try database.run(
        """
        INSERT INTO pictures (gallery, position, state, aspect_ratio, added_at) VALUES (?, ?, 'loading', ?, ?)
        """, gallery, key, Double(arrival.aspectRatio), now)
      let id = PictureID(database.lastInsertedID)
      try database.run(
        "INSERT INTO texts (id, title, source, page, plan, search_text) VALUES (?, ?, ?, ?, ?, ?)",
        id, arrival.title, arrival.source, arrival.page, arrival.plan,
        Self.searchText(title: arrival.title, note: "", source: arrival.source, page: arrival.page))
      return id
    }
    return Effect(inverse: ids.isEmpty ? .nothing : .trash(ids), pictures: ids)
  }

  private func move(_ ids: [PictureID], to gallery: GalleryID, before anchor: PictureID?) throws
    -> Effect
  {
    try requireLive(gallery)
    var seen: Set<PictureID> = []
    let old: [Place] = try ids.filter { seen.insert($0).inserted }.compactMap(place(of:))
    let keys: [OrderKey] = try keys(old.count, in: gallery, before: anchor)
    guard try changesOrder(old, movingTo: keys, in: gallery) else { return Effect() }
    for (place, key) in zip(old, keys) { try move(from: place, to: gallery, key) }
    return Effect(inverse: .put(old), pictures: old.map(\.picture))
  }

  /// False if the pictures already stand side by side at the destination, as after a drop in place.
  private func changesOrder(_ old: [Place], movingTo keys: [OrderKey], in gallery: GalleryID) throws
    -> Bool
  {
    guard let first = old.first, let last = old.last, let key = keys.first else { return false }
    guard old.allSatisfy({ $0.gallery == gallery }),
      zip(old, old.dropFirst()).allSatisfy({ $0.key < $1.key })
    else { return true }
    let spanned: [PictureID] = try database.rows(
      """
      SELECT id FROM pictures WHERE gallery = ? AND trashed_at IS NULL AND position BETWEEN ? AND ?
      ORDER BY position LIMIT ?
      """, gallery, min(first.key, key), max(last.key, key), old.count + 1
    ) { $0.pictureID(0) }
    return spanned != old.map(\.picture)
  }

  /// A live picture stays where it is if its old gallery has been deleted since, and would hide it.
  private func put(_ places: [Place]) throws -> Effect {
    var old: [Place] = []
    for place in places {
      guard let current = try self.place(of: place.picture), current != place,
        try isLive(place.gallery) || (exists(place.gallery) && isTrashed(place.picture))
      else { continue }
      // Another picture may have been given the key. Any other distance from it would upset the
      // order among the keys that earlier undo steps remember.
      var key: OrderKey = place.key
      while try database.exists(
        "FROM pictures WHERE gallery = ? AND position = ?", place.gallery, key)
      {
        key = key.justBefore
      }
      try move(from: current, to: place.gallery, key)
      old.append(current)
    }
    return Effect(inverse: old.isEmpty ? .nothing : .put(old), pictures: old.map(\.picture))
  }

  /// Naming the gallery runs its checks and counts, even if it is the same.
  private func move(from place: Place, to gallery: GalleryID, _ key: OrderKey) throws {
    if gallery == place.gallery {
      try database.run("UPDATE pictures SET position = ? WHERE id = ?", key, place.picture)
    } else {
      try database.run(
        "UPDATE pictures SET gallery = ?, position = ? WHERE id = ?", gallery, key, place.picture)
    }
  }
}

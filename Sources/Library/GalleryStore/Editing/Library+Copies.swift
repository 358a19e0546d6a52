import GalleryModel
import Texts

/// The edits that copy, describe and sort pictures.
extension Library {
  /// Copies share their originals' files. Pictures that have not arrived are left out.
  func copy(
    _ ids: [PictureID], to gallery: GalleryID, before anchor: PictureID?, allowsDuplicates: Bool
  ) throws -> Effect {
    try requireLive(gallery)
    let now: Int64 = Self.now
    let copies: [PictureID] = try zip(ids, keys(ids.count, in: gallery, before: anchor)).compactMap
    { id, key in
      let added: Int = try database.run(
        """
        INSERT INTO pictures (gallery, position, added_at, state, sha256, aspect_ratio, average_color)
        SELECT ?1, ?2, ?3, state, sha256, aspect_ratio, average_color
        FROM pictures own WHERE id = ?4 AND state = 'ready' AND (?5 OR NOT EXISTS
          (SELECT 1 FROM pictures INDEXED BY pictures_by_original
           WHERE sha256 = own.sha256 AND gallery = ?1 AND trashed_at IS NULL AND added_at != ?3))
        """, gallery, key, now, id, allowsDuplicates ? 1 : 0)
      guard added > 0 else { return nil }
      let copy = PictureID(database.lastInsertedID)
      try database.run(
        """
        INSERT INTO texts (id, title, note, source, page, search_text)
        SELECT ?, title, note, source, page, search_text FROM texts WHERE id = ?
        """, copy, id)
      return copy
    }
    return Effect(inverse: copies.isEmpty ? .nothing : .retract(copies), pictures: copies)
  }

  func describe(_ id: PictureID, title newTitle: String?, note newNote: String?) throws -> Effect {
    guard let old = try pictures([id]).first else { return Effect() }
    let tidy: String = newTitle?.withoutControlCharacters.trimmed ?? ""
    let (title, note): (String, String) = (tidy.isEmpty ? old.title : tidy, newNote ?? old.note)
    guard title != old.title || note != old.note else { return Effect() }
    try database.run(
      "UPDATE texts SET title = ?, note = ?, search_text = ?, is_described = 1 WHERE id = ?",
      title, note,
      Self.searchText(title: title, note: note, source: old.source, page: old.page), id)
    return Effect(inverse: .describe(id, title: old.title, note: old.note), pictures: [id])
  }

  /// Sorts some of a gallery's pictures among their own places, or all of them if `ids` is nil.
  func sort(_ ids: [PictureID]?, in gallery: GalleryID, by order: PictureOrder) throws -> Effect {
    let chosen: Set<PictureID>? = ids.map(Set.init)
    let current: [Picture] = try pictures(in: gallery).filter { chosen?.contains($0.id) ?? true }
    let sorted: [PictureID] = order.arrange(current).map(\.id)
    guard sorted != current.map(\.id) else { return Effect() }
    guard chosen != nil else { return try apply(.move(sorted, to: gallery, before: nil)) }
    let keys: [OrderKey] = try current.flatMap { try self.keys(1, in: gallery, before: $0.id) }
    return try apply(.put(zip(sorted, keys).map { Place(picture: $0, gallery: gallery, key: $1) }))
  }

  /// The new picture takes the old one's place and note, and the old one goes to the trash.
  func replace(_ id: PictureID, with other: PictureID) throws -> Effect {
    guard id != other, let old = try pictures([id]).first, let new = try pictures([other]).first,
      new.state == .ready
    else { return Effect() }
    let arrival: Effect = try apply(
      new.gallery == old.gallery
        ? .sequence([.move([other], to: old.gallery, before: id), .restore([other])])
        : .copy([other], to: old.gallery, before: id, allowsDuplicates: true))
    guard let successor = new.gallery == old.gallery ? other : arrival.pictures.first else {
      return Effect()
    }
    // Neither note is lost.
    let note: String = (new.note == old.note ? [old.note] : [old.note, new.note]).filter {
      !$0.isEmpty
    }.joined(separator: "\n\n")
    var effect = Effect([
      arrival, try describe(successor, title: nil, note: note), try apply(.trash([id])),
    ])
    effect.pictures = [successor, id]
    return effect
  }

  /// The same with a picture that has just been loaded.
  package func replace(_ id: PictureID, with staged: StagedPicture) throws -> Effect {
    try write {
      guard let gallery = try place(of: id)?.gallery,
        let new = try append([staged], to: gallery).first?.id
      else { return Effect() }
      return Effect([Effect(inverse: .trash([new])), try replace(id, with: new)])
    }
  }
}

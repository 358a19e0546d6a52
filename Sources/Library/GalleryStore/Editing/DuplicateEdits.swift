import GalleryModel

/// The edits that settle a group of near copies.
struct DuplicateEdits {
  let library: Transaction

  /// In each gallery that had any of the others, the kept picture ends up in the group's first place.
  func keep(_ id: PictureID, over others: [PictureID]) throws -> Effect {
    guard let kept = try library.pictures[id], kept.lifecycle == .live, kept.original != nil else {
      return Effect()
    }
    let rivals = try rivals(of: kept, among: others)
    guard !rivals.isEmpty else { return Effect() }

    // Every copy is made before any inherits, so that no gallery gets another's notes.
    var steps: [Effect] = []
    var heirs: [GalleryID: PictureID] = [:]
    for rival in rivals where heirs[rival.gallery] == nil {
      let (heir, arrival) = try place(kept, noLaterThan: rival)
      heirs[rival.gallery] = heir
      steps.append(arrival)
    }
    // A described picture without a note surely has a typed title, so those go first.
    for rival in rivals.filter(\.note.isEmpty) + rivals.filter({ !$0.note.isEmpty }) {
      if let heir = heirs[rival.gallery] {
        steps.append(try library.contentEdits.pass(from: rival, to: heir))
      }
    }
    steps.append(
      try library.markEdits.mark([id], with: Self.merging(rivals.map(\.marks), into: kept.marks)))
    steps.append(try library.trashEdits.trash(rivals.map(\.id)))
    var effect = Effect(steps)
    effect.pictures = [id] + rivals.map(\.id)
    return effect
  }

  func keepApart(_ ids: [PictureID]) throws -> Effect {
    let originals = try library.pictures.originals(of: ids)
    guard originals.count > 1 else { return Effect() }
    library.markEdits.noteChange(of: originals)
    return Effect(
      inverse: .rejoin(ids, verdict: try library.keptApart.insert(originals)), pictures: ids)
  }

  func rejoin(_ ids: [PictureID], verdict: Int64) throws -> Effect {
    library.markEdits.noteChange(of: try library.pictures.originals(of: ids))
    try library.keptApart.delete(verdict)
    return Effect(inverse: .keepApart(ids), pictures: ids)
  }

  /// All tags, the most stars, and a pick. A reject does not pass on, since it was meant for the lesser copy.
  private static func merging(_ others: [Marks], into own: Marks) -> [MarkChange] {
    var changes = others.flatMap(\.tags).map(MarkChange.tag)
    changes.append(.stars(others.map(\.stars).reduce(own.stars, max)))
    if others.contains(where: { $0.flag == .pick }) { changes.append(.flag(.pick)) }
    return changes
  }

  /// Every live copy of the others, in the order of their places. A cropped one is a picture of its own.
  private func rivals(of kept: Picture, among others: [PictureID]) throws -> [Picture] {
    let named = try library.pictures.all(others).filter {
      $0.original != nil && $0.original != kept.original
    }
    let ids = Set(try named.flatMap(library.pictures.liveCopies).map(\.id))
    let places = try ids.compactMap(library.pictures.place(of:)).filter {
      try library.galleries.lifecycle(of: $0.gallery) == .live
    }
    let ordered = places.sorted { ($0.gallery.rawValue, $0.key) < ($1.gallery.rawValue, $1.key) }
    return try library.pictures.all(ordered.map(\.picture)).filter { $0.adjustments.crop == nil }
  }

  /// Brings the kept picture to a rival's place, unless that gallery has it further ahead.
  private func place(_ kept: Picture, noLaterThan rival: Picture) throws -> (
    heir: PictureID?, arrival: Effect
  ) {
    let destination = Destination(rival.gallery, before: rival.id)
    let copies = try library.pictures.liveCopies(of: kept).filter { $0.gallery == rival.gallery }
      .map(\.id)
    let whole = try library.pictures.all(copies).filter { $0.adjustments.crop == nil }.map(\.id)
    guard let heir = whole.contains(kept.id) ? kept.id : whole.first else {
      let copying = try library.apply(.copy([kept.id], to: destination, allowsDuplicates: true))
      return (copying.pictures.first, copying)
    }
    let keys = try [heir, rival.id].compactMap(library.pictures.place(of:)).map(\.key)
    return (
      heir, keys == keys.sorted() ? Effect() : try library.apply(.move([heir], to: destination))
    )
  }
}

import GalleryModel
import Texts

/// The edits that copy, describe and replace pictures.
struct ContentEdits {
  let library: Transaction

  /// Copies share their originals' files.
  func copy(
    _ ids: [PictureID], to gallery: GalleryID, before anchor: Anchor?, allowsDuplicates: Bool
  ) throws -> Effect {
    let wanted = try copyable(ids, to: gallery, allowsDuplicates: allowsDuplicates)
    let keys = try library.order.freeKeys(wanted.count, in: gallery, before: anchor)
    let copies = try zip(wanted, keys).map { id, key in
      let copy = try library.pictures.insertCopy(of: id, in: gallery, at: key, now: library.now)
      try library.texts.copy(from: id, to: copy)
      try library.adjustments.copy(from: id, to: copy)
      return copy
    }
    return Effect(inverse: copies.isEmpty ? .nothing : .undoCopies(copies), pictures: copies)
  }

  func moveOrCopy(_ ids: [PictureID], to gallery: GalleryID, before anchor: Anchor?) throws
    -> Effect
  {
    let own = Set(try ids.filter { try library.pictures.status(of: $0)?.gallery == gallery })
    let others = try copyable(
      ids.filter { !own.contains($0) }, to: gallery, allowsDuplicates: false)
    let copying = try copy(others, to: gallery, before: anchor, allowsDuplicates: true)
    let copies = Dictionary(zip(others, copying.pictures)) { first, _ in first }
    let arrivals = ids.compactMap { own.contains($0) ? $0 : copies[$0] }
    var effect = Effect([
      copying, try library.orderEdits.move(arrivals, to: gallery, before: anchor),
    ])
    effect.pictures = arrivals
    return effect
  }

  func describe(_ id: PictureID, with patch: PicturePatch) throws -> Effect {
    guard let old = try library.texts[id] else { return Effect() }
    var new = patch.applied(to: old)
    if let title = patch.title?.asOneLine { new.title = title.isEmpty ? old.title : title }
    guard new != old else { return Effect() }
    try library.texts.save(new, of: id, isDescribed: true)
    return Effect(inverse: .describe(id, PicturePatch(from: new, to: old)), pictures: [id])
  }

  func setDescribed(_ isDescribed: Bool, _ id: PictureID) throws -> Effect {
    try library.texts.setDescribed(isDescribed, id)
    return Effect(inverse: .setDescribed(id, !isDescribed))
  }

  func describeEach(_ patches: [PictureID: PicturePatch]) throws -> Effect {
    var inverses: [PictureID: PicturePatch] = [:]
    var changed: [PictureID] = []
    for (id, patch) in patches.sorted(by: { $0.key.rawValue < $1.key.rawValue }) {
      guard case .describe(_, let inverse) = try describe(id, with: patch).inverse else { continue }
      inverses[id] = inverse
      changed.append(id)
    }
    return Effect(inverse: changed.isEmpty ? .nothing : .describeEach(inverses), pictures: changed)
  }

  func retitle(_ ids: [PictureID], by pattern: TitlePattern) throws -> Effect {
    var patches: [PictureID: PicturePatch] = [:]
    for (id, title) in try library.titles(of: ids, by: pattern, count: ids.count) {
      try TextLimit.title.check(title)
      patches[id] = PicturePatch(title: title)
    }
    return try describeEach(patches)
  }

  func replace(_ id: PictureID, with other: PictureID) throws -> Effect {
    guard id != other, let old = try library.pictures[id], let new = try library.pictures[other],
      new.state == .ready
    else { return Effect() }
    let destination = Destination(old.gallery, before: id)
    let isNeighbour = new.gallery == old.gallery
    let arrival = try library.apply(
      isNeighbour
        ? .sequence([.move([other], to: destination), .restore([other])])
        : .copy([other], to: destination, allowsDuplicates: true))
    guard let successor = isNeighbour ? other : arrival.pictures.first else { return Effect() }
    let passing = try pass(from: old, to: successor)
    let marking = try library.markEdits.adopt(old.marks, for: successor)
    var effect = Effect([arrival, passing, marking, try library.trashEdits.trash([id])])
    effect.pictures = [successor, id]
    return effect
  }

  /// Gives a picture's note, its typed title, and its place on the shelf or as a cover to its successor.
  func pass(from old: Picture, to successor: PictureID) throws -> Effect {
    let ownNote = try library.texts[successor]?.note ?? ""
    let hasOldNote = "\n\n\(ownNote)\n\n".contains("\n\n\(old.note)\n\n")
    let notes = hasOldNote ? [ownNote] : [old.note, ownNote]
    let bothNotes = notes.filter { !$0.isEmpty }.joined(separator: "\n\n")
    // A typed title passes on, unless that would overwrite another. The old one is still in the trash.
    let wasDescribed = try library.texts.isDescribed(successor)
    let passesTitle = try library.texts.isDescribed(old.id) && !wasDescribed
    let described = try describe(
      successor, with: PicturePatch(title: passesTitle ? old.title : nil, note: bothNotes))
    let shelfPlace = try library.shelf.place(of: old.id).map {
      ShelfPlace(picture: successor, position: $0.position)
    }
    let shelving = try library.shelfEdits.reshelve(shelfPlace.map { [$0] } ?? [])
    let isCover = try library.galleries[old.gallery]?.chosenCover == old.id
    // Without this an undo would leave its title counting as typed, and none could pass on again.
    let unmarking =
      described.changedAnything && !wasDescribed
      ? Effect(inverse: .setDescribed(successor, false)) : Effect()
    return Effect([
      unmarking, described, shelving, try library.boardEdits.pass(from: old, to: successor),
      isCover ? try library.galleryEdits.setCover(successor, of: old.gallery) : Effect(),
    ])
  }

  /// The pictures that have loaded, and that the gallery lacks with their adjustments. It is decided
  /// before any is copied, so that equal pictures among `ids` are all copied.
  private func copyable(_ ids: [PictureID], to gallery: GalleryID, allowsDuplicates: Bool) throws
    -> [PictureID]
  {
    let pictures = library.pictures
    return try ids.filter { id in
      guard let sha256 = try pictures.status(of: id)?.sha256 else { return false }
      guard !allowsDuplicates else { return true }
      return try !pictures.holders(of: sha256, in: gallery).contains {
        try library.adjustments.entry(of: $0)?.adjustments
          == library.adjustments.entry(of: id)?.adjustments
      }
    }
  }
}

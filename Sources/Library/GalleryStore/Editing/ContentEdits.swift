import GalleryModel
import Texts

/// The edits that copy, describe and replace pictures.
struct ContentEdits {
  let library: Transaction

  /// Copies share their originals' files.
  func copy(
    _ ids: [PictureID], to gallery: GalleryID, before anchor: PictureID?, allowsDuplicates: Bool
  ) throws -> Effect {
    let pictures = library.pictures
    // Decided before any is copied, so that equal pictures among `ids` are all copied.
    let wanted = try ids.filter { id in
      guard let sha256 = try pictures.status(of: id)?.sha256 else { return false }
      return try allowsDuplicates || pictures.holder(of: sha256, in: gallery) == nil
    }
    let keys = try pictures.freeKeys(wanted.count, in: gallery, before: anchor)
    let copies = try zip(wanted, keys).map { id, key in
      let copy = try pictures.insertCopy(of: id, in: gallery, at: key, now: library.now)
      try library.texts.copy(from: id, to: copy)
      return copy
    }
    return Effect(inverse: copies.isEmpty ? .nothing : .undoCopies(copies), pictures: copies)
  }

  func moveOrCopy(_ ids: [PictureID], to gallery: GalleryID, before anchor: PictureID?) throws
    -> Effect
  {
    var copies: [Effect] = []
    let arrivals = try ids.compactMap { id -> PictureID? in
      guard try library.pictures.status(of: id)?.gallery != gallery else { return id }
      let made = try copy([id], to: gallery, before: anchor, allowsDuplicates: false)
      copies.append(made)
      return made.pictures.first
    }
    var effect = Effect(
      copies + [try library.orderEdits.move(arrivals, to: gallery, before: anchor)])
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
    let notes = new.note == old.note ? [old.note] : [old.note, new.note]
    let bothNotes = notes.filter { !$0.isEmpty }.joined(separator: "\n\n")
    // A typed title passes on, unless that would overwrite another. The old one is still in the trash.
    let passesTitle = try library.texts.isDescribed(id) && !library.texts.isDescribed(other)
    let described = try describe(
      successor, with: PicturePatch(title: passesTitle ? old.title : nil, note: bothNotes))
    var effect = Effect([arrival, described, try library.trashEdits.trash([id])])
    effect.pictures = [successor, id]
    return effect
  }
}

import GalleryModel

/// The edits of a gallery's board.
package struct BoardEdits {
  let library: Transaction

  /// Saves the places at which a board shows what has no placement yet, so that they stay as others move.
  /// Nothing is seen to change, so it is no step of the history.
  package func pin(_ placements: [BoardKey: Placement], on gallery: GalleryID) throws {
    let unsaved = try placements.filter {
      try $0.value.isPossible && library.placements[$0.key, on: gallery] == nil
    }
    _ = try place(unsaved, on: gallery)
  }

  /// For a gallery that has just been made, whose undoing hides them too.
  package func add(notes: [Placement], on gallery: GalleryID) throws {
    for note in notes { _ = try place([.newNote(): note], on: gallery) }
  }

  func place(_ change: BoardChange, on gallery: GalleryID) throws -> Effect {
    guard try library.galleries.lifecycle(of: gallery) != nil else { return Effect() }
    var earlier: BoardChange = [:]
    for (key, new) in change {
      guard new?.isPossible != false else { throw LibraryError.beyondBoard }
      let old = try library.placements[key, on: gallery]
      guard new != old, try key.picture.map({ try library.pictures.status(of: $0) != nil }) ?? true
      else { continue }
      try library.placements.save(new, of: key, on: gallery)
      earlier.updateValue(old, forKey: key)
    }
    guard !earlier.isEmpty else { return Effect() }
    library.changed.boards.insert(gallery.rawValue)
    let pictures = earlier.keys.compactMap(\.picture).sorted { $0.rawValue < $1.rawValue }
    return Effect(inverse: .place(earlier, on: gallery), pictures: pictures)
  }

  /// Gives a picture's successor its placement, if it has one.
  func pass(from old: Picture, to successor: PictureID) throws -> Effect {
    guard let placement = try library.placements[.picture(old.id), on: old.gallery],
      try library.placements[.picture(successor), on: old.gallery] == nil
    else { return Effect() }
    return Effect(inverse: try place([.picture(successor): placement], on: old.gallery).inverse)
  }

  /// Copies the notes, and the placements of what `copies` gives a counterpart for.
  func copy(from gallery: GalleryID, to other: GalleryID, copies: (BoardKey) -> BoardKey?) throws {
    var change: BoardChange = [:]
    for (key, placement) in try library.placements.all(on: gallery) {
      if let copy = key.isNote ? key : copies(key) { change[copy] = placement }
    }
    _ = try place(change, on: other)
  }
}

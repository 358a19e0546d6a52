import GalleryModel

/// The edits of the shelf. Their effects name no pictures, since none changes in its gallery.
struct ShelfEdits {
  let library: Transaction

  func shelve(_ ids: [PictureID]) throws -> Effect {
    let live = try ids.filter { try library.pictures.status(of: $0)?.lifecycle == .live }
    let first = try library.shelf.lastPosition() + 1
    return try reshelve(zip(live, first...).map(ShelfPlace.init))
  }

  /// A picture that is on the shelf already keeps its place.
  func reshelve(_ places: [ShelfPlace]) throws -> Effect {
    var added: [PictureID] = []
    for place in places {
      guard try library.pictures.status(of: place.picture) != nil,
        try library.shelf.place(of: place.picture) == nil
      else { continue }
      try library.shelf.insert(place)
      added.append(place.picture)
    }
    return Effect(inverse: added.isEmpty ? .nothing : .unshelve(added))
  }

  func unshelve(_ ids: [PictureID]?) throws -> Effect {
    let places = try ids?.compactMap(library.shelf.place(of:)) ?? library.shelf.places()
    for place in places { try library.shelf.delete(place.picture) }
    return Effect(inverse: places.isEmpty ? .nothing : .reshelve(places))
  }
}

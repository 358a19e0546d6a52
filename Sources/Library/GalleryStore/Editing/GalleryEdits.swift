import GalleryModel
import Localization
import Texts

/// The edits that make, name, nest, trash and restore galleries. A live gallery's ancestors are live.
package struct GalleryEdits {
  let library: Transaction

  private var galleries: GalleryTable { library.galleries }

  /// The live gallery of this name or path, which is made at the end of the list if there is none.
  package func findOrCreate(named name: String) throws -> GalleryID {
    try resolve(.galleryNamed(name)).gallery
  }

  /// Makes "Gallery 1" if there is no gallery to put pictures in.
  @discardableResult
  package func ensureOneExists() throws -> Effect {
    try galleries.hasLiveGallery() ? Effect() : create(named: nil, at: .end).creation
  }

  /// Throws unless the gallery can take pictures and other galleries.
  package func requireContainer(_ id: GalleryID) throws {
    guard let gallery = try galleries[id], gallery.lifecycle == .live else {
      throw LibraryError.galleryGone
    }
    guard !gallery.isSmart else { throw LibraryError.smartGallery(gallery.name) }
  }

  /// The gallery that a container stands for, and the effect of making it if that was needed.
  func resolve(_ container: Destination.Container) throws -> (gallery: GalleryID, creation: Effect)
  {
    switch container {
    case .gallery(let id):
      try requireContainer(id)
      return (id, Effect())
    case .galleryNamed(let name):
      if let id = try galleries.id(named: name) { return try resolve(.gallery(id)) }
      try TextLimit.galleryName.check(name)
      return try create(named: name, at: .end)
    case .newGallery(let place):
      return try create(named: nil, at: place)
    }
  }

  /// A number is added to a name that a sibling has.
  func create(named wanted: String?, at place: GalleryPlace, query: String? = nil) throws
    -> (gallery: GalleryID, creation: Effect)
  {
    try requireRoom(in: place.parent, forLevels: 1)
    let name =
      try wanted.map { try freeName(like: Self.tidied($0), in: place.parent) }
      ?? numbered(tr("Gallery"), from: 1, in: place.parent)
    var id = GalleryID(0)
    let creation = try library.savedQueries.followingGalleries(named: name) {
      id = try galleries.insert(named: name, at: place, query: query?.asOneLine)
      return Effect(inverse: .undoGallery(id), gallery: id)
    }
    return (id, creation)
  }

  func undoCreation(of id: GalleryID) throws -> Effect {
    let isEmpty = try galleries[id]?.count == 0 && galleries.descendants(of: id).isEmpty
    return try hide(id, as: isEmpty ? .undone : .trashed)
  }

  func rename(_ id: GalleryID, to wanted: String) throws -> Effect {
    let name = try Self.tidied(wanted)
    guard let old = try galleries[id], old.name != name else { return Effect() }
    try requireFree(name, in: old.parent)
    return try library.savedQueries.followingGalleries {
      try galleries.rename(id, to: name)
      return Effect(inverse: .renameGallery(id, old.name))
    }
  }

  func move(_ id: GalleryID, to place: GalleryPlace) throws -> Effect {
    let tree = try galleries.tree()
    let old = tree.place(of: id)
    guard let gallery = tree[id], place.before != id, place != old else { return Effect() }
    if place.parent != old.parent {
      if let parent = place.parent, tree.isWithin(parent, id) {
        throw LibraryError.galleryInsideItself(gallery.name)
      }
      let deepest = tree.subtree(of: id).map { tree.depth(of: $0.id) }.max() ?? 0
      try requireRoom(in: place.parent, forLevels: deepest - tree.depth(of: id) + 1)
      try requireFree(gallery.name, in: place.parent)
    }
    return try library.savedQueries.followingGalleries {
      try galleries.move(id, to: place)
      return Effect(inverse: .moveGallery(id, to: old))
    }
  }

  func setCover(_ picture: PictureID?, of id: GalleryID) throws -> Effect {
    guard let old = try galleries[id], old.chosenCover != picture else { return Effect() }
    try galleries.setCover(picture, of: id)
    return Effect(inverse: .setCover(id, old.chosenCover))
  }

  func setQuery(_ query: String, of id: GalleryID) throws -> Effect {
    guard let old = try galleries[id]?.query, old != query.asOneLine else { return Effect() }
    try galleries.setQuery(query.asOneLine, of: id)
    return Effect(inverse: .setQuery(id, old))
  }

  func trash(_ id: GalleryID) throws -> Effect { try hide(id, as: .trashed) }

  /// A gallery needs its parent, so that comes back with it. A number is added to the name if a
  /// sibling has taken it meanwhile.
  func restore(_ id: GalleryID, evenIfPurged: Bool = false) throws -> Effect {
    guard let old = try galleries[id], old.lifecycle != .live,
      old.lifecycle != .purged || evenIfPurged
    else { return Effect() }
    if let ancestor = old.trashedWith {
      return Effect([try restore(ancestor), Effect(gallery: id)])
    }
    let ancestors = try old.parent.map { try restore($0, evenIfPurged: true) } ?? Effect()
    let restoration = try library.savedQueries.followingGalleries {
      try galleries.rename(id, to: freeName(like: old.name, in: old.parent))
      for member in try [id] + galleries.trashed(with: id) {
        try galleries.setLifecycle(.live, of: member, now: library.now)
      }
      return Effect(
        inverse: old.lifecycle == .trashed ? .trashGallery(id) : .undoGallery(id), gallery: id)
    }
    return Effect([ancestors, restoration])
  }

  private func hide(_ id: GalleryID, as lifecycle: Lifecycle) throws -> Effect {
    guard try galleries.lifecycle(of: id) == .live else { return Effect() }
    for descendant in try galleries.descendants(of: id) {
      try galleries.setLifecycle(lifecycle, of: descendant, with: id, now: library.now)
    }
    try galleries.setLifecycle(lifecycle, of: id, now: library.now)
    return Effect(inverse: .restoreGallery(id))
  }

  /// Throws unless so many levels of galleries can go inside a parent.
  private func requireRoom(in parent: GalleryID?, forLevels levels: Int) throws {
    if let parent { try requireContainer(parent) }
    var depth = levels
    var ancestor = parent
    while let id = ancestor, depth <= Limits.galleryDepth {
      ancestor = try galleries[id]?.parent
      depth += 1
    }
    guard depth <= Limits.galleryDepth else { throw LibraryError.nestedTooDeep }
  }

  private func requireFree(_ name: String, in parent: GalleryID?) throws {
    guard try galleries.child(named: name, of: parent) == nil else {
      throw LibraryError.nameTaken(name)
    }
  }

  private func freeName(like name: String, in parent: GalleryID?) throws -> String {
    try galleries.child(named: name, of: parent) == nil ? name : numbered(name, from: 2, in: parent)
  }

  private func numbered(_ name: String, from first: Int, in parent: GalleryID?) throws -> String {
    var number = first
    while try galleries.child(named: "\(name) \(number)", of: parent) != nil { number += 1 }
    return "\(name) \(number)"
  }

  private static func tidied(_ name: String) throws -> String {
    let tidy = name.asOneLine
    guard !tidy.isEmpty else { throw LibraryError.emptyName }
    return tidy
  }
}

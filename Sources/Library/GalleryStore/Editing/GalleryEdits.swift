import GalleryModel
import Localization
import Texts

/// The edits that make, name, order, trash and restore galleries.
package struct GalleryEdits {
  let library: Transaction

  private var galleries: GalleryTable { library.galleries }

  /// The live gallery of this name, which is made at the end of the list if there is none.
  package func findOrCreate(named name: String) throws -> GalleryID {
    try resolve(.galleryNamed(name)).gallery
  }

  /// Makes "Gallery 1" if there is no gallery to show.
  @discardableResult
  package func ensureOneExists() throws -> Effect {
    try galleries.hasLiveGallery() ? Effect() : create(named: nil, before: nil)
  }

  /// The gallery that a container stands for, and the effect of making it if that was needed.
  func resolve(_ container: Destination.Container) throws -> (gallery: GalleryID, creation: Effect)
  {
    switch container {
    case .gallery(let id):
      guard try galleries.lifecycle(of: id) == .live else { throw LibraryError.galleryGone }
      return (id, Effect())
    case .galleryNamed(let name):
      if let id = try galleries.id(named: name) { return (id, Effect()) }
      try TextLimit.galleryName.check(name)
      return try insert(named: name, before: nil)
    case .newGallery(let anchor):
      return try insert(named: nil, before: anchor)
    }
  }

  func create(named name: String?, before anchor: GalleryID?) throws -> Effect {
    try insert(named: name, before: anchor).creation
  }

  func undoCreation(of id: GalleryID) throws -> Effect {
    try hide(id, as: galleries[id]?.count == 0 ? .undone : .trashed)
  }

  func rename(_ id: GalleryID, to wanted: String) throws -> Effect {
    let name = try Self.tidied(wanted)
    guard let old = try galleries[id]?.name, old != name else { return Effect() }
    guard try galleries.id(named: name) == nil else { throw LibraryError.nameTaken(name) }
    try galleries.rename(id, to: name)
    return Effect(inverse: .renameGallery(id, old))
  }

  func move(_ id: GalleryID, before anchor: GalleryID?) throws -> Effect {
    let order = try galleries.liveIDs()
    let next = order.drop { $0 != id }.dropFirst().first
    guard order.contains(id), anchor != id, anchor != next else { return Effect() }
    try galleries.move(id, before: anchor)
    return Effect(inverse: .moveGallery(id, before: next))
  }

  func trash(_ id: GalleryID) throws -> Effect { try hide(id, as: .trashed) }

  /// A number is added to the name if another gallery has taken it meanwhile.
  func restore(_ id: GalleryID, evenIfPurged: Bool = false) throws -> Effect {
    guard let old = try galleries[id], old.lifecycle != .live,
      old.lifecycle != .purged || evenIfPurged
    else { return Effect() }
    try galleries.rename(id, to: freeName(like: old.name))
    try galleries.setLifecycle(.live, of: id, now: library.now)
    return Effect(
      inverse: old.lifecycle == .trashed ? .trashGallery(id) : .undoGallery(id), gallery: id)
  }

  private func hide(_ id: GalleryID, as lifecycle: Lifecycle) throws -> Effect {
    guard try galleries.lifecycle(of: id) == .live else { return Effect() }
    try galleries.setLifecycle(lifecycle, of: id, now: library.now)
    return Effect(inverse: .restoreGallery(id))
  }

  private func insert(named wanted: String?, before anchor: GalleryID?) throws
    -> (gallery: GalleryID, creation: Effect)
  {
    let name =
      try wanted.map { try freeName(like: Self.tidied($0)) } ?? numbered(tr("Gallery"), from: 1)
    let id = try galleries.insert(named: name, before: anchor)
    return (id, Effect(inverse: .undoGallery(id), gallery: id))
  }

  private func freeName(like name: String) throws -> String {
    try galleries.id(named: name) == nil ? name : numbered(name, from: 2)
  }

  private func numbered(_ name: String, from first: Int) throws -> String {
    var number = first
    while try galleries.id(named: "\(name) \(number)") != nil { number += 1 }
    return "\(name) \(number)"
  }

  private static func tidied(_ name: String) throws -> String {
    let tidy = name.asOneLine
    guard !tidy.isEmpty else { throw LibraryError.emptyName }
    return tidy
  }
}

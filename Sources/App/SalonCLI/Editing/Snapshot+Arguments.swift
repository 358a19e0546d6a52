import GalleryModel
import GalleryStore
import Texts

/// Finds what a command line names, or says why it is not there.
extension Snapshot {
  func requireGallery(named name: String) throws -> GalleryID {
    if let id = try galleries.id(named: name) { return id }
    if try trashedGallery(named: name) != nil { throw CommandError.galleryInTrash(name) }
    throw CommandError.noGallery(
      name, closest: closestSpelling(to: name, among: try galleries.live().map(\.name)))
  }

  /// The latest of that name.
  func trashedGallery(named name: String) throws -> Gallery? {
    try galleries.trashed().first { $0.name == name.trimmed }
  }

  /// `lifecycle` is `live` or `trashed`, or nil to take either.
  func requirePicture(_ id: PictureID, lifecycle: Lifecycle?) throws -> Picture {
    guard let picture = try pictures[id], [.live, .trashed].contains(picture.lifecycle) else {
      throw CommandError.noPicture(id)
    }
    guard let lifecycle else { return picture }
    if picture.lifecycle == .live, let home = try galleries[picture.gallery],
      home.lifecycle == .trashed
    {
      throw CommandError.galleryInTrash(home.name)
    }
    guard picture.lifecycle == lifecycle else {
      throw lifecycle == .trashed
        ? CommandError.pictureNotInTrash(id) : CommandError.pictureInTrash(id)
    }
    return picture
  }
}

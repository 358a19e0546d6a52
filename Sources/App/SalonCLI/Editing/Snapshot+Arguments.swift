import GalleryModel
import GalleryStore
import Posix
import Texts

/// Finds what a command line names, or says why it is not there.
extension Snapshot {
  func requireGallery(named name: String) throws -> GalleryID {
    if let id = try galleries.id(named: name) { return id }
    if try trashedGallery(named: name) != nil { throw CommandError.galleryInTrash(name) }
    throw CommandError.noGallery(
      name, closest: closestSpelling(to: name, among: try galleries.live().map(\.name)))
  }

  /// The latest of that name, or with that path.
  func trashedGallery(named name: String) throws -> Gallery? {
    let all = try galleries.all()
    let trashed = all.filter { $0.lifecycle == .trashed }.sorted {
      $0.trashedAt ?? 0 > $1.trashedAt ?? 0
    }
    let everything = GalleryTree(all)
    return trashed.first { everything.path(of: $0.id) == name.trimmed }
      ?? trashed.first { $0.name == name.trimmed }
  }

  /// `#2` stands for the second section, unless one has that name.

  func requireSection(named name: String, in gallery: GalleryID) throws -> Section {
    let all = try sections.all(in: gallery)
    let named = all.filter { $0.name == name.asOneLine }
    let numbered = zip(all, 1...).first { "#\($1)" == name }?.0
    guard let section = named.first ?? numbered else {
      throw CommandError.noSection(name, closest: closestSpelling(to: name, among: all.map(\.name)))
    }
    guard named.count <= 1 else { throw CommandError.severalSections(name) }
    return section
  }

  /// The tag as the library spells it.
  func requireTag(named name: String) throws -> String {
    guard let spelling = try tags.spelling(of: name) else {
      throw CommandError.noTag(
        name, closest: closestSpelling(to: name, among: try tags.inUse().map(\.name)))
    }
    return spelling
  }

  /// A gallery's pictures in their order, or a smart gallery's results.
  func requirePictures(in gallery: GalleryID) throws -> [PictureID] {
    guard try galleries[gallery]?.isSmart == true else { return try pictures.ids(in: gallery) }
    return try find(in: .gallery(gallery)).requireAnswer()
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

extension TileList {
  /// The pictures that a query found. It throws the first wrong term, and warns if the model failed.
  func requireAnswer() throws -> [PictureID] {
    if let problem = problems.first { throw problem }
    if case .failed(let reason) = subjectSearch { Console.warn(reason) }
    return tiles.map(\.id)
  }
}

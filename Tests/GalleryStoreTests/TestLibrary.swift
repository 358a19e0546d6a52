import GalleryModel
import Hashing
import Posix
import TestSupport
import Testing

@testable import GalleryStore

/// A library in a scratch folder, with one gallery. A picture's title is its content too.
struct TestLibrary {
  let scratch: Scratch
  let library: Connection
  let gallery: GalleryID

  var location: LibraryLocation { library.location }

  init() throws {
    scratch = try Scratch()
    library = try Connection(to: LibraryLocation(directory: scratch.path))
    gallery = try library.findOrCreateGallery(named: "G")
    // These tests are about order, and thousands of syncs would only slow them.
    try library.database.execute(script: "PRAGMA synchronous = OFF")
  }

  func stage(_ title: String, allowsDuplicate: Bool = false, facts: PictureFacts? = nil) throws
    -> StagedPicture
  {
    let facts =
      facts
      ?? PictureFacts(
        format: .png, width: 4, height: 2, frameCount: 1, hasAlpha: false, averageColor: 0x102030,
        takenAt: nil)
    return StagedPicture(
      file: try scratch.write("staging/\(FileSystem.uniqueName())", title.utf8),
      original: Original(
        sha256: SHA256.hash(Array(title.utf8)), byteCount: title.utf8.count, facts: facts),
      title: title, source: nil, page: nil, allowsDuplicate: allowsDuplicate)
  }

  /// One picture for each letter.
  @discardableResult
  func append(_ titles: String, to other: GalleryID? = nil) throws -> [PictureID] {
    try titles.compactMap { try append(stage(String($0)), to: other) }
  }

  /// Returns the new picture, or the one that it is a duplicate of.
  @discardableResult
  func append(_ staged: StagedPicture, to other: GalleryID? = nil) throws -> PictureID? {
    switch try library.write({ try $0.importEdits.append(staged, to: other ?? gallery) }) {
    case .added(let id): id
    case .duplicate(let duplicate): duplicate.kept
    case .notPending: nil
    }
  }

  /// Pictures that are still loading, added in one commit.
  @discardableResult
  func addLoading(_ titles: [String]) throws -> [PictureID] {
    let arrivals = titles.map { Arrival(texts: PictureTexts(title: $0), plan: "") }
    return try library.apply(.add(arrivals, to: Destination(gallery))).pictures
  }

  @discardableResult
  func complete(_ id: PictureID, as title: String) throws -> ImportEdits.Completion {
    try library.write { try $0.importEdits.complete(id, with: stage(title)) }
  }

  func titles(in other: GalleryID? = nil) throws -> String {
    try library.read { try $0.pictures.all(in: other ?? gallery) }.map(\.title).joined()
  }

  func order() throws -> [PictureID] {
    try library.read { try $0.pictures.tiles(in: gallery) }.map(\.id)
  }

  /// The titles, with each heading in brackets.
  func outline(of other: GalleryID? = nil) throws -> String {
    try library.read { library in
      let list = try library.order.tiles(in: other ?? gallery, folding: false)
      var parts = try library.pictures.all(list.tiles.map(\.id)).map(\.title)
      for heading in list.headings.reversed() {
        parts.insert("[\(heading.section.name)]", at: heading.index)
      }
      return parts.joined()
    }
  }

  /// The titles of what a query finds in the whole library.
  func found(_ query: String) throws -> String {
    try library.pictures(library.read { try $0.find(in: .results(Query(query))) }.tiles.map(\.id))
      .map(\.title).joined()
  }

  @discardableResult
  func newGallery(_ name: String, in parent: GalleryID? = nil, query: String? = nil) throws
    -> GalleryID
  {
    try #require(
      library.apply(.createGallery(name: name, at: GalleryPlace(in: parent), query: query)).gallery)
  }

  @discardableResult
  func newSection(_ name: String, before picture: PictureID? = nil) throws -> SectionID {
    try #require(
      library.apply(.addSection(name: name, at: Destination(gallery, before: picture))).section)
  }

  /// Applies an edit, and expects that `state` follows its undo and its redo. Returns the new state.
  func afterUndoable<State: Equatable>(
    _ edit: Edit, sourceLocation: SourceLocation = #_sourceLocation, state: () throws -> State
  ) throws -> State {
    let before = try state()
    let effect = try library.apply(edit)
    let after = try state()
    let undoing = try library.write { try $0.applyInverse(effect.inverse) }
    #expect(try state() == before, sourceLocation: sourceLocation)
    _ = try library.write { try $0.applyInverse(undoing.inverse) }
    #expect(try state() == after, sourceLocation: sourceLocation)
    try library.read { try $0.integrity.verify() }
    return after
  }
}

/// Each is a transaction of its own.
extension Connection {
  @discardableResult
  func apply(_ edit: Edit) throws -> Effect { try write { try $0.apply(edit) } }

  func findOrCreateGallery(named name: String) throws -> GalleryID {
    try write { try $0.galleryEdits.findOrCreate(named: name) }
  }

  func purge(_ purge: Purge) throws { try write { try $0.purging.purge(purge) } }

  func removePurgedFiles() throws {
    try write { try $0.purging.removeFiles(of: $0.purgedOriginals.all()) }
  }

  func pictures(_ ids: [PictureID]) throws -> [Picture] { try read { try $0.pictures.all(ids) } }
  func trashedTiles() throws -> [Tile] { try read { try $0.pictures.trashedTiles() } }
  func search(_ words: String) throws -> [Tile] { try read { try $0.search(words) } }

  func changes(after sequence: Int64?) throws -> ChangeSet {
    try read { try ChangeSet(after: sequence, in: $0) }
  }
}

import GalleryModel
import Posix

/// The writes that bring in another application's library, a few pictures at a time. Each notes what it has
/// made in the same transaction, so an import that is run again adds only the rest.
package struct ForeignImportEdits {
  /// An item of the source, ready to be saved.
  package struct Item: Sendable {
    package enum Content: Sendable {
      case loaded(StagedPicture)
      /// The same item has been imported in another folder, as this picture.
      case sameAs(PictureID)
    }

    package let id: String
    package let arrival: Arrival
    package let content: Content

    package init(id: String, arrival: Arrival, content: Content) {
      self.id = id
      self.arrival = arrival
      self.content = content
    }
  }

  let library: Transaction

  private var table: ForeignImportTable { library.foreignImports }

  /// Takes over an interrupted import of the same source, if there is one.
  package func begin(_ path: FilePath, name: String?) throws -> ForeignImport {
    let interrupted = try table.running().first {
      try $0.path == path.bytes && (name == nil || $0.name == name) && current($0.id) != nil
    }
    return try interrupted ?? table.insert(path: path.bytes, name: name)
  }

  /// The import as it is stored. Nil once it has been ended or undone, or its gallery trashed.
  package func current(_ id: ForeignImport.ID) throws -> ForeignImport? {
    guard let run = try table[id], run.state == .running else { return nil }
    guard let root = run.root else { return run }
    return try library.galleries.lifecycle(of: root) == .live ? run : nil
  }

  package func setRoot(
    _ root: GalleryID, named name: String, takesLocked: Bool, of id: ForeignImport.ID
  ) throws {
    try table.setRoot(root, named: name, takesLocked: takesLocked, of: id)
  }

  package func record(_ gallery: GalleryID, of folder: String, by run: ForeignImport) throws {
    try table.record(gallery, of: "", in: folder, by: run)
  }

  /// Puts items side by side behind a picture, or at the gallery's start for nil. Returns their pictures.
  package func add(
    _ items: [Item], of folder: String, to gallery: GalleryID, after previous: PictureID?,
    by run: ForeignImport
  ) throws -> [PictureID] {
    let anchor = try anchor(after: previous, in: gallery)
    let ids = try library.importEdits.add(items.map(\.arrival), to: gallery, before: anchor)
      .pictures
    for (id, item) in zip(ids, items) {
      switch item.content {
      case .loaded(let staged):
        _ = try library.importEdits.complete(id, with: staged)
        try library.markEdits.adopt(item.arrival.marks, for: id)
      case .sameAs(let other): try fill(id, like: other)
      }
      try table.record(id, of: item.id, in: folder, by: run)
    }
    return ids
  }

  package func end(_ id: ForeignImport.ID) throws {
    if try table[id]?.state == .running { try table.setState(.ended, of: id) }
  }

  /// A first import stays on record, so that it is known again if its gallery is restored.
  func undo(_ id: ForeignImport.ID) throws -> Effect {
    try end(id)
    guard let run = try table[id], run.state != .undone else { return Effect() }
    let galleries = try table.galleries(madeBy: run)
    if let root = run.root, galleries.contains(root) {
      return try library.galleryEdits.undoCreation(of: root)
    }
    var steps = try galleries.map(library.galleryEdits.undoCreation)
    steps.append(try library.trashEdits.trash(table.pictures(madeBy: run)))
    guard Effect(steps).changedAnything else { return Effect() }
    return Effect(steps + [try setState(.undone, of: id)])
  }

  func setState(_ state: ForeignImport.State, of id: ForeignImport.ID) throws -> Effect {
    guard let old = try table[id]?.state, old != state else { return Effect() }
    try table.setState(state, of: id)
    return Effect(inverse: .setImportState(id, old))
  }

  /// A picture that has left the gallery stands for its end.
  private func anchor(after previous: PictureID?, in gallery: GalleryID) throws -> Anchor? {
    let start = Place(picture: PictureID(0), gallery: gallery, key: .first)
    guard let place = try previous.map(library.pictures.place(of:)) ?? start,
      place.gallery == gallery
    else { return nil }
    return try library.order.anchor(after: place)
  }

  /// If the other picture has just been deleted for ever, this one is cancelled.
  private func fill(_ id: PictureID, like other: PictureID) throws {
    guard let original = try library.pictures[other]?.original else {
      try library.importEdits.cancel(id)
      return
    }
    try library.pictures.setReady(id, with: original)
    try library.imports.delete(id)
  }
}

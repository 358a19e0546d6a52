import GalleryModel
import GalleryStore

/// Finds or makes the galleries of a source's folders, in one transaction.
struct ForeignGalleries {
  struct Outcome: Sendable {
    let run: ForeignImport
    /// For each folder of the survey. Nil where it is locked, or its gallery has gone.
    var galleries: [GalleryID?] = []
    var omissions: [Omission] = []
  }

  let survey: Survey
  let library: Transaction

  private var edits: ForeignImportEdits { library.foreignImportEdits }

  /// The gallery of an earlier import of this source: it had the same name, and the same path or some of the
  /// same IDs. A board is never imported into an earlier one.
  static func earlierRoot(of survey: Survey, for run: ForeignImport, in library: Snapshot) throws
    -> GalleryID?
  {
    guard run.root == nil, !survey.isBoard else { return run.root }
    let table = library.foreignImports
    return try table.roots(named: run.name ?? survey.folders[0].name).first { root in
      try table.wasImported(run.path, as: root)
        || survey.folders.dropFirst().contains { try table.gallery(of: $0.id, under: root) != nil }
        || survey.hasItem { try !table.pictures(of: $0, under: root).isEmpty }
    }
  }

  /// Nil if the import has been stopped.
  func make(for given: ForeignImport, earlierRoot: GalleryID?, takesLocked: Bool) throws -> Outcome?
  {
    guard try edits.current(given.id) != nil else { return nil }
    let name = given.name ?? survey.folders[0].name
    let root = try earlierRoot ?? create(named: name, in: nil, notes: survey.folders[0].notes)
    try edits.setRoot(root, named: name, takesLocked: takesLocked, of: given.id)
    guard let run = try edits.current(given.id) else { return nil }
    if earlierRoot == nil { try edits.record(root, of: "", by: run) }
    var outcome = Outcome(run: run, galleries: [root])
    for folder in survey.folders.dropFirst() {
      let parent =
        folder.isLocked && !takesLocked ? nil : folder.parent.flatMap { outcome.galleries[$0] }
      outcome.galleries.append(try gallery(of: folder, inside: parent, under: root, by: run))
    }
    try addSmartGalleries(under: root, to: &outcome)
    return outcome
  }

  private func gallery(
    of folder: Survey.Folder, inside parent: GalleryID?, under root: GalleryID,
    by run: ForeignImport
  ) throws -> GalleryID? {
    if let known = try library.foreignImports.gallery(of: folder.id, under: root) {
      return try library.galleries[known]?.lifecycle == .live ? known : nil
    }
    guard let parent else { return nil }
    let made = try create(named: folder.name, in: parent, notes: folder.notes)
    try edits.record(made, of: folder.id, by: run)
    return made
  }

  private func addSmartGalleries(under root: GalleryID, to outcome: inout Outcome) throws {
    let tree = try library.galleries.tree()
    let galleries = Dictionary(zip(survey.folders.map(\.id), outcome.galleries)) { first, _ in first
    }
    for folder in survey.smartFolders
    where try library.foreignImports.gallery(of: folder.id, under: root) == nil {
      let place = folder.terms.first { $0.field == .in }?.value ?? ""
      let scope = galleries[place]?.map { QueryToken(.in, tree.path(of: $0)) }
      let query = scope.map {
        ([$0] + folder.terms.filter { $0.field != .in }).map(\.text).joined(separator: " ")
      }
      guard let query, query.utf8.count <= TextLimit.query.bytes,
        try library.problems(in: Query(query)).isEmpty
      else {
        outcome.omissions.append(Omission(name: folder.name, reason: .smartFolder))
        continue
      }
      try edits.record(
        create(named: folder.name, in: root, query: query), of: folder.id, by: outcome.run)
    }
  }

  /// A gallery that would lie too deep goes on the deepest level.
  private func create(
    named name: String, in parent: GalleryID?, query: String? = nil, notes: [Placement] = []
  )
    throws -> GalleryID
  {
    do {
      let edit = Edit.createGallery(
        name: ForeignGallery.usable(name), at: GalleryPlace(in: parent), query: query)
      guard let id = try library.apply(edit).gallery else { throw LibraryError.galleryGone }
      try library.boardEdits.add(notes: notes, on: id)
      return id
    } catch LibraryError.nestedTooDeep {
      let outer = try parent.flatMap { try library.galleries[$0]?.parent }
      return try create(named: name, in: outer, query: query, notes: notes)
    }
  }
}

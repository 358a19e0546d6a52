import GalleryModel
import SQLiteBridge

extension ForeignImport.ID: SQLArgument {
  package var sqlValue: SQLValue { .integer(rawValue) }
}

/// The tables `foreign_imports` and `foreign_items`: what has come from other applications' libraries.
/// Items and folders go by the source's own IDs, and the source's top has the empty one.
package struct ForeignImportTable {
  private static let selectImports: String =
    "SELECT id, state, path, name, root, takes_locked FROM foreign_imports"
  private static let fromItems: String = """
    FROM foreign_items AS items CROSS JOIN foreign_imports ON id = import
    WHERE state != 'undone' AND items.root = ?
    """

  let database: Database

  package subscript(id: ForeignImport.ID) -> ForeignImport? {
    get throws { try database.first(Self.selectImports + " WHERE id = ?", id, read: Self.read) }
  }

  /// The oldest first.
  package func running() throws -> [ForeignImport] {
    try database.rows(Self.selectImports + " WHERE state = 'running' ORDER BY id", read: Self.read)
  }

  /// The live galleries that sources of this name were imported as, the latest first.
  package func roots(named name: String) throws -> [GalleryID] {
    let query = """
      SELECT DISTINCT root FROM foreign_imports JOIN galleries ON galleries.id = root
      WHERE foreign_imports.name = ? AND lifecycle = 'live' ORDER BY root DESC
      """
    return try database.rows(query, name) { $0.galleryID("root") }
  }

  package func wasImported(_ path: [UInt8], as root: GalleryID) throws -> Bool {
    try database.exists("FROM foreign_imports WHERE root = ? AND path = ?", root, path)
  }

  /// The gallery that was made of a folder, which may have been trashed or deleted since.
  package func gallery(of folder: String, under root: GalleryID) throws -> GalleryID? {
    let query = "SELECT made \(Self.fromItems) AND item = '' AND folder = ?"
    return try database.first(query, root, folder) { $0.galleryID("made") }
  }

  /// The pictures that were made of an item, in one folder or in any. They may have been deleted since.
  package func pictures(of item: String, in folder: String? = nil, under root: GalleryID) throws
    -> [PictureID]
  {
    let made = "SELECT made \(Self.fromItems) AND item = ?"
    guard let folder else { return try database.rows(made, root, item) { $0.pictureID("made") } }
    return try database.rows(made + " AND folder = ?", root, item, folder) { $0.pictureID("made") }
  }

  /// The galleries that one import made, the outermost first.
  func galleries(madeBy run: ForeignImport) throws -> [GalleryID] {
    let query = """
      SELECT made FROM foreign_items WHERE root = ? AND item = '' AND import = ? ORDER BY made
      """
    return try database.rows(query, run.root, run.id) { $0.galleryID("made") }
  }

  /// The live pictures that one import added, except those in galleries that are not live.
  func pictures(madeBy run: ForeignImport) throws -> [PictureID] {
    let query = """
      SELECT made FROM foreign_items CROSS JOIN pictures ON pictures.id = made
      CROSS JOIN galleries ON galleries.id = gallery
      WHERE root = ? AND item != '' AND import = ? AND galleries.lifecycle = 'live' ORDER BY made
      """
    return try database.rows(query, run.root, run.id) { $0.pictureID("made") }
  }

  // MARK: Writing

  func insert(path: [UInt8], name: String?) throws -> ForeignImport {
    try database.run(
      "INSERT INTO foreign_imports (state, path, name) VALUES ('running', ?, ?)", path, name)
    return ForeignImport(
      id: ForeignImport.ID(database.lastInsertedID), state: .running, path: path, name: name,
      root: nil, takesLocked: false)
  }

  func setRoot(_ root: GalleryID, named name: String, takesLocked: Bool, of id: ForeignImport.ID)
    throws
  {
    try database.run(
      "UPDATE foreign_imports SET root = ?, name = ?, takes_locked = ? WHERE id = ?", root, name,
      takesLocked, id)
  }

  func setState(_ state: ForeignImport.State, of id: ForeignImport.ID) throws {
    try database.run("UPDATE foreign_imports SET state = ? WHERE id = ?", state.rawValue, id)
  }

  func record(_ made: any SQLArgument, of item: String, in folder: String, by run: ForeignImport)
    throws
  {
    try database.run(
      "INSERT OR REPLACE INTO foreign_items (root, item, folder, import, made) VALUES (?, ?, ?, ?, ?)",
      run.root, item, folder, run.id, made)
  }

  private static func read(_ row: Row) throws -> ForeignImport {
    guard let state = ForeignImport.State(rawValue: row.text("state")) else {
      throw LibraryError.damaged(.unknownValue(column: "state"))
    }
    return ForeignImport(
      id: ForeignImport.ID(row.int64("id")), state: state, path: row.bytes("path"),
      name: row.optionalText("name"), root: row.optionalInt64("root").map(GalleryID.init),
      takesLocked: row.bool("takes_locked"))
  }
}

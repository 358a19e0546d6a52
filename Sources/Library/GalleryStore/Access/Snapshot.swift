import GalleryModel
import SQLiteBridge

/// One state of the library, for reading. It is valid only inside the closure that gets it.
package class Snapshot {
  package let location: LibraryLocation

  let database: Database
  private let searchIndex: SearchIndex

  init(database: Database, location: LibraryLocation, searchIndex: SearchIndex) {
    self.database = database
    self.location = location
    self.searchIndex = searchIndex
  }

  package var pictures: PictureTable { PictureTable(database: database, originals: originals) }
  package var galleries: GalleryTable { GalleryTable(database: database) }
  package var originals: OriginalTable { OriginalTable(database: database, location: location) }
  package var imports: ImportTable { ImportTable(database: database) }
  package var purgedOriginals: PurgedOriginalTable { PurgedOriginalTable(database: database) }
  package var integrity: IntegrityCheck { IntegrityCheck(database: database) }
  var texts: TextTable { TextTable(database: database) }
  var shelf: ShelfTable { ShelfTable(database: database) }
  var changes: ChangeTable { ChangeTable(database: database) }

  /// The live pictures whose title, note or URLs hold all the words, in the galleries' order. Those
  /// in `kept` are listed whether they match or not.
  package func search(_ words: String, keeping kept: Set<PictureID> = []) throws -> [Tile] {
    try searchIndex.tiles(matching: words, keeping: kept, in: self)
  }

  /// Does ahead of time the part of a search that needs no words.
  package func prepareSearch() throws {
    try searchIndex.update(from: self)
  }
}

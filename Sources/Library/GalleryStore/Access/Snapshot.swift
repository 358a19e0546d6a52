import GalleryModel
import SQLiteBridge

/// One state of the library, for reading. It is valid only inside the closure that gets it.
package class Snapshot {
  package let location: LibraryLocation

  let database: Database
  /// Nil where queries know only labels.
  let content: (any ContentSearch)?
  private let searchIndex: SearchIndex

  init(
    database: Database, location: LibraryLocation, searchIndex: SearchIndex,
    content: (any ContentSearch)? = nil
  ) {
    self.content = content
    self.database = database
    self.location = location
    self.searchIndex = searchIndex
  }

  package var pictures: PictureTable { PictureTable(database: database, originals: originals) }
  package var galleries: GalleryTable { GalleryTable(database: database) }
  package var sections: SectionTable { SectionTable(database: database) }
  package var order: GalleryOrder { GalleryOrder(pictures: pictures, sections: sections) }
  package var tags: TagTable { TagTable(database: database) }
  package var originals: OriginalTable { OriginalTable(database: database, location: location) }
  package var metadata: MetadataTable { MetadataTable(database: database) }
  package var imports: ImportTable { ImportTable(database: database) }
  package var placements: PlacementTable { PlacementTable(database: database) }
  package var foreignImports: ForeignImportTable { ForeignImportTable(database: database) }
  package var purgedOriginals: PurgedOriginalTable { PurgedOriginalTable(database: database) }
  package var integrity: IntegrityCheck { IntegrityCheck(database: database) }
  var adjustments: AdjustmentTable { AdjustmentTable(database: database) }
  var batches: PictureBatches { PictureBatches(database: database) }
  var trigrams: TrigramTable { TrigramTable(database: database) }
  var texts: TextTable { TextTable(database: database) }
  var shelf: ShelfTable { ShelfTable(database: database) }
  var keptApart: KeptApartTable { KeptApartTable(database: database) }

  var changes: ChangeTable { ChangeTable(database: database) }

  /// The live pictures whose title, note or URLs hold all the words, in the galleries' order.
  package func search(_ words: String) throws -> [Tile] {
    try finder().tiles(holding: words)
  }

  /// The pictures of a scope that meet a filter. Those in `kept` are listed whether they do or not.
  package func find(
    _ filter: Query = Query(), in scope: Scope, keeping kept: Set<PictureID> = [],
    options: FindOptions = FindOptions()
  ) throws -> TileList {
    try finder(options).tiles(in: scope, meeting: filter, keeping: kept)
  }

  /// The terms of a query that are wrong, in themselves or for this library.
  package func problems(in query: Query) throws -> [QueryError] {
    QueryMatcher.problems(in: query, among: try galleries.tree())
  }

  /// Does ahead of time what every query needs, or every filter of a gallery.
  package func prepareQueries(in gallery: GalleryID?) throws {
    let index = try finder().index
    if let gallery { _ = try index.list(of: gallery, in: self) }
  }

  /// Reads ahead of time what a query with many results needs, unless the library is so large that it should wait for one.
  package func prepareSearch() throws {
    try finder().prepare()
  }

  private func finder(_ options: FindOptions = FindOptions()) throws -> Finder {
    try searchIndex.update(from: self)
    return Finder(index: searchIndex, library: self, options: options)
  }
}

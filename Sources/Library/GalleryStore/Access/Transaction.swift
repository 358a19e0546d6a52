import FoundationEssentials
import GalleryModel

/// A write under way: everything in it is committed together or not at all. It is valid only inside
/// the closure that gets it, and only through it can anything outside the store write.
package final class Transaction: Snapshot {
  /// When the transaction began, in microseconds since 1970.
  let now: Int64 = Int64(Date().timeIntervalSince1970 * 1e6)
  /// What goes into the change feed. The connection notes each changed row here.
  var changed: ChangedIDs = ChangedIDs()
  var reportProgress: (WriteProgress) -> Void = { _ in }
  lazy var longWrite: LongWrite = LongWrite(database: database, report: reportProgress)
  lazy var incomingFiles: IncomingFiles = IncomingFiles(location: location)

  package var galleryEdits: GalleryEdits { GalleryEdits(library: self) }
  package var importEdits: ImportEdits { ImportEdits(library: self) }
  package var purging: Purging { Purging(library: self) }
  package var boardEdits: BoardEdits { BoardEdits(library: self) }
  package var foreignImportEdits: ForeignImportEdits { ForeignImportEdits(library: self) }
  package var sectionEdits: SectionEdits { SectionEdits(library: self) }
  var markEdits: MarkEdits { MarkEdits(library: self) }
  var adjustmentEdits: AdjustmentEdits { AdjustmentEdits(library: self) }
  var galleryCopying: GalleryCopying { GalleryCopying(library: self) }
  var savedQueries: SavedQueries { SavedQueries(library: self) }
  var orderEdits: OrderEdits { OrderEdits(library: self) }
  var contentEdits: ContentEdits { ContentEdits(library: self) }
  var shelfEdits: ShelfEdits { ShelfEdits(library: self) }
  var trashEdits: TrashEdits { TrashEdits(library: self) }

  var duplicateEdits: DuplicateEdits { DuplicateEdits(library: self) }

  /// Applies a new edit. If it throws, a part of it may remain, so the transaction must fail too.
  @discardableResult
  package func apply(_ edit: Edit) throws -> Effect {
    try TextLimit.check(edit)
    return try applyInverse(edit)
  }

  /// Like `apply`, but with no limit on texts, since an inverse only brings back what was stored.
  @discardableResult
  package func applyInverse(_ edit: Edit) throws -> Effect { try run(edit) }

  /// Runs work that leaves nothing if it throws, so that the transaction can go on. Inside it, each
  /// statement walks the journal of those before it, which makes large edits slow.
  func attempt<Value>(_ work: () throws -> Value) throws -> Value { try database.savepoint(work) }

  private func run(_ edit: Edit) throws -> Effect {
    switch edit {
    case .add(let arrivals, let destination):
      try at(destination) { try importEdits.add(arrivals, to: $0, before: destination.anchor) }
    case .move(let ids, let destination):
      try at(destination) { try orderEdits.move(ids, to: $0, before: destination.anchor) }
    case .copy(let ids, let destination, let allowsDuplicates):
      try at(destination) {
        try contentEdits.copy(
          ids, to: $0, before: destination.anchor, allowsDuplicates: allowsDuplicates)
      }
    case .moveOrCopy(let ids, let destination):
      try at(destination) { try contentEdits.moveOrCopy(ids, to: $0, before: destination.anchor) }
    case .put(let places): try orderEdits.put(places)
    case .sort(let ids, let gallery, let order):
      try orderEdits.sort(ids, in: gallery, by: { try order.arrange($0, in: self) })
    case .arrange(let ids, let gallery): try orderEdits.arrange(ids, in: gallery)
    case .keep(let id, let others): try duplicateEdits.keep(id, over: others)
    case .keepApart(let ids): try duplicateEdits.keepApart(ids)
    case .rejoin(let ids, let verdict): try duplicateEdits.rejoin(ids, verdict: verdict)
    case .trash(let ids): try trashEdits.trash(ids)
    case .restore(let ids): try trashEdits.restore(ids)
    case .undoCopies(let ids): try trashEdits.undoCopies(ids)
    case .describe(let id, let patch): try contentEdits.describe(id, with: patch)
    case .setDescribed(let id, let isDescribed): try contentEdits.setDescribed(isDescribed, id)
    case .describeEach(let patches): try contentEdits.describeEach(patches)
    case .retitle(let ids, let pattern): try contentEdits.retitle(ids, by: pattern)
    case .replace(let id, let other): try contentEdits.replace(id, with: other)
    case .swap(let one, let other): try orderEdits.swap(one, other)
    case .adjust(let ids, let change): try adjustmentEdits.adjust(ids, by: change)
    case .readjust(let adjustments): try adjustmentEdits.readjust(adjustments)
    case .shelve(let ids): try shelfEdits.shelve(ids)
    case .unshelve(let ids): try shelfEdits.unshelve(ids)
    case .reshelve(let places): try shelfEdits.reshelve(places)
    case .mark(let ids, let changes): try markEdits.mark(ids, with: changes)
    case .remark(let markings, let ids): try markEdits.remark(markings, showing: ids)
    case .renameTag(let name, let new): try markEdits.renameTag(name, to: new)
    case .deleteTag(let name): try markEdits.deleteTag(name)
    case .addSection(let name, let destination):
      try at(destination) { try sectionEdits.add(named: name, to: $0, before: destination.anchor) }
    case .group(let ids, let name): try sectionEdits.group(ids, named: name)
    case .renameSection(let id, let name): try sectionEdits.rename(id, to: name)
    case .moveSection(let id, let anchor): try sectionEdits.move(id, before: anchor)
    case .dissolveSection(let id): try sectionEdits.dissolve(id)
    case .trashSection(let id): try sectionEdits.trash(id)
    case .putSection(let section): try sectionEdits.put(section)
    case .galleryOfSection(let id, let place, let moves):
      try galleryCopying.makeGallery(of: id, at: place, moves: moves)
    case .createGallery(let name, let place, let query):
      try galleryEdits.create(named: name, at: place, query: query).creation
    case .duplicateGallery(let id, let name, let place):
      try galleryCopying.duplicate(id, named: name, at: place)
    case .setCover(let id, let picture): try galleryEdits.setCover(picture, of: id)
    case .setQuery(let id, let query): try galleryEdits.setQuery(query, of: id)
    case .undoGallery(let id): try galleryEdits.undoCreation(of: id)
    case .renameGallery(let id, let name): try galleryEdits.rename(id, to: name)
    case .moveGallery(let id, let place): try galleryEdits.move(id, to: place)
    case .trashGallery(let id): try galleryEdits.trash(id)
    case .restoreGallery(let id): try galleryEdits.restore(id)
    case .place(let change, let gallery): try boardEdits.place(change, on: gallery)
    case .undoImport(let id): try foreignImportEdits.undo(id)
    case .setImportState(let id, let state): try foreignImportEdits.setState(state, of: id)
    case .sequence(let edits): Effect(try edits.map(run))
    }
  }

  private func at(_ destination: Destination, _ edit: (GalleryID) throws -> Effect) throws -> Effect
  {
    let (gallery, creation) = try galleryEdits.resolve(destination.container)
    return creation.changedAnything ? Effect([creation, try edit(gallery)]) : try edit(gallery)
  }
}

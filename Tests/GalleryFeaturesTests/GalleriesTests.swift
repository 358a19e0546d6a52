import DragDrop
import GalleryModel
import Importing
import Posix
import TestSupport
import Testing
import Texts

@testable import GalleryFeatures

/// "Gallery 1" has A, B and C, and "Gallery 2" has X and Y.
@MainActor
struct GalleriesTests {
  let story: Story
  let list: GalleryList
  let first: GalleryID
  let second: GalleryID
  var session: LibrarySession { story.session }

  init() async throws {
    story = try await Story("ABC")
    (first, second) = (
      story.grid.home, try await story.session.findOrCreateGallery(named: "Gallery 2")
    )
    let plans = try ["X", "Y"].map { [story] in SourceReference.file(try story.file($0).uri).plan }
    story.session.imports.add(plans, to: story.session.contents(of: .gallery(second)))
    try await story.settle()
    list = GalleryList(grid: story.grid)
    list.collection.resize(width: 220, height: 600)
  }

  /// Every gallery as `name:titles`.
  func library() async throws -> String {
    try await story.settle()
    return try await session.library.run { library in
      try library.galleries().map {
        "\($0.name.replacing("Gallery ", with: "")):\(try library.pictures(in: $0.id).map(\.title).joined())"
      }
    }.joined(separator: " ")
  }

  func row(_ index: Double) -> Point { Point(x: 100, y: 32 + 54 * index) }

  func liftRow(_ index: Double) throws -> DropSession {
    let drag = try #require(
      session.router.prepareDrag(from: list.collection.dragInteraction, at: row(index)))
    session.router.begin(drag)
    return try #require(drag.dropSession)
  }

  func release(_ drop: DropSession, onRow index: Double) {
    story.release(drop, at: row(index), on: list.collection.dropInteraction)
  }

  @Test func picturesDroppedOnARowAreCopiedAndTheToastOffersToMove() async throws {
    release(try story.lift("A"), onRow: 1)
    #expect(try await library() == "1:ABC 2:XYA")
    #expect(
      story.notices.last?.text == "“A” copied to “Gallery 2”"
        && story.notices.last?.action?.label == "Move Instead")
    story.notices.last?.action?.run()
    #expect(try await library() == "1:BC 2:XYA")
    #expect(try await session.library.run { try $0.trashedTiles() }.isEmpty)
    let drop = try story.lift("B")
    drop.requestedOperation = .move
    release(drop, onRow: 1)
    #expect(
      try await library() == "1:C 2:XYAB" && story.notices.last?.action?.label == "Copy Instead")
  }

  @Test func whatIsDroppedBetweenRowsMakesAGalleryThereInOneStep() async throws {
    release(try story.lift("B"), onRow: 0.5)
    #expect(try await library() == "1:ABC 3:B 2:XY")
    session.step(.undo)
    _ = try story.file("P")
    for (source, expected) in [
      (story.scratch["sources"].uri, "sources:ABCPXY"),
      ("Holiday <b>\nsecond line", "Holiday <b>:"),
    ] {
      try await story.flush()
      let offer = ItemProvider()
      offer.register("text/plain") { Array(source.utf8) }
      release(DropSession(offer: offer), onRow: 0.5)
      try await eventually(expected) { try await library() == "1:ABC \(expected) 2:XY" }
      session.step(.undo)
      #expect(try await library() == "1:ABC 2:XY")
    }
    #expect(try await session.library.run { try $0.trashedGalleries() }.isEmpty)
  }

  @Test func anOutsideDropOnARowGoesToItsEnd() async throws {
    release(story.outsideDrag([try story.file("P").uri]), onRow: 1)
    #expect(try await library() == "1:ABC 2:XYP" && story.grid.home == first)
  }

  @Test func aRowSpringsOpenForADropAtAnExactPlace() async throws {
    let drop = try story.lift("A")
    session.router.update(drop, over: list.collection.dropInteraction, at: row(1))
    story.clock.advance(milliseconds: 800)
    #expect(try await story.shown() == "XY" && list.selected == second.slot)
    story.release(drop, at: try story.center("Y"))
    #expect(try await library() == "1:ABC 2:XAY")
    #expect(try await story.shown() == "XAY")
  }

  @Test func aRowIsReorderedHandedOutAsAFolderAndTrashed() async throws {
    release(try liftRow(0), onRow: 1)
    #expect(try await library() == "2:XY 1:ABC")
    let drop = try liftRow(1)
    let uri = try await #require(drop.localDragSession).makeOffer().loadData("text/uri-list")
    let folder = try #require(FileURI.path(of: String(decoding: uri, as: UTF8.self).trimmed))
    #expect(
      try folder.name == "Gallery 1"
        && FileSystem.entries(of: folder).map(\.name).sorted() == [
          "001 A.png", "002 B.png", "003 C.png",
        ])
    story.release(drop, at: .zero, on: story.trash.interaction)
    #expect(try await library() == "2:XY" && list.selected == second.slot)
    session.trashGallery(second)
    #expect(try await library() == "1:")
    session.step(.undo)
    session.step(.undo)
    #expect(try await library() == "2:XY 1:ABC")
  }

  @Test func aNameThatIsTakenIsRefused() async throws {
    session.renameGallery(first, to: " Gallery 2 ")
    session.renameGallery(second, to: "Two")
    #expect(
      try await library() == "1:ABC Two:XY"
        && story.notices.last?.text.hasSuffix("already a gallery named “Gallery 2”") == true)
  }

  @Test func anUndoWhoseNameHasBeenTakenIsPassedOver() async throws {
    session.trash([try story.id("A")])
    session.renameGallery(second, to: "Old")
    _ = try await session.findOrCreateGallery(named: "Gallery 2")
    session.step(.undo)
    #expect(try await library() == "1:ABC Old:XY 2:")
  }

  @Test func withinOneGalleryADragMovesWhicheverWindowItEndsIn() async throws {
    let other = Grid(session: session, gallery: first)
    other.collection.resize(width: 1000, height: 800)
    story.release(try story.lift("A"), at: Story.emptySpace, on: other.collection.dropInteraction)
    #expect(
      try await story.shown() == "BCA"
        && other.collection.visibleCells().map(\.slot)
          == story.grid.collection.visibleCells().map(\.slot)
    )
  }

  @Test func theTrashRestoresToTheOldPlaceOrToAnyGalleryAndDestroysOnlyWhenTold() async throws {
    let (a, b, c) = (try story.id("A"), try story.id("B"), try story.id("C"))
    let file = try session.location.path(of: #require(session.details[c]?.original))
    let thumbnail = try session.thumbnails.path(of: #require(session.details[c]?.original))
    session.trash([b, a])
    story.grid.show(.trash)
    try await story.flush()
    release(try story.lift("A"), onRow: 1)
    session.restore([b])
    #expect(try await library() == "1:BC 2:XYA" && story.grid.isEmpty && list.selected == nil)
    session.trash([c])
    session.deleteForever(.everything)
    try await story.flush()
    #expect(!FileSystem.exists(file) && !FileSystem.exists(thumbnail))
    session.step(.undo)
    #expect(try await library() == "1: 2:XYA")
  }

  @Test func searchResultsFollowEditsAndCanBeDraggedButNotReordered() async throws {
    let (a, c) = (try story.id("A"), try story.id("C"))
    story.grid.search("#sea")
    for note in ["#", "#se", "#sea"] { session.describe(c, title: "C", note: note) }
    session.describe(a, title: "A", note: "the #sea")
    try await story.flush()
    #expect(story.grid.contents.slots.itemIDs == [a.slot, c.slot])
    let drop = try story.lift("C")
    #expect(
      session.router.update(
        drop, over: story.grid.collection.dropInteraction, at: try story.center("A")) == .forbidden)
    release(drop, onRow: 1)
    #expect(try await library() == "1:ABC 2:XYC" && story.grid.contents.slots.itemCount == 3)
    for _ in 0..<3 { session.step(.undo) }
    #expect(try await session.details.load([a, c]).map(\.note) == ["", ""])
  }
}

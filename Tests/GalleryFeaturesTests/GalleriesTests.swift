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

  init() async throws {
    story = try await Story("ABC")
    first = story.home
    second = try await story.addGallery("Gallery 2", of: "XY")
    list = story.window.galleryList
  }

  /// Every gallery as `name:titles`.
  func library() async throws -> String {
    try await story.settle()
    return try await story.saved { library in
      try library.galleries.live().map {
        "\($0.name.replacing("Gallery ", with: "")):\(try library.pictures.all(in: $0.id).map(\.title).joined())"
      }
    }.joined(separator: " ")
  }

  /// The middle of a gallery's row, counted from the first gallery.
  func row(_ index: Double) -> Point { Point(x: 100, y: 100 + 46 * index) }

  func liftRow(_ index: Double) throws -> DropSession {
    let drag = try #require(
      story.library.router.prepareDrag(from: list.collection.dragInteraction, at: row(index)))
    story.library.router.begin(drag)
    return try #require(drag.dropSession)
  }

  /// The pointer rests before it lets go.
  func release(_ drop: DropSession, onRow index: Double) {
    story.library.router.update(drop, over: list.collection.dropInteraction, at: row(index))
    story.clock.advance(milliseconds: 400)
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
    #expect(try await story.saved { try $0.pictures.trashedTiles() }.isEmpty)
    let drop = try story.lift("B")
    drop.requestedOperation = .move
    release(drop, onRow: 1)
    #expect(
      try await library() == "1:C 2:XYAB" && story.notices.last?.action?.label == "Copy Instead")
  }

  @Test func whatIsDroppedBetweenRowsMakesAGalleryThereInOneStep() async throws {
    release(try story.lift("B"), onRow: 0.5)
    #expect(try await library() == "1:ABC 3:B 2:XY")
    story.window.history.step(.undo)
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
      story.window.history.step(.undo)
      #expect(try await library() == "1:ABC 2:XY")
    }
    #expect(try await story.saved { try $0.galleries.trashed() }.isEmpty)
  }

  @Test func rowsHoldStillUnderATravellingPointerAndTheSlotOpensAfterARest() async throws {
    let drop = try story.lift("A")
    let frames = { list.collection.visibleCells().map(\.frame) }
    let still = frames()
    func hover(_ point: Point, milliseconds: Int) {
      story.library.router.update(drop, over: list.collection.dropInteraction, at: point)
      story.clock.advance(milliseconds: milliseconds)
    }
    for step in 0...50 {
      hover(Point(x: 219 - 2 * Double(step), y: 60 + 2 * Double(step)), milliseconds: 40)
      #expect(frames() == still)
    }
    hover(row(0.5), milliseconds: 400)
    #expect(list.collection.visibleCells().map(\.dragState) == [.none, .none, .none, .gap, .none])
    hover(row(0), milliseconds: 10)
    story.release(drop, at: row(0.55), on: list.collection.dropInteraction)
    #expect(try await library() == "1:ABC 2:XYA")
  }

  @Test func theNewGalleryButtonTakesOwnAndOutsidePictures() async throws {
    let button = story.window.newGalleryTarget.interaction
    story.release(try story.lift("B"), at: .zero, on: button)
    story.release(story.outsideDrag([try story.file("P").uri]), at: .zero, on: button)
    try await eventually("both galleries") { try await library() == "1:ABC 2:XY 3:B 4:P" }
  }

  @Test func aGalleryGetsBackWhatIsLeftOfItsSelection() async throws {
    story.window.selectionCommands.selectAll()
    let ids = story.window.selection.orderedIDs
    list.select(second.slot)
    #expect(try await story.shown() == "XY" && story.window.selection.count == 0)
    story.window.pictures.trash([ids[1]])
    list.select(first.slot)
    #expect(
      try await story.shown() == "AC" && story.window.selection.value.ids == [ids[0], ids[2]])
  }

  @Test func anOutsideDropOnARowGoesToItsEnd() async throws {
    release(story.outsideDrag([try story.file("P").uri]), onRow: 1)
    #expect(try await library() == "1:ABC 2:XYP" && story.home == first)
  }

  @Test func aRowSpringsOpenForADropAtAnExactPlace() async throws {
    let drop = try story.lift("A")
    story.library.router.update(drop, over: list.collection.dropInteraction, at: row(1))
    story.clock.advance(milliseconds: 800)
    #expect(try await story.shown() == "XY" && list.selected == second.slot)
    story.release(drop, at: try story.center("Y"))
    #expect(try await library() == "1:ABC 2:XAY")
    #expect(try await story.shown() == "XAY")
  }

  @Test func aRowIsReorderedHandedOutAsAFolderAndTrashed() async throws {
    release(try liftRow(0), onRow: 1.4)
    #expect(try await library() == "2:XY 1:ABC")
    let drop = try liftRow(1)
    let uri = try await #require(drop.localDragSession).makeOffer().loadData("text/uri-list")
    let folder = try #require(FileURI.path(of: String(decoding: uri, as: UTF8.self).trimmed))
    #expect(
      try folder.name == "Gallery 1"
        && FileSystem.entries(of: folder).map(\.name).sorted() == [
          "001 A.png", "002 B.png", "003 C.png",
        ])
    story.release(drop, at: .zero, on: story.window.trashTarget.interaction)
    #expect(try await library() == "2:XY" && list.selected == second.slot)
    story.window.galleries.trash(second)
    #expect(try await library() == "1:")
    story.window.history.step(.undo)
    story.window.history.step(.undo)
    #expect(try await library() == "2:XY 1:ABC")
  }

  @Test func aNameThatIsTakenIsRefused() async throws {
    list.rename(first.slot, to: " Gallery 2 ")
    list.rename(second.slot, to: "Two")
    #expect(
      try await library() == "1:ABC Two:XY"
        && story.notices.last?.text.hasSuffix("already a gallery named “Gallery 2”.") == true)
  }

  @Test func anUndoWhoseNameHasBeenTakenIsPassedOver() async throws {
    story.window.pictures.trash([try story.id("A")])
    list.rename(second.slot, to: "Old")
    try await story.flush()
    try story.editElsewhere(.createGallery(name: "Gallery 2"))
    story.window.history.step(.undo)
    #expect(try await library() == "1:ABC Old:XY 2:")
  }

  @Test func withinOneGalleryADragMovesWhicheverWindowItEndsIn() async throws {
    let other = WindowModel.opened(on: first, in: story)
    story.release(
      try story.lift("A"), at: Story.emptySpace, on: other.viewport.collection.dropInteraction)
    #expect(
      try await story.shown() == "BCA"
        && other.viewport.collection.visibleCells().map(\.slot)
          == story.grid.visibleCells().map(\.slot)
    )
  }

  @Test func theTrashRestoresToTheOldPlaceOrToAnyGalleryAndDestroysOnlyWhenTold() async throws {
    let a = try story.id("A")
    let b = try story.id("B")
    let c = try story.id("C")
    let file = try story.library.location.path(of: #require(story.library.details[c]?.original))
    let thumbnail = try story.library.thumbnails.path(
      of: #require(story.library.details[c]?.original))
    try #require(FileSystem.exists(file) && FileSystem.exists(thumbnail))
    story.window.pictures.trash([b, a])
    story.window.navigation.show(.trash)
    try await story.flush()
    release(try story.lift("A"), onRow: 1)
    story.window.trash.restore([b])
    #expect(try await library() == "1:BC 2:XYA" && story.contents.isEmpty && list.selected == nil)
    story.window.pictures.trash([c])
    story.window.trash.deleteForever(.everything)
    try await story.flush()
    await story.library.housekeeping.waitUntilDone()
    #expect(!FileSystem.exists(file) && !FileSystem.exists(thumbnail))
    story.window.history.step(.undo)
    #expect(try await library() == "1: 2:XYA")
  }

  @Test func searchResultsFollowEditsAndCanBeDraggedButNotReordered() async throws {
    let a = try story.id("A")
    let c = try story.id("C")
    story.search("sea")
    for note in ["s", "se", "sea"] { story.window.details.setNote(note, of: c) }
    story.window.details.setNote("the #sea", of: a)
    try await story.flush()
    #expect(story.contents.slots.itemIDs == [a.slot, c.slot])
    let drop = try story.lift("C")
    #expect(
      story.library.router.update(
        drop, over: story.grid.dropInteraction, at: try story.center("A")) == .forbidden)
    release(drop, onRow: 1)
    #expect(try await library() == "1:ABC 2:XYC" && story.contents.otherCopies(of: [c]).count == 1)
    for _ in 0..<3 { story.window.history.step(.undo) }
    #expect(try await story.saved { try $0.pictures.all([a, c]) }.map(\.note) == ["", ""])
  }

  @Test func theTrashAndASearchFollowAGalleryThatIsTrashedRestoredAndPurged() async throws {
    let trash = WindowModel.opened(on: first, in: story)
    trash.navigation.show(.trash)
    story.search("x")
    #expect(try await story.shown() == "X" && !trash.availability.meets(.filledTrash))
    story.window.galleries.trash(second)
    #expect(try await story.shown() == "" && trash.availability.meets(.filledTrash))
    trash.trash.restoreGallery(second)
    #expect(try await story.shown() == "X")
    story.window.pictures.trash([try story.id("X")])
    story.window.galleries.trash(second)
    try await story.flush()
    trash.trash.deleteForever(.gallery(second))
    try await story.flush()
    let inTrash = try await story.saved { try $0.pictures.trashedTiles().map(\.id) }
    #expect(trash.navigation.contents.slots.slots.pictures == inTrash)
    #expect(try await library() == "1:ABC" && story.library.galleries.trashed.isEmpty)
  }

  @Test func aGalleryComesBackScrolledAsItWasLeft() async throws {
    story.window.viewport.setCellSize(560)
    story.grid.resize(width: 600, height: 300)
    story.grid.scrollOffset = 200
    list.select(second.slot)
    #expect(try await story.shown() == "XY" && story.grid.scrollOffset == 0)
    list.select(first.slot)
    #expect(try await story.shown() == "ABC" && story.grid.scrollOffset == 200)
  }
}

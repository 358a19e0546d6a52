import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct ArrangingTests {
  func selected(_ story: Story) -> String {
    story.grid.selectedIDs.compactMap { story.session.details[$0]?.title }.joined()
  }

  @Test func aNewLibraryOpensOnAnEmptyFirstGallery() async throws {
    let story = try await Story()
    #expect(story.session.galleries.map(\.name) == ["Gallery 1"] && story.grid.isEmpty)
  }

  @Test func aSelectionMovesInDisplayOrderAsOneStepThatUndoReveals() async throws {
    let story = try await Story("ABCDE")
    try story.click("D")
    try story.click("B", .control)
    try story.drag("D", onto: "A")
    #expect(try await story.shown() == "BDACE")
    try story.click("E")
    story.session.step(.undo)
    #expect(try await story.shown() == "ABCDE" && selected(story) == "BD")
    story.session.step(.redo)
    #expect(try await Story(restarting: story).shown() == "BDACE")
  }

  @Test func anUnselectedPictureIsDraggedAloneAndEmptySpaceIsTheEnd() async throws {
    let story = try await Story("ABC")
    try story.click("C")
    try story.drag("A", onto: nil)
    #expect(try await story.shown() == "BCA")
  }

  @Test func aDropInPlaceIsNoUndoStep() async throws {
    let story = try await Story("ABC")
    try story.drag("A", onto: "C")
    try story.drag("B", onto: "B")
    story.session.step(.undo)
    #expect(try await story.shown() == "ABC")
  }

  @Test func clicksAndTheRubberBandSelect() async throws {
    let story = try await Story("ABCDE")
    try story.click("B")
    try story.click("D", .shift)
    try story.click("C", .control)
    #expect(selected(story) == "BD")
    try story.click("D")
    #expect(selected(story) == "D")
    story.grid.press(at: Point(x: 2, y: 2), modifiers: .control)
    story.grid.movePress(to: try story.center("B"))
    story.grid.release()
    #expect(selected(story) == "ABD" && story.grid.rubberBand == nil)
    story.grid.press(at: Story.emptySpace, modifiers: [])
    #expect(selected(story) == "")
    story.grid.selectAll()
    #expect(selected(story) == "ABCDE")
  }

  @Test func theTrashTakesOurPicturesAndItsToastUndoesThatVeryEdit() async throws {
    let story = try await Story("ABCD")
    let drop = try story.lift("B")
    #expect(story.trash.state == .inviting)
    story.release(drop, at: .zero, on: story.trash.interaction)
    #expect(try await story.shown() == "ACD" && story.trash.state == .resting)
    #expect(story.notices.map(\.text) == ["“B” moved to the trash"])
    try story.drag("D", onto: "A")
    story.notices[0].action?.run()
    #expect(try await story.shown() == "DABC")
  }

  @Test func theTrashForbidsOtherApplicationsDrags() async throws {
    let story = try await Story("A")
    let drop = story.outsideDrag([try story.file("B").uri])
    #expect(
      story.session.router.update(drop, over: story.trash.interaction, at: .zero) == .forbidden)
    #expect(story.trash.state == .forbidding)
    story.session.router.perform(drop, on: story.trash.interaction, at: .zero) { #expect(!$0) }
    #expect(try await story.shown() == "A" && story.trash.state == .resting)
  }

  @Test func theKeyboardDoesItAllAndSaysSo() async throws {
    let story = try await Story("ABCDE")
    for key in [GridKey.move(.start), .space, .move(.next), .move(.next), .space] {
      story.grid.handle(key)
    }
    #expect(try await story.shown() == "BCADE")
    #expect(
      story.announcements == [
        "Lifted “A” at position 1 of 5. Arrow keys move, Space drops, Escape cancels.",
        "Position 2 of 5", "Position 3 of 5",
        "Dropped “A” at position 3 of 5",
      ])
    for key in [GridKey.space, .move(.end), .escape, .delete, .delete] { story.grid.handle(key) }
    #expect(try await story.shown() == "BCE" && selected(story) == "E")
    for (move, expected) in [
      (CursorMove.start, "EBC"), (.next, "BEC"), (.end, "BCE"), (.previous, "BEC"),
    ] {
      story.grid.moveSelection(move)
      #expect(try await story.shown() == expected)
    }
  }

  @Test func zoomKeepsThePictureUnderThePointerAndIsRemembered() async throws {
    let story = try await Story("ABCDEFGHIJKLMNOPQRSTUVWX")
    story.grid.collection.scrollOffset = 300
    let pointer = try story.center("N")
    let kept = try #require(story.grid.picture(at: pointer))
    story.grid.setCellSize(400, around: pointer)
    story.session.preferences.cadence = .slow
    let frame = try #require(story.grid.collection.frameInView(of: kept.slot))
    #expect(frame.y <= pointer.y && pointer.y <= frame.maxY && frame.height > 300)
    let again = try await Story(restarting: story)
    #expect(
      again.session.preferences.cellSize == 400 && again.grid.collection.reorderingCadence == .slow)
  }

  @Test func anEditThatCannotBeSavedIsRolledBackWithAMessage() async throws {
    let story = try await Story("ABC")
    let first = try story.id("A")
    let preview = { story.session.removeFromScreen([first]) }
    story.session.perform(.move([first], to: GalleryID(99), before: nil), previewedBy: preview)
    #expect(story.grid.contents.slots.itemCount == 2)
    #expect(try await story.shown() == "ABC")
    #expect(story.notices.map(\.text) == ["The change was not saved: the gallery has been deleted"])
  }

  @Test func anotherProcessesEditsShowAndUndoCopes() async throws {
    let story = try await Story("ABC")
    try story.drag("A", onto: "C")
    try await story.flush()
    try Library(at: story.session.location).apply(.trash([story.id("A")]))
    try await eventually("the outside change") { story.grid.contents.slots.itemCount == 2 }
    story.session.step(.undo)
    #expect(try await story.shown() == "BC")
  }

  @Test func aGridThatClosesInMidDragIsFreed() async throws {
    let story = try await Story("AB")
    var second: Grid? = Grid(session: story.session, gallery: story.grid.home)
    weak let (grid, collection) = (second, second?.collection)
    second?.collection.resize(width: 1000, height: 800)
    let drag = try #require(
      second.flatMap {
        story.session.router.prepareDrag(
          from: $0.collection.dragInteraction, at: Point(x: 50, y: 50))
      })
    story.session.router.begin(drag)
    let drop = try #require(drag.dropSession)
    if let second {
      story.session.router.update(drop, over: second.collection.dropInteraction, at: .zero)
    }
    second = nil
    #expect(grid == nil && collection == nil)
    story.release(drop, at: Story.emptySpace)
    #expect(try await story.shown() == "BA")
  }

  @Test(arguments: 0..<6)
  func theScreenAndTheLibraryAgreeAfterAnyBurstOfGestures(seed: Int) async throws {
    var random = Seeded(seed)
    let story = try await Story("ABCDEFGH")
    for _ in 0..<60 {
      let ids = story.grid.contents.slots.slots.compactMap(\.id.picture)
      let some = ids.filter { _ in random.below(4) == 0 }
      switch random.below(7) {
      case 0: story.session.trash(some)
      case 1, 2: story.session.step(random.pick([.undo, .redo]))
      case 3: await Task.yield()
      default:
        story.session.move(some, in: story.grid.contents, before: random.pick(ids + [nil])?.slot)
      }
    }
    try await story.flush()
    #expect(try await story.shown() == Story(restarting: story).shown())
  }

  @Test func spaceLiftsTheSelectionWhereverTheCursorIs() async throws {
    let story = try await Story("ABCD")
    try story.click("A")
    for title in ["B", "C", "C"] { try story.click(title, .control) }
    for key in [GridKey.space, .move(.end), .space] { story.grid.handle(key) }
    #expect(try await story.shown() == "CDAB")
  }
}

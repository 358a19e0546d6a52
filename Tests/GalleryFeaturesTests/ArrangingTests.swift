import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct ArrangingTests {
  func selected(_ story: Story) -> String {
    story.window.selection.orderedIDs.compactMap { story.library.details[$0]?.title }.joined()
  }

  @Test func aNewLibraryOpensOnAnEmptyFirstGallery() async throws {
    let story = try await Story()
    #expect(story.library.galleries.live.map(\.name) == ["Gallery 1"] && story.contents.isEmpty)
  }

  @Test func aSelectionMovesInDisplayOrderAsOneStepThatUndoReveals() async throws {
    let story = try await Story("ABCDE")
    try story.click("D")
    try story.click("B", .control)
    try story.drag("D", onto: "A")
    #expect(try await story.shown() == "BDACE")
    try story.click("E")
    story.window.history.step(.undo)
    #expect(try await story.shown() == "ABCDE" && selected(story) == "BD")
    story.window.history.step(.redo)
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
    story.window.history.step(.undo)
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
    story.window.pointer.press(at: Point(x: 2, y: 2), modifiers: .control)
    story.window.pointer.movePress(to: try story.center("B"))
    story.window.pointer.release()
    #expect(selected(story) == "ABD" && story.window.pointer.rubberBand == nil)
    story.window.pointer.press(at: Story.emptySpace, modifiers: [])
    #expect(selected(story) == "")
    story.window.selectionCommands.selectAll()
    #expect(selected(story) == "ABCDE")
  }

  @Test func theTrashTakesOurPicturesAndItsToastUndoesThatVeryEdit() async throws {
    let story = try await Story("ABCD")
    let drop = try story.lift("B")
    #expect(story.window.trashTarget.state == .inviting)
    story.release(drop, at: .zero, on: story.window.trashTarget.interaction)
    #expect(try await story.shown() == "ACD" && story.window.trashTarget.state == .resting)
    #expect(story.notices.map(\.text) == ["“B” moved to the trash"])
    try story.drag("D", onto: "A")
    story.notices[0].action?.run()
    #expect(try await story.shown() == "DABC")
  }

  @Test(arguments: [Modifiers.shift, .control])
  func deletingSeveralSelectsThePictureThatTakesTheirPlace(modifier: Modifiers) async throws {
    let story = try await Story("ABCDEF")
    try story.click("B")
    try story.click("C", modifier)
    story.window.selectionCommands.trash()
    #expect(try story.window.selection.orderedIDs == [story.id("D")])
  }

  @Test func theCursorFollowsARangeThatIsDraggedAway() async throws {
    let story = try await Story("ABCDEF")
    try story.click("B")
    try story.click("D", .shift)
    story.window.pictures.trash(story.window.selection.orderedIDs)
    #expect(try story.window.selection.cursor == story.id("E"))
  }

  @Test func theTrashForbidsOtherApplicationsDrags() async throws {
    let story = try await Story("A")
    let drop = story.outsideDrag([try story.file("B").uri])
    #expect(
      story.library.router.update(drop, over: story.window.trashTarget.interaction, at: .zero)
        == .forbidden)
    #expect(story.window.trashTarget.state == .forbidding)
    story.library.router.perform(drop, on: story.window.trashTarget.interaction, at: .zero) {
      #expect(!$0)
    }
    #expect(try await story.shown() == "A" && story.window.trashTarget.state == .resting)
  }

  @Test func theKeyboardDoesItAllAndSaysSo() async throws {
    let story = try await Story("ABCDE")
    for key in [GridKey.move(.start), .space, .move(.next), .move(.next), .space] {
      story.window.keyboard.handle(key)
    }
    #expect(try await story.shown() == "BCADE")
    #expect(
      story.announcements == [
        "Lifted “A” at position 1 of 5. Arrow keys move, Space drops, Escape cancels.",
        "Position 2 of 5", "Position 3 of 5",
        "Dropped “A” at position 3 of 5",
      ])
    for key in [GridKey.space, .move(.end), .escape, .delete, .delete] {
      story.window.keyboard.handle(key)
    }
    #expect(try await story.shown() == "BCE" && selected(story) == "E")
    for (move, expected) in [
      (CursorMove.start, "EBC"), (.next, "BEC"), (.end, "BCE"), (.previous, "BEC"),
    ] {
      story.window.selectionCommands.move(move)
      #expect(try await story.shown() == expected)
    }
  }

  @Test func zoomKeepsThePictureUnderThePointerAndIsRemembered() async throws {
    let story = try await Story("ABCDEFGHIJKLMNOPQRSTUVWX")
    story.grid.scrollOffset = 300
    let pointer = try story.center("N")
    let kept = try #require(story.window.pointer.picture(at: pointer))
    story.window.viewport.setCellSize(400, around: pointer)
    story.library.preferences.cadence = .slow
    let frame = try #require(story.grid.frameInView(of: kept.slot))
    #expect(frame.y <= pointer.y && pointer.y <= frame.maxY && frame.height > 300)
    let again = try await Story(restarting: story)
    #expect(
      again.library.preferences.cellSize == 400 && again.grid.reorderingCadence == .slow)
  }

  @Test func anEditThatCannotBeSavedIsRolledBackWithAMessage() async throws {
    let story = try await Story("ABC")
    let first = try story.id("A")
    story.window.history.perform(
      .move([first], to: Destination(GalleryID(99))), preview: .exact([first]))
    story.contents.slots.remove([first.slot])
    #expect(story.contents.slots.itemCount == 2)
    #expect(try await story.shown() == "ABC")
    #expect(
      story.notices.map(\.text) == ["The change was not saved. The gallery has been deleted."])
  }

  @Test func anotherProcessesEditsShowAndUndoCopes() async throws {
    let story = try await Story("ABC")
    try story.drag("A", onto: "C")
    try await story.flush()
    try story.editElsewhere(.trash([story.id("A")]))
    try await eventually("the outside change") { story.contents.slots.itemCount == 2 }
    story.window.history.step(.undo)
    #expect(try await story.shown() == "BC")
  }

  @Test func aWindowThatClosesInMidDragIsFreed() async throws {
    let story = try await Story("AB")
    var second: WindowModel? = .opened(on: story.home, in: story)
    weak let window = second
    weak let collection = second?.viewport.collection
    let drag = try #require(
      second.flatMap {
        story.library.router.prepareDrag(
          from: $0.viewport.collection.dragInteraction, at: Point(x: 50, y: 50))
      })
    story.library.router.begin(drag)
    let drop = try #require(drag.dropSession)
    if let second {
      story.library.router.update(drop, over: second.viewport.collection.dropInteraction, at: .zero)
    }
    second = nil
    #expect(window == nil && collection == nil)
    story.release(drop, at: Story.emptySpace)
    #expect(try await story.shown() == "BA")
  }

  @Test(arguments: 0..<6)
  func theScreenAndTheLibraryAgreeAfterAnyBurstOfGestures(seed: Int) async throws {
    var random = Seeded(seed)
    let story = try await Story("ABCDEFGH")
    for _ in 0..<60 {
      let ids = story.contents.slots.slots.compactMap(\.id.picture)
      let some = ids.filter { _ in random.below(4) == 0 }
      switch random.below(7) {
      case 0: story.window.pictures.trash(some)
      case 1, 2: story.window.history.step(random.pick([.undo, .redo]))
      case 3: await Task.yield()
      default:
        story.window.pictures.move(some, in: story.contents, before: random.pick(ids + [nil])?.slot)
      }
    }
    try await story.flush()
    #expect(try await story.shown() == Story(restarting: story).shown())
  }

  @Test func spaceLiftsTheSelectionWhereverTheCursorIs() async throws {
    let story = try await Story("ABCD")
    try story.click("A")
    for title in ["B", "C", "C"] { try story.click(title, .control) }
    for key in [GridKey.space, .move(.end), .space] { story.window.keyboard.handle(key) }
    #expect(try await story.shown() == "CDAB")
  }

  @Test func tapsSelectSeveralAndASwipeSelectsNothing() async throws {
    let story = try await Story("ABC")
    let pointer = story.window.pointer
    for title in ["A", "B", "C", "B"] {
      pointer.touch(at: try story.center(title))
      pointer.release()
    }
    pointer.touch(at: try story.center("B"))
    pointer.movePress(to: try story.center("A"))
    pointer.release()
    #expect(try story.window.selection.orderedIDs == [story.id("A"), story.id("C")])
  }
}

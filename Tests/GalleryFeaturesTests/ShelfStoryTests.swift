import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import GalleryFeatures

/// "Gallery 1" has A to E, and "Other" has X and Y.
@MainActor
struct ShelfStoryTests {
  let story: Story
  let first: GalleryID
  let other: GalleryID

  var pile: ShelfPile { story.window.pile }

  init() async throws {
    story = try await Story("ABCDE")
    first = story.home
    other = try await story.addGallery("Other", of: "XY")
  }

  func gather(_ titles: String, from gallery: GalleryID) async throws {
    story.window.navigation.show(.gallery(gallery))
    try await story.flush()
    for title in titles {
      story.release(try story.lift(String(title)), at: .zero, on: pile.dropInteraction)
    }
    try await story.flush()
  }

  func shelved(in story: Story? = nil) async throws -> String {
    let story = story ?? self.story
    try await story.flush()
    let ids = story.window.pile.shelf.ids
    return try await story.saved { try $0.pictures.all(ids).map(\.title).joined() }
  }

  func liftPile() throws -> DropSession {
    let drag = try #require(story.library.router.prepareDrag(from: pile.dragInteraction, at: .zero))
    story.library.router.begin(drag)
    return try #require(drag.dropSession)
  }

  @Test func itIsAtHandInADragAndItsPicturesStayWhereTheyAre() async throws {
    #expect(pile.state == .hidden)
    let drop = try story.lift("C")
    #expect(pile.state == .inviting)
    story.release(drop, at: .zero, on: pile.dropInteraction)
    #expect(pile.state == .receiving)
    try await gather("AC", from: first)
    #expect(try await shelved() == "CA" && pile.state == .resting)
    #expect(try await story.shown() == "ABCDE")
    #expect(story.notices.last?.text == "“C” already on the shelf")
    #expect(try story.state(of: "A").look.isOnShelf && !story.state(of: "B").look.isOnShelf)
    #expect(try await shelved(in: Story(restarting: story)) == "CA")
  }

  @Test func aPileOfOneGalleryMovesWithinItInOneStep() async throws {
    try await gather("BA", from: first)
    let drop = try liftPile()
    #expect(
      story.library.router.update(drop, over: story.grid.dropInteraction, at: Story.emptySpace)
        == .move)
    #expect(
      story.grid.visibleCells().map { story.window.cells.state(of: $0).look.gapCount }.max() == 2)
    story.release(drop, at: Story.emptySpace)
    #expect(try await story.shown() == "CDEBA")
    story.window.history.step(.undo)
    #expect(try await story.shown() == "ABCDE")
    #expect(try await shelved() == "BA")
  }

  @Test(arguments: [("A", "AEYBCD"), ("C", "ACEYBD"), ("E", "ACDEYB")])
  func aMixedPileMovesWhatIsHereAndCopiesTheRest(selected: String, expected: String) async throws {
    try await gather("E", from: first)
    try await gather("Y", from: other)
    try await gather("B", from: first)
    try story.click(selected)
    story.window.shelving.place()
    #expect(try await story.shown() == expected)
    #expect(story.notices.last?.text == "3 pictures placed in “Gallery 1”.")
    #expect(story.library.galleries[other]?.count == 2)
    try #require(story.notices.last?.action).run()
    #expect(try await story.shown() == "ABCDE")
  }

  @Test func trashedPicturesLeaveItAndComeBackToTheirPlaces() async throws {
    try await gather("Y", from: other)
    try await gather("BA", from: first)
    story.release(try liftPile(), at: .zero, on: story.window.trashTarget.interaction)
    #expect(try await shelved() == "" && pile.state == .hidden)
    story.window.history.step(.undo)
    #expect(try await shelved() == "YBA")
    story.window.galleries.trash(other)
    #expect(try await shelved() == "BA")
    story.window.trash.deleteForever(.everything)
    #expect(try await shelved() == "BA" && story.notices.allSatisfy(\.problems.isEmpty))
  }

  @Test func trimmingAndClearingAreUndoneInPlace() async throws {
    try await gather("CAB", from: first)
    story.window.shelving.remove([try story.id("A")])
    #expect(try await shelved() == "CB")
    story.window.shelving.clear()
    #expect(try await shelved() == "")
    for expected in ["CB", "CAB", "CA"] {
      story.window.history.step(.undo)
      #expect(try await shelved() == expected)
    }
    #expect(try await story.shown() == "ABCDE")
  }

  @Test func itRefusesWhatIsNotAGallerysPicture() throws {
    let drop = story.outsideDrag([try story.file("P").uri])
    #expect(story.library.router.update(drop, over: pile.dropInteraction, at: .zero) == .forbidden)
  }

  @Test func equalPicturesAllArriveAndWhatIsThereAlreadyIsCounted() async throws {
    try story.editElsewhere(.copy([story.id("A")], to: Destination(other), allowsDuplicates: false))
    try await gather("A", from: first)
    try await eventually("the copy") { story.library.galleries[other]?.count == 3 }
    try await gather("AX", from: other)
    story.release(try liftPile(), at: .zero, on: story.window.newGalleryTarget.interaction)
    try await story.flush()
    #expect(story.library.galleries.live.last?.count == 3)
    story.window.shelving.place()
    try await story.flush()
    #expect(story.notices.last?.text == "2 pictures placed in “Other”. 1 was there already.")
  }

  @Test func copyingFromTheOpenShelfMovesNothing() async throws {
    try await gather("A", from: first)
    story.window.navigation.show(.shelf)
    story.window.selectionCommands.selectAll()
    await story.window.clipboard.paste(try #require(story.window.clipboard.copy()))
    #expect(try await story.shown() == "ABCDE")
  }

  @Test func aReplacementTakesTheOldPicturesPlaceOnIt() async throws {
    try await gather("AB", from: first)
    let drop = try story.lift("E")
    story.window.viewer.open(try story.id("A"))
    story.release(drop, at: .zero, on: story.window.viewing.dragDrop.dropInteraction)
    #expect(try await shelved() == "EB")
    story.window.history.step(.undo)
    #expect(try await shelved() == "AB")
  }
}

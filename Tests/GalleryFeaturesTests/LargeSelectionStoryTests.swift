import DragDrop
import GalleryModel
import Testing

@testable import GalleryFeatures

@MainActor
struct LargeSelectionStoryTests {
  @Test func aDragOfManyMakesOnlyTheItemsThatAreSeenUntilItIsAskedForAll() async throws {
    let story = try await Story("ABCDEFGH")
    let selected = try "ABCEFG".map { try story.id(String($0)) }
    story.window.selection.value = Selection(selected)
    let drop = try story.lift("G")
    let drag = try #require(drop.localDragSession)
    story.library.router.update(drop, over: story.grid.dropInteraction, at: Story.emptySpace)
    #expect(drag.itemCount == 6 && drag.stack.first?.sourceID == selected[5].slot)
    #expect(story.grid.visibleCells().count == 3)
    for target in [
      story.window.trashTarget.interaction, story.window.newGalleryTarget.interaction,
      story.window.pile.dropInteraction,
    ] {
      story.library.router.update(drop, over: target, at: .zero)
    }
    story.release(drop, at: Story.emptySpace)
    #expect(drag.madeItems.count == 5)
    #expect(try await story.shown() == "DHABCEFG")
    #expect(drag.items.pictureIDs == selected && drag.items.last === drag.stack.first)
  }
}

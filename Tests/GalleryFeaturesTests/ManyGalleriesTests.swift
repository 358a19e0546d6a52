import GalleryModel
import Testing

@testable import GalleryFeatures

/// "Gallery 1" has A, and is followed by "Room 1" to "Room 500".
@MainActor
struct ManyGalleriesTests {
  let story: Story
  var galleries: GalleryIndex { story.library.galleries }

  init() async throws {
    story = try await Story("A")
    let rooms = (1...500).map { Edit.createGallery(name: "Room \($0)") }
    story.window.history.perform(.sequence(rooms))
    try await story.flush()
  }

  @Test func aMenuOffersAFewWithTheLatestDestinationFirst() async throws {
    try story.click("A")
    story.window.selectionCommands.send(to: galleries.live[400].id, moves: false)
    try await story.flush()
    let offered = galleries.suggestedDestinations(except: story.home)
    #expect(offered.galleries.map(\.name) == ([400] + (1...7)).map { "Room \($0)" })
    #expect(!offered.isAll)
  }

  @Test func theSidebarScrollsToTheGalleryThatOpensAndThenStaysWhereItIsPut() async throws {
    let list = story.window.galleryList.collection
    let last = galleries.live[500].id
    story.window.navigation.show(.gallery(last))
    try await story.flush()
    #expect(list.frameInView(of: last.slot) != nil)
    list.scrollOffset = 0
    try await story.flush()
    #expect(list.scrollOffset == 0)
  }

  @Test func theChooserFindsAnyByItsWords() {
    let picker = GalleryPicker(router: story.library.router)
    picker.collection.resize(width: 300, height: 400)
    picker.show(galleries.live, matching: "499 ROOM")
    #expect(picker.collection.slots.itemCount == 1 && picker.cursor == galleries.live[499].id)
  }

  @Test func theTrashHasRowsOnlyForTheGalleriesInView() async throws {
    story.window.history.perform(.sequence(galleries.live.dropFirst().map { .trashGallery($0.id) }))
    try await story.flush()
    let picker = GalleryPicker(router: story.library.router)
    picker.collection.resize(width: 300, height: 400)
    picker.show(galleries.trashed)
    #expect(picker.collection.slots.itemCount == 500)
    #expect((7...9).contains(picker.collection.visibleCells().count))
  }
}

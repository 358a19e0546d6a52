import GalleryModel
import Testing

@testable import GalleryFeatures

/// A download that failed has a place and an address, but no picture.
@MainActor
struct FailedCellTests {
  let story: Story
  let failed: PictureID

  init() async throws {
    story = try await Story("A")
    try await story.drop([story.server.url("/F.png")])
    try await story.wait(for: "A!")
    failed = try story.id("F")
  }

  @Test func itStaysInTheTrashWhenItIsRetriedThere() async throws {
    story.session.trash([failed])
    story.session.imports.retry([failed])
    #expect(try await story.session.library.run { try $0.trashedTiles().map(\.id) } == [failed])
  }

  @Test func itReplacesNoPicture() async throws {
    let viewer = Viewer(grid: story.grid, clock: story.clock)
    let drop = try story.lift("F")
    viewer.open(try story.id("A"))
    story.release(drop, at: .zero, on: viewer.dropInteraction)
    story.session.perform(.replace(try story.id("A"), with: failed))
    #expect(try await story.shown() == "A!")
  }

  @Test func copyingItSaysWhyNothingHappened() async throws {
    let other = try await story.session.findOrCreateGallery(named: "Other")
    try story.click("F")
    story.grid.sendSelection(to: other, moves: false)
    try await story.flush()
    #expect(story.notices.last?.text == "Only pictures that have loaded can be copied")
  }
}

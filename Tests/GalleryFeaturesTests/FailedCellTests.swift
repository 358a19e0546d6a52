import GalleryModel
import Testing

@testable import GalleryFeatures
@testable import GalleryStore

/// A download that failed has a place and a URL, but no picture.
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
    story.window.pictures.trash([failed])
    story.window.adding.retry([failed])
    #expect(try await story.saved { try $0.pictures.trashedTiles().map(\.id) } == [failed])
  }

  @Test func itReplacesNoPicture() async throws {
    let drop = try story.lift("F")
    story.window.viewer.open(try story.id("A"))
    story.release(drop, at: .zero, on: story.window.viewing.dragDrop.dropInteraction)
    story.window.history.perform(.replace(try story.id("A"), with: failed))
    #expect(try await story.shown() == "A!")
  }

  @Test func copyingItSaysWhyNothingHappened() async throws {
    let other = try await story.library.findOrCreateGallery(named: "Other")
    try story.click("F")
    story.window.selectionCommands.send(to: other, moves: false)
    try await story.flush()
    #expect(story.notices.last?.text == "Only pictures that have loaded can be copied")
  }

  @Test func itsFailureIsStoredAsACodeAndWordedWhenShown() async throws {
    let stored = try await story.saved { [failed] in try $0.pictures[failed]?.failure }
    let code: String? = if case .code(let code) = stored { code } else { nil }
    #expect(code?.contains("404") == true && code?.contains("server") == false)
    #expect(
      try story.state(of: "F").status == .failed(reason: "The server answered 404 Not Found."))
  }

  @Test func aMessageThatLibraryFormat1StoredIsShownAsASentence() async throws {
    try await story.library.writer.run {
      try $0.database.execute(
        script: "UPDATE imports SET failure_code = NULL, failure_message = 'der Server schweigt'")
    }
    let again = try await Story(restarting: story)
    #expect(try again.state(of: "F").status == .failed(reason: "Der Server schweigt."))
  }
}

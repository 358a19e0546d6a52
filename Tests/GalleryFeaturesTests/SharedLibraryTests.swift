import GalleryModel
import Localization
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures
@testable import GalleryStore

/// Other programs move, replace, lock and edit the library while a window has it open.
@MainActor
struct SharedLibraryTests {
  enum Displacement: CaseIterable {
    case folderRenamed, folderRemoved, folderReplaced, databaseReplaced
  }

  @Test(arguments: Displacement.allCases)
  func aDisplacedLibraryAcknowledgesNothingAndAsksToBeReopened(how: Displacement) async throws {
    let story = try await Story("ABC")
    await story.library.housekeeping.waitUntilDone()
    let root = story.library.location.root
    let cause = try await displace(story, how)
    try story.drag("C", onto: "A")
    story.window.history.confirmSaved()
    try await story.flush()
    let refusal = "The change was not saved. \(explain(cause))"
    #expect(story.notices.map(\.text) == [refusal, refusal])
    #expect(story.library.health.displacement as? LibraryError == cause)
    #expect(story.library.health.damage.takeAll().isEmpty)
    if cause == .missing(root) {
      await story.library.close()
      #expect(!FileSystem.exists(root))
    } else {
      #expect(try await Story(restarting: story).shown() == "ABC")
    }
  }

  @Test func aLibraryThatIsPutBackIsSavedToAgain() async throws {
    let story = try await Story("ABC")
    await story.library.housekeeping.waitUntilDone()
    _ = try await displace(story, .folderRenamed)
    story.window.history.confirmSaved()
    try await story.flush()
    #expect(story.library.health.displacement != nil)
    try FileSystem.rename(story.scratch["elsewhere"], to: story.library.location.root)
    try story.drag("C", onto: "A")
    #expect(try await story.shown() == "CAB" && story.library.health.displacement == nil)
  }

  @Test func aDropAfterTheFolderWasRenamedMakesNoNewFolder() async throws {
    let story = try await Story("A")
    await story.library.housekeeping.waitUntilDone()
    let cause = try await displace(story, .folderRenamed)
    try await story.drop([try story.file("P").uri])
    #expect(story.contents.slots.slots.count == 1 && story.notices.count == 1)
    #expect(story.notices.allSatisfy { $0.text.hasSuffix(explain(cause)) })
    #expect(story.library.health.displacement != nil)
    await story.library.close()
    #expect(!FileSystem.exists(story.library.location.root))
  }

  @Test func galleriesSearchesAndTheTrashOpenWhileAnEditWaitsForTheWriteLock() async throws {
    let story = try await Story("XY")
    let first = story.home
    let second = try await story.library.findOrCreateGallery(named: "Second")
    story.window.navigation.show(.gallery(second))
    story.window.adding.add(try story.plans("ABCD"))
    try await story.settle()
    story.window.pictures.trash([try story.id("D")])
    try await story.flush()

    // On a busy machine the lock may be held for longer than a write usually waits.
    try await story.configureWriter("PRAGMA busy_timeout = 600000")
    let other = try Connection(to: story.library.location, as: .writer)
    try other.database.execute(script: "BEGIN IMMEDIATE")
    story.window.selectionCommands.selectAll()
    story.window.pictures.move([try story.id("A")], in: story.contents, before: nil)
    story.window.pictures.describe(try story.id("B"), with: PicturePatch(note: "lighthouse"))
    #expect(await story.drawnTitles() == "BCA")
    for (source, expected) in [(Source.gallery(first), "XY"), (.trash, "D"), (.search("x"), "X")] {
      story.window.navigation.show(source)
      #expect(await story.drawnTitles() == expected)
    }
    story.window.navigation.show(.gallery(second))
    #expect(await story.drawnTitles().count == 3)
    try other.database.execute(script: "COMMIT")
    #expect(try await story.shown() == "BCA")
  }

  @Test func aToastShowsARestoredPictureWhileTheLibraryIsLocked() async throws {
    let story = try await Story("AB")
    let id = try story.id("B")
    story.window.pictures.trash([id])
    story.window.navigation.show(.trash)
    story.window.trash.restore([id])
    try await story.flush()
    let other = try Connection(to: story.library.location, as: .writer)
    try other.database.execute(script: "BEGIN IMMEDIATE")
    try #require(story.notices.last?.action).run()
    try await eventually("B selected") { story.window.selection.orderedIDs == [id] }
    try other.database.execute(script: "COMMIT")
  }

  @Test func typingATitleKeepsANoteThatAnotherProgramHasJustWritten() async throws {
    let story = try await Story("A")
    try story.click("A")
    let picture = try #require(story.window.details.picture)
    try story.editElsewhere(.describe(picture.id, PicturePatch(note: "x")))
    story.window.details.setTitle("Ab", of: picture.id)
    try await story.flush()
    #expect(story.window.details.picture?.texts == PictureTexts(title: "Ab", note: "x"))
    story.window.history.step(.undo)
    try await story.flush()
    #expect(story.window.details.picture?.texts == PictureTexts(title: "A", note: "x"))
  }

  @Test func aWindowLeavesTheLastGalleryWhenAnotherProgramTrashesIt() async throws {
    let story = try await Story("A")
    let old = story.home
    try story.editElsewhere(.trashGallery(old))
    try await eventually("a new gallery") { story.home != old }
    #expect(try await story.shown() == "" && story.library.galleries.live.count == 1)
  }

  @Test(arguments: 0..<4)
  func theScreenFollowsTheLibraryWhenBothProgramsEditAtOnce(seed: Int) async throws {
    var random = Seeded(seed)
    let story = try await Story("ABCDEFGH")
    let home = story.home
    let ids = story.contents.slots.slots.pictures
    let other = try await story.library.findOrCreateGallery(named: "Other")
    for step in 1...120 {
      let some = ids.filter { _ in random.below(4) == 0 }
      let shown = story.contents.ordered(PictureSet(some))
      let anchor = random.pick(ids + [nil])
      switch random.below(9) {
      case 0: story.window.pictures.trash(shown)
      case 1: story.window.history.step(random.pick([.undo, .redo]))
      case 2: try story.editElsewhere(.restore(some))
      case 3:
        try story.editElsewhere(
          .move(some, to: Destination(random.pick([home, other]), before: anchor)))
      case 4: try story.editElsewhere(.trash(Array(some.prefix(1))))
      case 5: story.window.navigation.show(.gallery(random.pick([home, other])))
      case 6: await Task.yield()
      default: story.window.pictures.move(shown, in: story.contents, before: anchor?.slot)
      }
      // `shown` compares the screen with the library.
      if step.isMultiple(of: 6) { _ = try await story.shown() }
    }
    #expect(story.notices.allSatisfy { $0.problems.isEmpty })
  }

  /// Returns what the library should then report.
  private func displace(_ story: Story, _ how: Displacement) async throws -> LibraryError {
    let location = story.library.location
    let elsewhere = story.scratch["elsewhere"]
    switch how {
    case .folderRenamed:
      try FileSystem.rename(location.root, to: elsewhere)
      return .missing(location.root)
    case .folderRemoved:
      // Renaming it first keeps a running backup from adding files to it meanwhile.
      try FileSystem.rename(location.root, to: elsewhere)
      try await Program.succeed("rm", ["-r", "\(elsewhere)"])
      return .missing(location.root)
    case .folderReplaced:
      try FileSystem.rename(location.root, to: elsewhere)
      try await Program.succeed("cp", ["-a", "\(elsewhere)", "\(story.scratch["copy"])"])
      try FileSystem.rename(story.scratch["copy"], to: location.root)
    case .databaseReplaced:
      try await story.configureWriter("VACUUM INTO '\(elsewhere)'")
      try FileSystem.rename(elsewhere, to: location.database)
    }
    return .replaced(location.root)
  }
}

import GalleryModel
import GalleryStore
import PixelGeometry
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

/// The gallery is A, S, B. S is a small picture, of which M and L are larger copies.
@MainActor
struct DuplicateStoryTests {
  let story: Story
  var window: WindowModel { story.window }
  var commands: DuplicateCommands { window.analysing.duplicates }

  init() async throws {
    story = try await Story()
    try await story.add([
      ("A", Pictures.scene(2)), ("S", Pictures.scene(1, width: 120)), ("B", Pictures.scene(3)),
    ])
  }

  func addLarger() async throws {
    try await story.add([("M", Pictures.scene(1)), ("L", Pictures.scene(1, width: 200))])
  }

  func showDuplicates(_ outline: String = "[The Same Picture]LMS") async throws {
    try await story.analyse()
    window.navigation.show(.duplicates)
    try await story.wait(forOutline: outline)
  }

  func everything() async throws -> [[Picture]] {
    try await story.saved { library in
      try library.galleries.live().map { try library.pictures.all(in: $0.id) }
    }
  }

  @Test(arguments: [(200, "ANB"), (80, "ASB")])
  func aDroppedNearCopyIsToldOfAndTheLargerTakesTheOldPlace(width: Int, order: String) async throws
  {
    try await story.add([("N", Pictures.scene(1, width: width))])
    let offer = try await eventually("the offer") { story.notices.last }
    #expect(offer.text.contains("“S”, 120 × 90") && offer.text.contains("\(width) × "))
    #expect(try await story.shown() == "ASBN")
    try #require(offer.action).run()
    try await story.wait(for: order)
    window.history.step(.undo)
    try await story.wait(for: "ASBN")
  }

  @Test func keepingOneMergesTheMarksAndTakesOverEveryPlaceInOneStep() async throws {
    try await addLarger()
    let (small, medium, large) = try (story.id("S"), story.id("M"), story.id("L"))
    let other = try await story.addGallery("Other", of: "XY")
    let last = try await story.saved { try $0.pictures.tiles(in: other)[1].id }
    window.history.perform(
      .sequence([
        .copy([small, medium], to: Destination(other, before: last), allowsDuplicates: false),
        .mark([small], [.stars(4), .tag("sea"), .flag(.reject)]),
        .mark([medium], [.stars(2), .tag("blue"), .flag(.pick)]),
        .mark([large], [.stars(1)]), .describe(small, PicturePatch(title: "T", note: "mine")),
        .shelve([small]),
        .setCover(story.home, small),
      ]))
    let before = try await everything()
    try await showDuplicates("[The Same Picture]LMT")
    #expect(
      try story.state(of: "T").caption?.contains(/120 × 90.*\n.*and 1 more · from own/) == true)
    try story.click("L")
    commands.keepSelection()
    try await story.wait(forOutline: "")

    #expect(window.selection.count == 0)
    let after = try await everything()
    #expect(after.map { $0.map(\.title).joined() } == ["ATB", "XLY"])
    #expect(after[0][1].marks == Marks(stars: 4, flag: .pick, tags: ["blue", "sea"]))
    #expect(after.map { $0[1].note } == ["mine", ""])
    #expect(try await story.saved { try $0.pictures.shelvedTiles().map(\.id) } == [large])
    #expect(story.library.galleries[story.home]?.cover == large)
    window.history.step(.undo)
    try await story.wait(forOutline: "[The Same Picture]LMT")
    #expect(try await everything() == before)
    window.history.step(.redo)
    #expect(try await everything() == after)
    window.history.step(.undo)
    window.history.perform(.keep(large, over: [small, medium]))
    #expect(try await everything()[0] == after[0])
  }

  @Test func picturesThatAreKeptApartStaySoWhenTheIndexIsMadeAgain() async throws {
    try await addLarger()
    try await showDuplicates()
    try story.click("M")
    commands.keepSelectedGroupsApart()
    try await story.wait(forOutline: "")
    window.history.step(.undo)
    try await story.wait(forOutline: "[The Same Picture]LMS")
    try story.click("L")
    try story.click("S", .control)
    commands.keepSelection()
    try await story.wait(forOutline: "")
    try FileSystem.remove(story.library.location.index)
    try await story.analyse()
    try await story.wait(forOutline: "")
    #expect(try await everything()[0].map(\.title).joined() == "ASBL")
  }

  @Test func aNoteThatIsOnlyAPartOfAnotherStillPassesOnAndOnlyOnce() async throws {
    try await addLarger()
    let (small, medium, large) = try (story.id("S"), story.id("M"), story.id("L"))
    window.history.perform(
      .describeEach([
        small: PicturePatch(note: "sea"), medium: PicturePatch(note: "sea"),
        large: PicturePatch(note: "season"),
      ]))
    window.history.perform(.keep(large, over: [small, medium]))
    #expect(try await story.saved { try $0.pictures[large]?.note } == "sea\n\nseason")
  }

  @Test func aCroppedCopyIsLeftAlone() async throws {
    try await addLarger()
    window.history.perform(
      .adjust([try story.id("S")], .crop(PixelArea(x: 0, y: 0, width: 50, height: 50))))
    try await showDuplicates("[The Same Picture]LM")
    commands.keepLargest(under: try #require(story.contents.outline.entries.first).section.id)
    try await story.wait(forOutline: "")
    #expect(try await everything()[0].map(\.title).joined() == "ASBL")
  }

  @Test func aPictureThatIsDeletedForGoodLeavesTheIndex() async throws {
    try await addLarger()
    try await story.analyse()
    window.pictures.trash([try story.id("S")])
    window.trash.deleteForever(.everything)
    try await eventually("the purge") {
      try await story.library.analysis.analysedCount(by: nil) == 4
    }
    #expect(story.library.analysis.search.nearCopies().count == 1)
  }
}

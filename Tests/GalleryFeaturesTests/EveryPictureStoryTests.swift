import DragDrop
import GalleryModel
import Importing
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct EveryPictureStoryTests {
  func story(adding fixtures: String...) async throws -> Story {
    let story = try await Story()
    try await story.drop(fixtures.map { Project.fixture($0).uri })
    try await story.settle()
    return story
  }

  func summary(of story: Story) async throws -> SelectionSummary {
    try await story.flush()
    return try await eventually("the summary") { story.window.summary.current }
  }

  @Test func anAnimationPlaysPausesAndSteps() async throws {
    let story = try await story(adding: "patched.png", "scan-3-pages.tiff", "h264.mp4")
    let (viewer, playback) = (story.window.viewer, story.window.viewer.playback)
    viewer.open(try story.id("patched"))
    playback.advance(by: 0.3, delays: [250, 250])
    #expect(playback.index == 1)
    _ = story.window.viewing.input.handle(.grid(.space))
    playback.advance(by: 0.3, delays: [250, 250])
    #expect(playback.index == 1)
    _ = story.window.viewing.input.handle(.step(1))
    #expect(playback.index == 0 && playback.isPaused)

    viewer.go(.next)
    for _ in 0..<5 { _ = story.window.viewing.input.handle(.step(1)) }
    #expect(playback.index == 2)

    viewer.go(.next)
    #expect(playback.index == 0 && playback.videoCommands.takeAll().isEmpty)
    _ = story.window.viewing.input.handle(.grid(.space))
    #expect(playback.videoCommands.takeAll() == [.toggle])
  }

  @Test func detailsTellOfTheCamera() async throws {
    let story = try await story(adding: "tagged.heic")
    try story.click("Phare à l’aube")
    let summary = try await summary(of: story)
    #expect(
      summary.metadata.factSheet.map { $0.value.replacing("\u{A0}", with: " ") } == [
        "NIKON D90", "50mm f/1.8", "1/250 s, f/2.8, ISO 200, 50 mm", "A. Painter", "CC0",
      ])
    #expect(
      story.window.details.picture?.factSheet.contains {
        $0.value == "17 May 2024, 09:30 UTC+02:00"
      } == true)
    #expect(!summary.lacksLabels)
  }

  /// The fixture was written by a Salon that read no metadata. Its second picture has the user's own texts and stars.
  @Test func anOlderLibraryGetsItsFactsAndIsOnlyOfferedItsLabels() async throws {
    let empty = try await Story()
    await empty.library.close()
    try FileSystem.remove(empty.library.location.root)
    let fixture = Project.root.appending("Tests/ReliabilityTests/Fixtures/library-4-with-metadata")
    try await Program.succeed("cp", ["-r", "\(fixture)", "\(empty.library.location.root)"])
    let story = try await Story(restarting: empty)
    func labels() async throws -> [String] {
      try await story.saved { try $0.pictures.all([PictureID(1), PictureID(2)]) }.map {
        "\($0.title)|\($0.note)|\($0.marks.stars)|\($0.marks.tags.count)"
      }
    }
    let offer = try await eventually("the offer") { story.notices.first }
    try await story.flush()
    #expect(offer.text == "2 pictures have titles, tags or stars in their files.")
    let before = ["tagged||0|0", "Mine|My note|5|0"]
    #expect(try await labels() == before)
    #expect(try story.original("tagged").facts.takenAt == "2024-05-17T09:30:00.25+02:00")
    #expect(
      try story.original("patched").facts.kind == .animation
        && story.original("scan-3-pages").facts.pageCount == 3)
    let hdr = try story.original("pq")
    #expect(
      hdr.facts.averageColor >> 16 > 140
        && story.library.thumbnails.path(of: hdr).name.hasSuffix("-2.jpg"))
    #expect(
      try FileSystem.exists(story.library.thumbnails.path(of: hdr))
        && story.original("tagged").facts.recipe == 1)

    let after = ["Phare à l’aube|From the pier|4|2", "Mine|My note|5|2"]
    try #require(offer.action).run()
    #expect(try await labels() == after)
    story.window.history.step(.undo)
    #expect(try await labels() == before)
    try await story.flush()
    story.window.selectionCommands.selectAll()
    #expect(try await summary(of: story).lacksLabels)
    story.window.marks.takeLabelsFromFiles()
    #expect(try await labels() == after)
  }

  @Test func aSmallerCopySaysSoAndIsReplacedOnAnotherTry() async throws {
    let story = try await Story("A")
    try await story.drop([
      story.server.serve("/thumb/a/ab/X.png/300px-X.png", Pictures.png(1, width: 300))
    ])
    try await story.settle()
    try story.click("300px-X")
    #expect(try await summary(of: story).isSmallerCopy && story.notices.isEmpty)
    let small = try #require(story.window.details.picture)
    await story.window.replacing.fetchLargerCopy(of: small)
    #expect(
      story.notices.last?.text == "The larger copy did not load. The server answered 404 Not Found."
    )

    story.server.serve("/a/ab/X.png", Pictures.png(1, width: 1400))
    await story.window.replacing.fetchLargerCopy(of: small)
    #expect(try await story.shown() == "A300px-X" && story.original("300px-X").facts.width == 1400)
  }

  @Test func aDroppedZipOpensLikeAFolderAndLeavesNoFiles() async throws {
    let story = try await Story("A")
    _ = try story.plans("CB")
    try await Program.succeed(
      "env", ["-C", "\(story.scratch.path)", "zip", "two.zip", "sources/C.png", "sources/B.png"])
    try await story.drop([story.scratch["two.zip"].uri], onto: "A")
    try await story.settle()
    #expect(try await story.shown() == "BCA" && story.notices.last?.text == "2 pictures added.")
    #expect(try FileSystem.entries(of: story.library.location.staging).isEmpty)
  }

  @Test func aRawFileIsPurgedUnderItsOwnExtension() async throws {
    let story = try await Story()
    try await story.drop([story.scratch.write("R.nrw", RawFile().bytes).uri])
    try await story.settle()
    let path = story.library.location.path(of: try story.original("R"))
    #expect(path.name.hasSuffix(".nrw") && FileSystem.exists(path))
    story.window.pictures.trash([try story.id("R")])
    try await story.flush()
    story.window.trash.deleteForever(.everything)
    try await eventually("the file's removal") { !FileSystem.exists(path) }
  }

  @Test func theUsersStarsPassToAReplacementWhateverItsFileSays() async throws {
    let story = try await Story("A")
    try story.click("A")
    story.window.marks.markSelection(.stars(5))
    story.window.viewer.open(try story.id("A"))
    let drop = story.outsideDrag([Project.fixture("windows.jpg").uri])
    story.release(drop, at: .zero, on: story.window.viewing.dragDrop.dropInteraction)
    try await story.wait(for: "東京")
    #expect(story.window.viewer.picture?.marks.stars == 5)
  }
}

import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct PresentingTests {
  let story: Story
  var show: Slideshow { story.window.slideshow }

  /// A, then the sections One with B and C, and Two with D.
  init() async throws {
    story = try await Story("ABCD")
    for (name, title) in [("One", "B"), ("Two", "D")] {
      story.window.history.perform(
        .addSection(name: name, at: Destination(story.home, before: try story.id(title))))
    }
    try await story.flush()
  }

  func slide() async throws -> String {
    _ = show.picture(on: show.slide)
    try await story.flush()
    return show.picture(on: show.slide)?.title ?? show.section(on: show.slide).map {
      "[\($0.name)]"
    } ?? "."
  }

  func talk(_ count: Int, by step: () -> Void) async throws -> String {
    var seen = ""
    for _ in 0..<count {
      seen += try await slide()
      step()
    }
    return seen
  }

  @Test func sectionsAreTitleSlidesAndFoldedOnesAreShownToo() async throws {
    story.window.sections.toggleFold(try story.section("One").id)
    try await story.flush()
    show.start()
    #expect(try await talk(8) { show.go(.next) } == "A[One]BC[Two]D..")
    #expect(show.slide == .end)
  }

  @Test func aTalkResumesWhereItStoppedUnlessItReachedTheEnd() async throws {
    show.start()
    show.go(.end)
    show.stop()
    show.start()
    #expect(try await talk(2) { show.go(.next) } == "D.")
    show.stop()
    #expect(try story.window.selection.cursor == story.id("D"))
    show.start()
    #expect(try await slide() == "A")
  }

  @Test(arguments: [
    ("4", "C"), ("05", "[Two]"), ("", "[One]"), ("0", "A"), ("17", "A"),
    ("99999999999999999999", "A"),
  ])
  func aTypedNumberGoesToThatSlide(typed: String, expected: String) async throws {
    show.start()
    for digit in typed { show.type(digit: digit) }
    show.enter()
    #expect(try await slide() == expected)
  }

  @Test func itStartsAtTheSelectionAndFollowsTheFilter() async throws {
    story.window.history.perform(.mark(try ["A", "C", "D"].map(story.id), [.stars(3)]))
    story.filter("stars:3")
    try await story.flush()
    try story.click("C")
    show.start()
    #expect(try await talk(4) { show.go(.previous) } == "C[One]AA")
  }

  @Test(arguments: [(true, "[Two]DA[One]"), (false, "[Two]D..")])
  func itAdvancesByItselfAtItsPace(loops: Bool, expected: String) async throws {
    story.window.selection.focus(on: try story.section("Two").id)
    show.preferences.slideSeconds = 8
    show.choose(advances: true, loops: loops)
    show.start()
    try await story.flush()
    story.clock.advance(milliseconds: 7900)
    #expect(try await talk(4) { story.clock.advance(milliseconds: 8000) } == expected)
  }

  @Test func theReleasedActionStillRunsUnattended() async throws {
    try story.click("D")
    story.window.looking.togglePresentation(unattended: true)
    #expect(try await talk(2) { story.clock.advance(milliseconds: 4000) } == "DA")
    #expect(!show.preferences.slidesAdvance)
  }

  @Test func aLoopOfOneSlideGoesOnToWhatArrives() async throws {
    story.window.navigation.show(.gallery(try await story.addGallery("Wall", of: "X")))
    try await story.flush()
    show.start(unattended: true)
    #expect(try await talk(2) { story.clock.advance(milliseconds: 4000) } == "XX")
    _ = try await story.addGallery("Wall", of: "Y")
    #expect(try await talk(2) { story.clock.advance(milliseconds: 4000) } == "XY")
  }

  @Test func aBlackScreenHoldsTheSlide() async throws {
    show.choose(advances: true, loops: false)
    show.start()
    show.toggleBlank()
    try await story.flush()
    story.clock.advance(milliseconds: 60_000)
    show.go(.next)
    #expect(try await slide() == "A" && !show.isBlanked)
  }

  @Test func aSlideThatIsTrashedElsewhereGivesWayToTheNext() async throws {
    try story.click("B")
    show.start()
    story.window.history.perform(.trash([try story.id("B")]))
    try await story.flush()
    #expect(try await slide() == "C")
  }

  @Test func aVideoIsPlayedToItsEnd() async throws {
    try await story.drop([Project.fixture("h264.mp4").uri])
    try await story.settle()
    try story.click("Low tide")
    show.choose(advances: true, loops: false)
    show.start()
    #expect(try await talk(2) { story.clock.advance(milliseconds: 60_000) } == "Low tideLow tide")
    show.videoDidEnd()
    #expect(try await talk(2) { story.clock.advance(milliseconds: 1000) } == "Low tide.")
  }

  @Test(arguments: [
    ("IMG_2041", false), ("DSCF0012", false), ("Blank Page", false), ("1914", true),
    ("IMG, the agency", true),
  ])
  func aCamerasNameIsNoCaption(title: String, isShown: Bool) {
    let picture = Picture(
      id: PictureID(1), gallery: GalleryID(1), lifecycle: .live, content: .loading,
      texts: PictureTexts(title: title, note: "private"), addedAt: 0)
    #expect(picture.slideCaption == (isShown ? title : nil))
  }
}

import DragDrop
import GalleryModel
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

/// The gallery is ABCDE, of which A, C and E are picked and tagged "Street Food".
@MainActor
struct FindingStoryTests {
  let story: Story
  var window: WindowModel { story.window }

  init() async throws {
    story = try await Story("ABCDE")
    let picks = try ["A", "C", "E"].map(story.id)
    window.history.perform(.mark(picks, [.flag(.pick), .tag("Street Food")]))
    try await story.flush()
  }

  @Test(arguments: [
    ("E", "A", "EAC", "EABCD"), ("A", "C", "CAE", "BCDAE"), ("A", nil, "CEA", "BCDEA"),
  ])
  func aDragUnderAFilterMovesOnlyWhatIsDragged(
    title: String, onto: String?, filtered: String, whole: String
  ) async throws {
    story.filter("flag:pick")
    #expect(try await story.outline() == "ACE")
    try story.drag(title, onto: onto)
    #expect(try await story.outline() == filtered)
    window.finding.close()
    #expect(try await story.shown() == whole)
  }

  @Test func aDropInPlaceUnderAFilterPassesNoHiddenPicture() async throws {
    story.filter("flag:pick")
    try await story.flush()
    try story.drag("C", onto: "C")
    window.finding.close()
    #expect(try await story.shown() == "ABCDE")
  }

  @Test func theEndOfASectionUnderAFilterIsNotThatOfAHiddenOne() async throws {
    for (name, title) in [("1", "A"), ("2", "D"), ("3", "E")] {
      window.sections.start(named: name, before: try story.id(title))
    }
    story.filter("flag:pick")
    #expect(try await story.outline() == "[1]AC[3]E")
    story.release(try story.lift("A"), at: Point(x: 960, y: try story.center("C").y))
    window.finding.close()
    #expect(try await story.outline() == "[1]BCA[2]D[3]E")
  }

  @Test func whatIsAddedUnderAFilterStaysInView() async throws {
    story.filter("flag:pick")
    try await story.flush()
    try await story.drop([story.file("P").uri], onto: "C")
    try await story.settle()
    #expect(try await story.outline() == "APCE")
  }

  @Test func aWrongTermIsNamedAndTheOthersStillFilter() async throws {
    story.filter("flag:pick shape:round")
    #expect(try await story.outline() == "ACE" && !window.finding.canSave)
    #expect(window.finding.problem?.contains("“shape:round”") == true)
    #expect(Facet.shape.summary(of: window.finding.text) == nil)
    #expect(Facet.flag.summary(of: window.finding.text) == "Picks")
  }

  @Test(arguments: [
    (Facet.stars, "stars:4", "sea Stars:2", "sea stars:4"), (.stars, "", "stars:2 sea", "sea"),
    (.tags, "tag:b", "#a", "#a tag:b"), (.tags, "tag:a", "#A #b", "#b"),
    (.flag, "flag:pick", "\"low ti", "\"low ti\" flag:pick"),
  ])
  func aMenuOfTheFilterBarRewritesOnlyItsOwnTerms(
    facet: Facet, term: String, old: String, new: String
  ) {
    #expect(facet.applying(term, to: old) == new)
  }

  @Test(arguments: [
    ("x fla", "x flag:"), ("-flag:r", "-flag:reject "), ("#FOO", "tag:\"Street Food\" "),
    ("in:ga", "in:\"Gallery 1\" "), ("flag:pick", nil), ("zz", nil),
  ])
  func aTermIsCompleted(typed: String, first: String?) {
    #expect(window.suggester.terms(completing: typed).first?.completion == first)
  }

  @Test func aTagIsCompletedUnlessThePicturesHaveIt() {
    #expect(window.suggester.tags(completing: "sea, str").map(\.completion) == ["sea,Street Food"])
    #expect(window.suggester.tags(completing: "str", except: ["Street Food"]).isEmpty)
  }

  @Test func aSavedFilterStaysCurrentAndRefusesDropsWithAReason() async throws {
    let (home, unpicked) = (story.home, try story.id("B"))
    story.filter("flag:pick")
    try await story.flush()
    window.finding.save()
    try await story.flush()
    let smart = try #require(story.contents.source.smartGallery)
    #expect(story.library.galleries[smart]?.query == "in:\"Gallery 1\" flag:pick")
    try story.editElsewhere(.mark([unpicked], [.flag(.pick)]))
    try await story.wait(for: "ABCE")
    #expect(story.library.tallies.smartResults[smart] == 4)

    let drop = story.outsideDrag([try story.file("P").uri])
    story.library.router.update(drop, over: story.grid.dropInteraction, at: Story.emptySpace)
    #expect(window.dropHint.text == "A smart gallery holds only what its query finds")
    story.release(drop, at: Story.emptySpace)
    window.navigation.open(home)
    try await story.flush()
    let own = try story.lift("D")
    try story.hover(own, overRow: "flag:pick")
    #expect(window.dropHint.text?.contains("smart gallery") == true)
    try story.release(own, onRow: "flag:pick")
    try await story.settle()
    #expect(try await story.shown() == "ABCDE")

    window.finding.editQuery(of: smart)
    window.finding.setText("flag:none")
    try await story.flush()
    window.finding.save()
    #expect(try await story.shown() == "D" && story.contents.source == .smart(smart))
  }

  @Test func allPicturesShowsCopiesOnceAndTrashesThemTogether() async throws {
    _ = try await story.addGallery("Other", of: "BX")
    window.galleryList.select(try story.row("All Pictures"))
    #expect(try await story.shown() == "ABCDEX")
    try story.click("B")
    window.selectionCommands.trash()
    #expect(try await story.shown() == "ACDEX")
    #expect(try await story.saved { try $0.pictures.trashedTiles().count } == 2)
  }

  @Test func sortingAndTrashingASectionLeaveWhatAFilterHides() async throws {
    window.sections.start(named: "1", before: try story.id("C"))
    story.filter("flag:pick")
    try await story.flush()
    window.selectionCommands.sort(by: .reverse)
    #expect(try await story.outline() == "A[1]EC")
    window.sections.trash(try story.section("1"))
    window.finding.close()
    #expect(try await story.outline() == "AB[1]D")
  }

  @Test func aSavedFilterFindsWhatItShowedAndNothingOfTheGalleriesInside() async throws {
    let child = try await story.addGallery("Child", of: "X")
    window.galleries.move(child, to: GalleryPlace(in: story.home))
    story.filter("flag:none")
    try await story.flush()
    window.finding.save()
    #expect(try await story.outline() == "BD" && story.contents.source.smartGallery != nil)
  }

}

import DragDrop
import GalleryModel
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

/// The gallery is `[1]ABC[2][3]DE`.
@MainActor
struct SectionStoryTests {
  let story: Story
  var window: WindowModel { story.window }

  init() async throws {
    story = try await Story("ABCDE")
    story.grid.resize(width: 1000, height: 1400)
    for (name, title) in [("1", "A"), ("2", "D"), ("3", "D")] {
      window.sections.start(named: name, before: try story.id(title))
    }
    try await story.flush()
  }

  @Test func theGapTellsTheEndOfASectionFromAnEmptyOneAndFromTheStartOfTheNext() async throws {
    let places = [
      (Point(x: 960, y: try story.center("C").y), "[1]BCA[2][3]DE"),
      (try story.frame(ofHeading: "2").center, "[1]BC[2]A[3]DE"),
      (try story.frame(ofHeading: "3").center, "[1]BC[2][3]ADE"),
    ]
    for (point, expected) in places {
      story.release(try story.lift("A"), at: point)
      #expect(try await story.outline() == expected)
      window.history.step(.undo)
      #expect(try await story.outline() == "[1]ABC[2][3]DE")
    }
  }

  @Test func aDropFromOutsideLandsInAnEmptySection() async throws {
    story.release(
      story.outsideDrag([try story.file("P").uri]), at: try story.frame(ofHeading: "2").center)
    try await story.wait(for: "ABCPDE")
    #expect(try await story.outline() == "[1]ABC[2]P[3]DE")
  }

  @Test func aSectionIsDraggedWholeAndTheHintNamesItsPlace() async throws {
    let drop = try story.liftHeading("1")

    story.library.router.update(drop, over: story.grid.dropInteraction, at: Story.emptySpace)
    #expect(window.dropHint.text == "Move after “3”" && story.grid.visibleCells().count == 5)
    story.release(drop, at: Story.emptySpace)
    #expect(try await story.outline() == "[2][3]DE[1]ABC")
    #expect(try await story.shown() == "DEABC")
  }

  @Test func aSectionOnTheSidebarBecomesAGalleryAndOnTheTrashGoesWithItsPictures() async throws {
    try story.release(story.liftHeading("3"), onRow: "Gallery 1")
    #expect(try await story.rows() == "Gallery 1,-3")
    story.release(try story.liftHeading("1"), at: .zero, on: window.trashTarget.interaction)
    #expect(try await story.outline() == "[2][3]DE")
    story.notices.last?.action?.run()
    #expect(try await story.outline() == "[1]ABC[2][3]DE")
  }

  @Test func aFoldedSectionTakesDropsAndKeepsTheNumbersTrue() async throws {
    story.library.preferences.showsNumbers = true
    window.sections.toggleFold(try story.section("1").id)
    #expect(try await story.outline() == "[1][2][3]DE" && story.state(of: "D").number == 4)
    let moved = try story.id("E")
    story.release(try story.lift("E"), at: try story.frame(ofHeading: "1").center)
    #expect(try await story.outline() == "[1][2][3]D" && story.state(of: "D").number == 5)
    window.navigation.reveal([moved], in: story.home)
    try await eventually("the unfolding") { try await story.outline() == "[1]ABCE[2][3]D" }
  }

  @Test func theKeyboardCarriesAPictureAcrossHeadingsAndWorksOnThem() async throws {
    try story.click("C")
    for key in [GridKey.space, .move(.next), .space] { window.keyboard.handle(key) }
    #expect(try await story.outline() == "[1]AB[2]C[3]DE")
    #expect(story.announcements.last == "Dropped “C” at position 3 (2) of 5")
    window.keyboard.handle(.move(.up))
    window.prompting.retitle()
    window.prompting.type("Two")
    window.prompting.submit()
    window.sections.move(try #require(window.selection.focusedHeading), .end)
    #expect(try await story.outline() == "[1]AB[3]DE[Two]C")
    window.keyboard.handle(.delete)
    #expect(try await story.outline() == "[1]AB[3]DEC")
  }

  @Test func aSectionMovesOnlyWithinItsGallery() async throws {
    let first = story.home
    let other = try await story.addGallery("Other", of: "X")
    let drop = try story.liftHeading("3")
    window.navigation.open(other)
    try await story.flush()
    story.library.router.update(drop, over: story.grid.dropInteraction, at: Story.emptySpace)
    #expect(window.dropHint.text?.hasPrefix("A section moves only within") == true)
    story.release(drop, at: Story.emptySpace)
    window.navigation.open(first)
    #expect(try await story.outline() == "[1]ABC[2][3]DE")
  }

  @Test func aNewCellSizeLeavesTheFirstHeadingInView() throws {
    story.grid.resize(width: 1000, height: 500)
    try story.click("A")
    window.viewport.zoom(by: 1.3)
    #expect(story.grid.scrollOffset == 0)
  }

  @Test func anExportHoldsThePicturesThatAreFoldedAway() async throws {
    window.sections.toggleFold(try story.section("1").id)
    try await story.flush()
    window.exporting.makeSheet(format: .salon).export(to: story.scratch["a.salon"].uri)
    try await eventually("the export") {
      story.notices.last?.text == "5 pictures exported to “a.salon”."
    }
  }

}

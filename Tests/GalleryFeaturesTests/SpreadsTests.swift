import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct SpreadsTests {
  let story: Story

  init() async throws {
    story = try await Story("ABCDE")
    story.library.preferences.arrangement = .spreads
    try await story.flush()
  }

  /// Each page's number, with a dash between two that face each other.
  func book() async throws -> String {
    try await story.flush()
    let pages = await story.drawnCells().filter { $0.slot?.isHeading != true }
    return pages.indices.map { index in
      let faces =
        index > 0
        && pages[index - 1].frame.offset(x: pages[index].frame.width) == pages[index].frame
      return (faces ? "-" : " ") + (story.window.cells.state(of: pages[index]).caption ?? "")
    }.joined()
  }

  @Test func theFirstPageStandsAloneAndADragMakesRoom() async throws {
    #expect(try await book() == " 1 2-3 4-5")
    let (start, second) = try (story.center("A"), story.center("B"))
    let drop = try story.lift("E")
    story.library.router.update(drop, over: story.grid.dropInteraction, at: start)
    #expect(try await book() == " 1 2-3 4-5" && story.center("A") == second)
    story.release(drop, at: start)
    #expect(try await story.shown() == "EABCD")
  }

  @Test func foldedPagesStillCount() async throws {
    for (name, title) in [("One", "B"), ("Two", "C")] {
      story.window.history.perform(
        .addSection(name: name, at: Destination(story.home, before: try story.id(title))))
    }
    try await story.flush()
    story.window.sections.toggleFold(try story.section("One").id)
    #expect(try await book() == " 1 3 4-5")
  }

  @Test func blankPagesGoAfterTheSelectionAndAreUndone() async throws {
    for title in ["A", "C"] {
      try story.click(title)
      story.window.adding.addBlankPage(to: story.window.selection)
      try await story.settle()
    }
    #expect(try await story.shown() == "ABlank PageBCBlank PageDE")
    let facts = try story.original("Blank Page").facts
    #expect([facts.width, facts.height] == [40, 30] && facts.averageColor == 0xFFFFFF)
    story.window.history.step(.undo)
    #expect(try await story.shown() == "ABlank PageBCDE")
  }
}

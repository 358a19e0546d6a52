import DragDrop
import GalleryModel
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

/// "Gallery 1" has A and B, and "a", "b" and "c" are empty.
@MainActor
struct NestingStoryTests {
  let story: Story
  var window: WindowModel { story.window }

  init() async throws {
    story = try await Story("AB")
    for name in ["a", "b", "c"] { _ = try await story.addGallery(name, of: "") }
  }

  @Test func theMiddleOfARowNestsAndItsEdgesReorder() async throws {
    let steps = [
      ("b", "a", 0.5, "Gallery 1,a,-b,c"), ("c", "b", 0.1, "Gallery 1,a,-c,-b"),
      ("a", "Gallery 1", 0.1, "a,-c,-b,Gallery 1"), ("c", "Gallery 1", 0.9, "a,-b,Gallery 1,c"),
    ]
    for (dragged, target, share, expected) in steps {
      try story.release(story.liftRow(dragged), onRow: target, share: share)
      #expect(try await story.rows() == expected)
    }
    for _ in steps { window.history.step(.undo) }
    #expect(try await story.rows() == "Gallery 1,a,b,c")
  }

  @Test func aGalleryIsRefusedByItsOwnChild() async throws {
    try story.release(story.liftRow("b"), onRow: "a")
    try await story.flush()
    let drop = try story.liftRow("a")
    try story.hover(drop, overRow: "b")
    #expect(window.dropHint.text?.contains("“a”") == true && window.galleryList.target == nil)
    try story.release(drop, onRow: "b")
    #expect(try await story.rows() == "Gallery 1,a,-b,c")
  }

  @Test func aCollapsedParentSpringsOpen() async throws {
    try story.release(story.liftRow("b"), onRow: "a")
    try await story.flush()
    window.galleryList.setExpanded(false, GalleryID(try story.row("a").rawValue))
    #expect(try await story.rows() == "Gallery 1,a,c")
    let drop = try story.liftRow("c")
    try story.hover(drop, overRow: "a")
    story.clock.advance(milliseconds: 800)
    try story.release(drop, onRow: "b")
    #expect(try await story.rows() == "Gallery 1,a,-b,--c")
  }

  @Test func aTreeGoesToTheTrashAndComesBack() async throws {
    try story.release(story.liftRow("Gallery 1"), onRow: "a")
    try await story.flush()
    story.release(try story.liftRow("a"), at: .zero, on: window.trashTarget.interaction)
    #expect(try await story.rows() == "b,c" && story.contents.isEmpty)
    #expect(story.notices.last?.text == "“a” moved to the trash, with 1 gallery inside it")
    story.notices.last?.action?.run()
    #expect(try await story.rows() == "a,-Gallery 1,b,c")
  }

  @Test func aFolderTreeDroppedOnNewGalleryBecomesNestedGalleriesInOneStep() async throws {
    for (path, title) in [("Trip", "P"), ("Trip/Day 10", "Q"), ("Trip/Day 2/Inn", "R")] {
      try story.scratch.write("\(path)/\(title).png", Story.picture(title))
    }
    story.release(
      story.outsideDrag([story.scratch["Trip"].uri]), at: .zero,
      on: window.newGalleryTarget.interaction)
    try await eventually("the tree") {
      try await story.rows() == "Gallery 1,a,b,c,Trip,-Day 2,--Inn,-Day 10"
    }
    try await story.settle()
    window.galleryList.select(try story.row("Inn"))
    #expect(try await story.shown() == "R")
    window.history.step(.undo)
    #expect(try await story.rows() == "Gallery 1,a,b,c")
  }

  @Test func aDuplicateOpensBelowItsGalleryAndIsOrderedApart() async throws {
    let first = story.home
    window.galleries.duplicate(first)
    #expect(try await story.rows() == "Gallery 1,Gallery 1 (copy),a,b,c" && story.home != first)
    try await story.flush()
    try story.drag("A", onto: nil)
    #expect(try await story.shown() == "BA")
    window.navigation.open(first)
    #expect(try await story.shown() == "AB")
  }
}

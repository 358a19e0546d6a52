import GalleryModel
import Scheduling
import Testing

@testable import GalleryFeatures

/// A view is told of a change to what it has read, and of no other.
@MainActor
struct ObservationTests {
  enum View: CaseIterable {
    case galleries, order, titles, selection, cellSize, notices
  }

  let story: Story

  init() async throws {
    story = try await Story("ABC")
  }

  @Test func aNoteTellsOnlyThoseThatShowTexts() async throws {
    let told = try await viewsTold { story.window.details.setNote("x", of: try story.id("B")) }
    #expect(told == [.titles])
  }

  @Test func renamingAGalleryTellsOnlyItsList() async throws {
    let told = try await viewsTold { story.window.galleries.rename(story.home, to: "Other") }
    #expect(told == [.galleries])
  }

  @Test func aClickTellsOnlyTheSelection() async throws {
    #expect(try await viewsTold { try story.click("B") } == [.selection])
  }

  @Test func aMoveTellsOnlyTheOrder() async throws {
    try story.click("A")
    let told = try await viewsTold {
      story.window.pictures.move([try story.id("B")], in: story.contents, before: nil)
    }
    #expect(told == [.order])
  }

  @Test func savingTellsOnlyTheToasts() async throws {
    #expect(try await viewsTold { story.window.history.confirmSaved() } == [.notices])
  }

  @Test func zoomingTellsOnlyThoseThatReadTheCellSize() async throws {
    #expect(try await viewsTold { story.window.viewport.zoom(by: 2) } == [.cellSize])
  }

  private func viewsTold(of change: () throws -> Void) async throws -> Set<View> {
    var told: Set<View> = []
    let trackers = View.allCases.map { view in
      let tracker = ChangeTracker { told.insert(view) }
      tracker.track { read(view) }
      return tracker
    }
    try change()
    try await story.flush()
    return withExtendedLifetime(trackers) { told }
  }

  private func read(_ view: View) {
    switch view {
    case .galleries: _ = story.library.galleries.live
    case .order: _ = story.contents.slots
    case .titles: _ = story.library.details[PictureID(2)]
    case .selection: _ = story.window.selection.value
    case .cellSize: _ = story.library.preferences.cellSize
    case .notices: _ = story.window.notices.takeAll()
    }
  }
}

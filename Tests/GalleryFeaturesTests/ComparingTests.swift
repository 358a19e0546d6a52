import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct ComparingTests {
  let story: Story
  var window: WindowModel { story.window }
  var layout: ViewerLayout { window.viewing.layout }
  var compared: String { layout.panes.compactMap(\.picture?.title).joined() }

  init() async throws {
    story = try await Story("ABCDE")
    try story.click("A")
    for title in ["C", "D", "E"] { try story.click(title, .control) }
    window.looking.toggleComparison()
  }

  func center(_ title: String) throws -> Point {
    try #require(layout.panes.first { $0.picture?.title == title }).area.center
  }

  @Test func marksGoToTheCurrentPictureAndWhatIsLeftStaysSelected() async throws {
    #expect(compared == "ACDE" && window.heading.subtitle == "Comparing 4 pictures")
    window.marks.markSelection(.flag(.reject), advancing: true)
    window.marks.markSelection(.stars(4))
    try await story.flush()
    #expect(
      layout.panes.map(\.picture?.marks) == [
        Marks(flag: .reject), Marks(stars: 4), Marks(), Marks(),
      ])

    let before = try #require(layout.current).area
    for title in ["A", "E"] { window.viewer.takeOut(try story.id(title)) }
    let after = try #require(layout.current).area
    #expect(compared == "CD" && after.width * after.height > 1.9 * before.width * before.height)
    window.viewer.close()
    #expect(
      try await story.shown() == "ABCDE" && window.selection.orderedIDs == ["C", "D"].map(story.id))
  }

  @Test func aTrashedPictureLeavesAndComesBackWithUndo() async throws {
    window.selectionCommands.trash()
    try await story.flush()
    #expect(try compared == "CDE" && window.selection.soleID == story.id("C"))
    window.history.step(.undo)
    try await story.flush()
    #expect(compared == "ACDE" && window.viewer.picture?.title == "A")
  }

  @Test func zoomAndPanAreInStep() throws {
    layout.zoom(by: 1.2, around: try center("D"))
    layout.pan(x: 15, y: 0, at: try center("C"))
    window.viewer.go(.next)
    let offsets = layout.panes.map { $0.magnifier.frame.offset(x: -$0.area.x, y: -$0.area.y) }
    #expect(Set(offsets).count == 1 && layout.panes.allSatisfy { !$0.magnifier.isFitted })
  }

  @Test func aDragSwapsTwoPlacesInTheGalleryAsOneStep() async throws {
    let dragDrop = window.viewing.dragDrop
    let drag = try #require(
      story.library.router.prepareDrag(from: dragDrop.dragInteraction, at: center("A")))
    story.library.router.begin(drag)
    story.release(try #require(drag.dropSession), at: try center("D"), on: dragDrop.dropInteraction)
    #expect(try await story.shown() == "DBCAE" && compared == "DCAE")
    window.history.step(.undo)
    #expect(try await story.shown() == "ABCDE")
  }

  @Test func aDropFromOutsideReplacesNothing() throws {
    let drop = story.outsideDrag([try story.file("P").uri])
    #expect(
      try story.library.router.update(
        drop, over: window.viewing.dragDrop.dropInteraction, at: center("A")) == .forbidden)
  }

  @Test func onePictureIsTooFew() throws {
    window.viewer.close()
    try story.click("B")
    window.looking.toggleComparison()
    #expect(
      window.viewer.current == nil
        && story.notices.last?.text == "Select 2 to 9 pictures in the grid to compare them.")
  }

  @Test(arguments: 2...9) func thePicturesNeverOverlap(count: Int) {
    let bounds = Rect(x: 0, y: 0, width: 900, height: 600)
    let areas = Comparison.areas(
      for: Array(repeating: 1.5, count: count), in: bounds, isMirrored: false)
    #expect(areas.count == count && areas.allSatisfy { $0.intersection(bounds) == $0 })
    #expect(areas.allSatisfy { area in areas.count(where: area.intersects) == 1 })
  }
}

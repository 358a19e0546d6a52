import DragDrop
import GalleryModel
import Hashing
import PixelGeometry
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct ViewerTests {
  let story: Story
  let viewer: Viewer
  var dropZone: DropInteraction { story.window.viewing.dragDrop.dropInteraction }

  init() async throws {
    story = try await Story("ABC")
    viewer = story.window.viewer
    try story.click("B")
    story.window.keyboard.handle(.enter)
  }

  @Test func itGoesInTheGallerysOrder() {
    #expect(story.window.heading.subtitle == "2 of 3")
    viewer.go(.next)
    viewer.go(.next)
    #expect(viewer.picture?.title == "C")
    viewer.go(.start)
    story.window.selectionCommands.trash()
    #expect(viewer.picture?.title == "B")
  }

  @Test func aSwipeTurnsToTheNextButAShortOneAndTheMouseDoNot() {
    let input = story.window.viewing.input
    for (length, isTouch, expected) in [
      (-200.0, false, "B"), (-30, true, "B"), (-200, true, "C"), (200, true, "B"),
    ] {
      input.press(at: Point(x: 500, y: 400), isTouch: isTouch)
      input.movePress(to: Point(x: 500 + length, y: 400))
      input.release()
      #expect(viewer.picture?.title == expected && input.swipe == 0)
    }
    for _ in 0..<10 { input.scroll(x: -12, y: 1) }
    input.endSwipe()
    #expect(viewer.picture?.title == "A")
  }

  @Test func theFilmstripOpensAndReorders() async throws {
    try await story.flush()
    let strip = story.window.filmstrip
    func center(_ title: String) throws -> Point {
      try #require(strip.collection.frameInView(of: story.id(title).slot)).center
    }
    strip.press(at: try center("C"))
    strip.release()
    #expect(viewer.picture?.title == "C")
    let drag = try #require(
      story.library.router.prepareDrag(from: strip.collection.dragInteraction, at: center("C")))
    story.library.router.begin(drag)
    story.release(
      try #require(drag.dropSession), at: try center("A"), on: strip.collection.dropInteraction)
    #expect(try await story.shown() == "CAB" && story.window.heading.subtitle == "1 of 3")
  }

  @Test(arguments: [(1.0, 1.0), (0.3, 0.5), (0.25, 0.25)])
  func theSharpPartOfAHugePictureHoldsWhatIsSeenWithinItsBudget(zoom: Double, scale: Double) {
    let whole = PixelArea(x: 0, y: 0, width: 25_000, height: 20_000)
    let seen = PixelArea(
      x: 25_000 - Int(1280 / zoom), y: 9000, width: Int(1280 / zoom), height: Int(800 / zoom))
    let part = SharpPart(around: seen, in: whole, zoom: zoom, budget: 16_000_000)
    #expect(part.scale == scale && whole.contains(part.area) && part.serves(seen, zoom: zoom))
    #expect((15e6...16.01e6).contains(part.size.area) && !part.serves(seen, zoom: zoom * 2))
  }

  @Test func aLargeScreenStillHasAMarginWithinTheBudget() {
    let whole = PixelArea(x: 0, y: 0, width: 25_000, height: 20_000)
    let seen = PixelArea(x: 9000, y: 9000, width: Int(3840 / 0.51), height: Int(2160 / 0.51))
    let part = SharpPart(around: seen, in: whole, zoom: 0.51, budget: 16_000_000)
    var panned = seen
    panned.x += 800
    #expect(part.size.area < 16.01e6 && part.serves(panned, zoom: 0.51))
  }

  @Test func onlyThePictureOnShowIsTrashedAfterAnUndoOfSeveral() async throws {
    story.window.pictures.move(try ["A", "B"].map(story.id), in: story.contents, before: nil)
    #expect(try await story.shown() == "CAB")
    viewer.open(try story.id("A"))
    story.window.history.step(.undo)
    #expect(try await story.shown() == "ABC" && viewer.picture?.title == "A")
    story.window.selectionCommands.trash()
    #expect(try await story.shown() == "BC")
  }

  @Test func zoomKeepsThePointUnderThePointerAndPanningStopsAtTheEdge() {
    var magnifier = Magnifier()
    magnifier.view = Rect(x: 0, y: 0, width: 400, height: 300)
    magnifier.natural = Rect(x: 0, y: 0, width: 1600, height: 1200)
    #expect(magnifier.zoom == 0.25 && magnifier.frame == magnifier.view)
    magnifier.setZoom(1, around: Point(x: 100, y: 100))
    #expect(magnifier.frame == Rect(x: -300, y: -300, width: 1600, height: 1200))
    magnifier.pan(x: 5000, y: -5000)
    magnifier.pan(x: -10, y: 0)
    #expect(magnifier.frame.x == -10 && magnifier.frame.maxY == 300)
    magnifier.setZoom(0.01)
    #expect(magnifier.isFitted)
  }

  @Test func onePictureDroppedOnItTakesThePlaceAndTheTexts() async throws {
    let old = try story.id("B")
    story.window.details.setNote("keep me", of: old)
    story.window.details.setTitle("T", of: old)
    story.release(
      story.outsideDrag([try story.file("P").uri]), at: .zero, on: dropZone)
    try await eventually("the new picture") { viewer.current != old }
    #expect(try await story.shown() == "ATC")
    #expect(viewer.picture?.note == "keep me")
    #expect(viewer.picture?.original?.sha256 == SHA256.hash(Story.picture("P")))
    #expect(try await story.saved { try $0.pictures.trashedTiles().map(\.id) } == [old])
    story.window.history.step(.undo)
    #expect(try await story.shown() == "ATC" && story.id("T") == old)
  }

  @Test func aTitleThatWasTypedForTheReplacementIsNotOverwritten() async throws {
    let (old, new) = try (story.id("A"), story.id("C"))
    story.window.details.setTitle("T", of: old)
    story.window.details.setTitle("U", of: new)
    let drop = try story.lift("C")
    viewer.open(old)
    story.release(drop, at: .zero, on: dropZone)
    #expect(try await story.shown() == "UB")
  }

  @Test func aCopyPassesOnTheTitleThatWasTypedForItsSource() async throws {
    let source = try story.id("A")
    story.window.details.setTitle("T", of: source)
    story.window.history.perform(
      .copy([source], to: Destination(story.home), allowsDuplicates: true))
    try await story.flush()
    viewer.go(.end)
    let copy = viewer.current
    story.release(story.outsideDrag([try story.file("P").uri]), at: .zero, on: dropZone)
    try await eventually("the new picture") { viewer.current != copy }
    #expect(try await story.shown() == "TBCT")
  }

  @Test func aSelectionOfSeveralIsBackWhenItCloses() async throws {
    viewer.close()
    story.window.selectionCommands.selectAll()
    story.window.keyboard.handle(.enter)
    story.window.selectionCommands.trash()
    #expect(try await story.shown() == "AC")
    viewer.close()
    #expect(try story.window.selection.orderedIDs == [story.id("A"), story.id("C")])
  }

  @Test func aReplacementThatIsStillDownloadingCanBeCancelled() async throws {
    let held = story.held("P")
    story.release(story.outsideDrag([held.url]), at: .zero, on: dropZone)
    try await eventually("the request") { story.server.requests.count == 1 }
    try #require(story.notices.first?.action).run()
    try await eventually("the answer") { story.notices.count == 2 }
    held.gate.open()
    #expect(story.notices[1].text == "The picture was not replaced.")
    #expect(try await story.shown() == "ABC")
  }

  @Test func aBadPictureOrSeveralReplaceNothing() async throws {
    let bad = try story.scratch.write("bad.png", Story.picture("P").dropLast(30)).uri
    for (count, sources) in [[bad], [try story.file("P").uri, try story.file("Q").uri]].enumerated()
    {
      story.release(story.outsideDrag(sources), at: .zero, on: dropZone)
      try await eventually("a message") { story.notices.count == count + 1 }
    }
    #expect(
      try await story.shown() == "ABC"
        && story.notices.allSatisfy { $0.text.hasPrefix("The picture was not replaced") })
    story.window.selectionCommands.selectAll()
    #expect(
      story.library.router.update(try story.lift("B"), over: dropZone, at: .zero)
        == .forbidden)
  }

  @Test func thePictureCanBeDraggedOutUnlessItIsZoomedIn() {
    story.window.viewing.layout.bounds = Rect(x: 0, y: 0, width: 20, height: 15)
    func offered() -> [String]? {
      story.library.router.prepareDrag(
        from: story.window.viewing.dragDrop.dragInteraction, at: Point(x: 9, y: 9))?
        .makeOffer().registeredTypes
    }
    #expect(offered() == ["text/uri-list"])
    story.window.viewing.layout.toggleZoom()
    #expect(offered() == nil)
  }

  @Test(arguments: [
    ("https://h.test/p", "https://h.test/p"), ("file:///etc/passwd", nil), ("javascript:x", nil),
  ])
  func onlyAWebPageIsEverOpened(page: String, expected: String?) {
    let picture = Picture(
      id: PictureID(1), gallery: GalleryID(1), lifecycle: .live, content: .loading,
      texts: PictureTexts(title: "", page: page), addedAt: 0)
    #expect(picture.webPage == expected)
  }

  @Test func aPictureOfTheGalleryTakesThePlaceOfTheOneThatIsOpen() async throws {
    let drop = try story.lift("C")
    viewer.open(try story.id("A"))
    story.release(drop, at: .zero, on: dropZone)
    #expect(try await story.shown() == "CB" && viewer.picture?.title == "C")
    try #require(story.notices.last?.action).run()
    #expect(try await story.shown() == "ABC")
  }
}

import Boards
import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import GalleryFeatures
@testable import GalleryStore

extension Story {
  var board: BoardModel { window.board }

  func showBoard() async throws {
    board.camera.bounds = Rect(x: 0, y: 0, width: grid.width, height: grid.height)
    board.choice.show(true)
    try await settleBoard()
  }

  func settleBoard() async throws {
    try await flush()
    await withCheckedContinuation { done in board.shown.whenCurrent { done.resume() } }
  }

  func item(_ title: String) throws -> BoardItem {
    try #require(board.shown.scene[.picture(id(title))])
  }

  /// In the view.
  func rect(_ title: String) throws -> Rect {
    board.camera.viewRect(try item(title).bounds).snapped(scale: 1)
  }

  func liftOnBoard(at point: Point) throws -> DropSession {
    board.pointer.press(at: point, modifiers: [])
    let drag = try #require(
      library.router.prepareDrag(from: board.dragSource.interaction, at: point))
    library.router.begin(drag)
    return try #require(drag.dropSession)
  }

  func dropOnBoard(_ drop: DropSession, at point: Point) {
    release(drop, at: point, on: board.dropTarget.interaction)
  }

  func undo() async throws {
    window.history.step(.undo)
    try await settleBoard()
  }
}

@MainActor
struct BoardStoryTests {
  static let free = Point(x: 500, y: 600)

  @Test func aBoardStartsAsTheGridAndAMoveIsSavedWithoutChangingTheOrder() async throws {
    let story = try await Story("ABC")
    try await story.showBoard()
    for title in ["A", "B", "C"] {
      #expect(try story.rect(title).center.distance(to: story.center(title)) < 1)
    }
    let home = story.home
    let saved = try await story.saved { try $0.placements.all(on: home) }
    #expect(saved.isEmpty)
    let (start, other) = try (story.rect("A"), story.rect("B"))
    let drop = try story.liftOnBoard(at: start.center)
    story.library.router.update(
      drop, over: story.board.dropTarget.interaction, at: Point(x: start.center.x + 40, y: 600))
    #expect(try story.rect("A").x == start.x + 40)
    story.dropOnBoard(drop, at: Point(x: other.center.x + 4, y: 600))
    #expect(try story.rect("A").x == other.x, "it snaps, and shows before it is saved")
    #expect(try await story.shown() == "ABC")
    let left = try ["A", "B"].map { try story.item($0).bounds }

    let later = try await Story(restarting: story)
    #expect(later.board.choice.isShown)
    try await later.showBoard()
    #expect(try ["A", "B"].map { try later.item($0).bounds } == left)
  }

  @Test func escapeAndAFailedSaveLeaveThePictureWhereItWasAndUndoShowsTheBoard() async throws {
    let story = try await Story("AB")
    try await story.showBoard()
    let start = try story.rect("A")
    let drop = try story.liftOnBoard(at: start.center)
    story.library.router.update(drop, over: story.board.dropTarget.interaction, at: Self.free)
    story.library.router.end(try #require(drop.localDragSession), with: .cancel)
    #expect(try story.rect("A") == start)
    try await story.configureWriter("PRAGMA query_only = ON")
    story.dropOnBoard(try story.liftOnBoard(at: start.center), at: Self.free)
    try await story.settleBoard()
    #expect(try story.rect("A") == start && story.notices.count == 1)
    try await story.configureWriter("PRAGMA query_only = OFF")
    story.dropOnBoard(try story.liftOnBoard(at: start.center), at: Self.free)
    story.board.choice.show(false)
    story.window.history.step(.undo)
    try await story.flush()
    #expect(story.board.choice.isShown)
    try await story.settleBoard()
    #expect(try story.rect("A") == start)
  }

  @Test func theHandlesScaleAboutTheOppositeCornerAndTurnAboutTheMiddle() async throws {
    let story = try await Story("AB")
    try await story.showBoard()
    let (start, pointer) = (try story.rect("A"), story.board.pointer)
    story.board.selection.select([.picture(try story.id("A"))])
    pointer.press(at: Point(x: start.maxX, y: start.maxY), modifiers: [])
    #expect(
      story.library.router.prepareDrag(
        from: story.board.dragSource.interaction, at: Point(x: start.maxX - 1, y: start.maxY - 1))
        == nil)
    pointer.movePress(to: Point(x: start.x + 2 * start.width, y: start.y + 2 * start.height))
    pointer.release()
    let doubled = try story.rect("A")
    #expect(
      doubled.x == start.x && doubled.y == start.y && abs(doubled.width - 2 * start.width) <= 2)
    pointer.press(at: Point(x: doubled.center.x, y: doubled.y - 26), modifiers: [], isTouch: true)
    pointer.movePress(to: doubled.center + Point(x: 200, y: 4))
    pointer.release()
    #expect(try story.item("A").placement.angle == 90)
    try await story.undo()
    #expect(try story.rect("A") == doubled)
  }

  @Test func aDropLandsUnderThePointerAsAPlaceholderFirstAndATrashedPictureReturnsToItsPlace()
    async throws
  {
    let story = try await Story("AB")
    try await story.showBoard()
    let (other, download) = (try story.rect("B"), story.held("C"))
    story.dropOnBoard(story.outsideDrag([download.url]), at: Self.free)
    #expect(
      story.board.shown.placeholders.values.map(story.board.camera.viewRect).map(\.center) == [
        Self.free
      ])
    try await story.wait(for: "ABc")
    try await story.settleBoard()
    #expect(
      try story.board.shown.placeholders.isEmpty
        && story.rect("C").center.distance(to: Self.free) < 1)
    download.gate.open()
    try await story.wait(for: "ABC")
    story.release(
      try story.liftOnBoard(at: story.rect("A").center), at: .zero,
      on: story.window.trashTarget.interaction)
    try await story.settleBoard()
    #expect(try await story.shown() == "BC" && story.rect("B") == other)
    try await story.undo()
    #expect(
      try story.rect("C").center.distance(to: Self.free) < 1 && !story.rect("A").intersects(other))
    story.window.intake.add(try story.plans("D"), to: story.contents)
    try await story.settle()
    try await story.settleBoard()
    #expect(try story.rect("D").y > story.rect("C").maxY, "what comes through the grid lands below")
  }

  @Test func aFrameCarriesItsPicturesAndNotesAndOnlyShiftChangesASection() async throws {
    let story = try await Story("ABC")
    try story.editElsewhere(
      .addSection(name: "S", at: Destination(story.home, before: story.id("B"))))
    try await story.showBoard()
    let (loose, member) = try (story.rect("A"), story.rect("C"))
    story.board.notes.begin(at: member.center)
    story.board.notes.text = " Light \n"
    story.board.notes.finish()
    let note = try #require(story.board.shown.scene.notes.first)
    let label = try #require(
      BoardPointer.label(of: story.board.shown.scene.frames[0], camera: story.board.camera))
    story.dropOnBoard(
      try story.liftOnBoard(at: label.center), at: label.center + Point(x: 77, y: 133))
    #expect(try story.rect("C") == member.offset(x: 77, y: 133) && story.rect("A") == loose)
    #expect(
      story.board.shown.scene[note.key]?.placement.y == note.placement.y + 133
        && note.placement.text == "Light")

    story.dropOnBoard(try story.liftOnBoard(at: loose.center), at: try story.rect("B").center)
    let before = try await story.outline()
    try await story.undo()
    let drop = try story.liftOnBoard(at: story.rect("A").center)
    drop.requestedOperation = .move
    story.dropOnBoard(drop, at: try story.rect("B").center)
    #expect(try await story.shown() == "BCA")
    try await story.undo()
    #expect(try await story.outline() == before)
    #expect(try await story.shown() == "ABC")
  }

  @Test func packingKeepsANoteOnItsPictureAndAnotherWithItsFrame() async throws {
    let story = try await Story("ABC")
    try story.editElsewhere(
      .addSection(name: "S", at: Destination(story.home, before: story.id("B"))))
    try await story.showBoard()
    let start = try story.rect("C").center
    story.dropOnBoard(try story.liftOnBoard(at: start), at: start + Point(x: 2000, y: 2000))
    let between = try (story.rect("B").center + story.rect("C").center) * 0.5
    for (text, point) in [("On", try story.rect("C").center), ("In", between)] {
      story.board.notes.begin(at: point)
      story.board.notes.text = text
      story.board.notes.finish()
    }
    func center(of text: String) throws -> Point {
      try #require(story.board.shown.scene.notes.first { $0.placement.text == text }).placement
        .center
    }
    let offset = try center(of: "On") - story.item("C").placement.center
    story.board.selection.select([])
    story.board.commands.pack()
    try await story.settleBoard()
    #expect(try (center(of: "On") - story.item("C").placement.center).distance(to: offset) < 0.01)
    #expect(story.board.shown.scene.frames[0].rect.contains(try center(of: "In")))
  }

  @Test func aNewNoteStartsOnTheSelectedPicture() async throws {
    let story = try await Story("ABC")
    try await story.showBoard()
    story.board.selection.select([.picture(try story.id("A"))])
    story.board.notes.begin()
    #expect(try story.item("A").box.contains(#require(story.board.notes.draft).placement.center))
  }

  @Test func aNoteIsRemovedByTheTrashAndComesBackWithUndo() async throws {
    let story = try await Story("A")
    try await story.showBoard()
    story.board.notes.begin(at: Self.free)
    story.board.notes.text = "Remember"
    story.board.notes.finish()
    story.release(
      try story.liftOnBoard(at: Self.free + Point(x: 20, y: 15)), at: .zero,
      on: story.window.trashTarget.interaction)
    #expect(story.board.shown.scene.notes.isEmpty)
    try await story.undo()
    #expect(story.board.shown.scene.notes.map(\.placement.text) == ["Remember"])
    #expect(try await story.shown() == "A")
  }

  @Test func theKeysSelectAndArrangeAndAFingerPans() async throws {
    let story = try await Story("ABC")
    try await story.showBoard()
    let keyboard = story.board.keyboard
    for key: ViewerKey in [.grid(.move(.start)), .arrow(Point(x: 1, y: 0), .next, [])] {
      #expect(keyboard.handle(key))
    }
    story.board.commands.nudge(by: Point(x: 0, y: 10))
    #expect(
      try story.rect("B").y == story.rect("A").y + 10
        && story.announcements.suffix(3) == ["A", "B", "Moved"])
    #expect(keyboard.handle(.arrow(Point(x: 1, y: 0), .next, .shift)))
    story.board.commands.align(to: .bottom)
    story.board.commands.sendToBack()
    #expect(
      try story.rect("C").y == story.rect("B").y
        && story.board.shown.scene.items.last?.key == .picture(story.id("A")))
    let start = try story.rect("A")
    story.board.pointer.press(at: start.center, modifiers: [], isTouch: true)
    story.board.pointer.movePress(to: start.center + Point(x: 50, y: 60))
    story.board.pointer.release()
    #expect(try story.rect("A") == start.offset(x: 50, y: 60) && story.window.selection.count == 2)
  }

  @Test func picturesFromAnotherGalleryLandAtThePointerInOneStepAndAFilterHidesInPlace()
    async throws
  {
    let story = try await Story("AB")
    let other = try await story.addGallery("Other", of: "C")
    let drop = try story.lift("B")
    story.window.navigation.open(other)
    try await story.showBoard()
    story.dropOnBoard(drop, at: Self.free)
    try await story.settleBoard()
    #expect(try await story.shown() == "CB" && story.rect("B").center.distance(to: Self.free) < 1)
    story.filter("B")
    try await story.settleBoard()
    #expect(
      story.board.shown.scene.shownItems.map(\.placement.center) == [
        story.board.camera.boardPoint(Self.free)
      ])
    story.window.finding.close()
    try await story.undo()
    #expect(try await story.shown() == "C")
  }

  @Test func aReferenceThatShowsEverythingStillDoesWhenItShrinks() async throws {
    let story = try await Story("ABC")
    story.board.choice.isRemembered = false
    try await story.showBoard()
    story.board.commands.fitAll()
    story.board.shown.resizeView(to: Rect(x: 0, y: 0, width: 200, height: 200))
    #expect(
      try ["A", "B", "C"].allSatisfy {
        try story.board.camera.bounds.contains(story.rect($0).center)
      })
  }

  @Test func aReferenceShowsADropNextAndReplacesNothing() async throws {
    let story = try await Story("A")
    story.window.viewer.open(try story.id("A"))
    let reference = try #require(
      Reference(ReferenceState(of: story.window, picture: false), in: story.library))
    story.release(
      story.outsideDrag([try story.file("B").uri]), at: .zero,
      on: reference.pictureTarget.interaction)
    try await story.wait(for: "AB")
    try await eventually("the new picture") {
      try reference.state.picture == story.id("B").rawValue
    }
  }
}

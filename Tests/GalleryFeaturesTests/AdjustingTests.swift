import DragDrop
import GalleryModel
import Importing
import PixelGeometry
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

/// The story's pictures are 40 × 30.
@MainActor
struct AdjustingTests {
  static let right = Orientation(quarterTurns: 1)
  let story: Story
  var window: WindowModel { story.window }
  var cropping: Cropping { window.viewing.cropping }

  init() async throws {
    story = try await Story("AB")
    try story.click("A")
  }

  func size(_ title: String) async throws -> [Int] {
    try await story.flush()
    let facts = try #require(story.state(of: title).look.facts)
    #expect(try story.contents.slots[story.id(title).slot]?.aspectRatio == facts.aspectRatio)
    return [facts.width, facts.height]
  }

  /// Drags between two points of the picture as it is seen, given in shares of its size.
  func drag(_ from: (Double, Double), to: (Double, Double)) throws {
    let frame = try #require(window.viewing.layout.current).magnifier.frame
    let points = [from, to].map {
      Point(x: frame.x + $0 * frame.width, y: frame.y + $1 * frame.height)
    }
    window.viewing.input.press(at: points[0])
    window.viewing.input.movePress(to: points[1])
    window.viewing.input.release()
  }

  func handedOut(_ offer: ItemProvider?) async throws -> FilePath {
    let uri = String(
      decoding: try await #require(offer).loadData("text/uri-list").dropLast(2), as: UTF8.self)
    return try #require(FileURI.path(of: uri))
  }

  @Test func aTurnBelongsToTheCopyAndIsUndoneInOneStep() async throws {
    let other = try await story.addGallery("Other", of: "A")
    window.selectionCommands.selectAll()
    window.adjusting.turn(Self.right)
    #expect(try await size("A") == [30, 40])
    #expect(
      try await story.saved { try $0.pictures.all(in: other).map(\.adjustments) } == [.unchanged])
    try story.click("B")
    window.selectionCommands.send(to: other, moves: false)
    #expect(
      try await story.saved { try $0.pictures.tiles(in: other).map(\.aspectRatio) } == [
        4 / 3, 3 / 4,
      ])
    for _ in 0..<2 { window.history.step(.undo) }
    #expect(try await size("A") + size("B") == [40, 30, 40, 30])
  }

  @Test func aMirroredViewChangesNothingAndATurnInItLooksClockwise() async throws {
    window.viewing.layout.toggleMirror()
    window.adjusting.turn(Self.right)
    try await story.flush()
    #expect(
      try window.cells.image(in: story.id("A").slot)?.adjustments.orientation
        == Orientation.mirrored.followed(by: Self.right))
    #expect(window.selection.solePicture?.adjustments.orientation == Orientation(quarterTurns: 3))
    #expect(window.heading.subtitle == "2 pictures · Mirrored")
  }

  @Test func aCropMayBeginBesideThePictureButAClickThereDrawsNone() async throws {
    window.looking.toggleCrop()
    try drag((-0.2, 0.5), to: (-0.19, 0.5))
    #expect(cropping.box?.isWhole == true)
    try drag((-0.2, -0.2), to: (0.5, 0.5))
    #expect(cropping.box?.area == PixelArea(x: 0, y: 0, width: 20, height: 15))
  }

  @Test func aCropIsDrawnOnThePictureAsItIsSeen() async throws {
    window.adjusting.turn(Self.right)
    try await story.flush()
    window.looking.toggleCrop()
    try drag((0.2, 0.25), to: (1.5, 0.5))
    #expect(cropping.box?.area == PixelArea(x: 10, y: 0, width: 10, height: 24))
    _ = window.viewing.input.handle(.grid(.enter))
    #expect(try await size("A") == [24, 10] && cropping.box == nil)

    window.looking.toggleCrop()
    try drag((0.6, 0.5), to: (0.6, 0.75))
    #expect(cropping.box?.area == PixelArea(x: 10, y: 0, width: 20, height: 24))
    _ = window.viewing.input.handle(.grid(.escape))
    #expect(try await size("A") == [24, 10] && window.viewer.current != nil)
    window.adjusting.revert()
    #expect(try await size("A") == [40, 30])
  }

  @Test(arguments: 0..<20) func aBoxKeepsItsRatioAndStaysInside(seed: Int) {
    var random = Seeded(seed)
    let size = PixelSize(width: 4000, height: 3000)
    var box = CropBox(PixelArea(size), in: size)
    box.setRatio(16 / 9)
    for _ in 0..<30 {
      let handle = CropBox.Handle(x: random.below(3) - 1, y: random.below(3) - 1)
      box = box.dragging(
        handle,
        by: Point(x: Double(random.below(6000) - 3000), y: Double(random.below(6000) - 3000)))
      #expect(
        abs(box.rect.width / box.rect.height - 16 / 9) < 1e-6 && PixelArea(size).contains(box.area))
      #expect(
        box.rect.x >= 0 && box.rect.maxX < 4000.001 && box.rect.y >= 0 && box.rect.maxY < 3000.001)
    }
  }

  @Test func aDragGivesWhatIsSeenAndTheOriginalIsOneItemAway() async throws {
    window.adjusting.turn(Self.right)
    try await story.flush()
    let turned = try await handedOut(window.clipboard.copy())
    let facts = try await Story.decoders.decode(turned, .header, priority: .batch).facts
    #expect(turned.name == "A.png" && [facts.width, facts.height] == [30, 40])
    #expect(
      try await FileSystem.contents(of: handedOut(window.clipboard.copy(originals: true)))
        == Story.picture("A"))
    await window.handOuts.save(try story.original("A"), to: story.scratch["saved.png"].uri)
    #expect(try FileSystem.contents(of: story.scratch["saved.png"]) == Story.picture("A"))

    window.selectionCommands.trash()
    window.trash.deleteForever(.everything)
    try await eventually("the adjusted copy going with its original") { !FileSystem.exists(turned) }
  }

  @Test func theEyedropperCopiesItsValue() {
    window.looking.toggleEyedropper()
    let eyedropper = window.viewing.eyedropper
    eyedropper.color = 0x0A1EFF
    window.viewing.input.press(at: Point(x: 500, y: 400))
    window.viewing.input.release()
    #expect(window.colors.copies.takeAll() == ["#0A1EFF"] && !eyedropper.isOut)
    #expect(story.notices.last?.text == "Copied #0A1EFF (10, 30, 255)")
  }
}

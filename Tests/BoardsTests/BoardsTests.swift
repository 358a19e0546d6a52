import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import Boards

struct BoardsTests {
  static func item(_ id: Int, _ rect: Rect, in section: Int64? = nil) -> BoardItem {
    BoardItem(
      .picture(PictureID(Int64(id))), at: Placement(filling: rect, layer: id),
      aspectRatio: rect.width / rect.height,
      in: section.map(SectionID.init))
  }

  static let three = [
    item(1, Rect(x: 0, y: 0, width: 100, height: 50)),
    item(2, Rect(x: 110, y: 20, width: 40, height: 80)),
    item(3, Rect(x: 400, y: 300, width: 200, height: 100)),
  ]

  func applying(_ change: BoardChange, to items: [BoardItem] = three) -> [BoardItem] {
    items.map { item in
      var moved = item
      moved.placement = (change[item.key] ?? nil) ?? item.placement
      return moved
    }
  }

  @Test func aTurnedBoxIsHitOnlyInsideItself() {
    let box = Box(Rect(center: .zero, width: 100, height: 20), angle: 45)
    #expect(box.contains(Point(x: 30, y: 30)) && !box.contains(Point(x: 30, y: -30)))
    #expect(box.bounds.contains(Point(x: 30, y: -30)))
    #expect(!box.intersects(Rect(x: 25, y: -35, width: 10, height: 10)))
  }

  @Test func aligningAndDistributingMoveAlongOneAxis() {
    #expect(applying(Self.three.aligned(to: .right)).map(\.bounds.maxX) == [600, 600, 600])
    #expect(applying(Self.three.aligned(to: .middle)).map(\.bounds.center.y) == [200, 200, 200])
    let spread = applying(Self.three.distributed(along: .horizontal, leastGap: 10))
    #expect(spread.map(\.bounds.x) == [0, 230, 400] && spread.map(\.bounds.y) == [0, 20, 300])
    #expect(applying(Self.three.ofOneHeight()).map(\.bounds.height) == [80, 80, 80])
  }

  @Test(arguments: 1...5) func packingIsTightAndOverlapsNeitherPicturesNorFrames(seed: Int) throws {
    var random = Seeded(seed)
    let items = (0..<120).map {
      Self.item(
        $0,
        Rect(
          x: 0, y: 0, width: Double(60 + random.below(240)), height: Double(60 + random.below(240))),
        in: seed > 3 ? Int64($0 % 4) : nil)
    }
    let packed = applying(items.packed(gap: 4, aspectRatio: 1.5), to: items)
    let frames = Dictionary(grouping: packed, by: \.section).values.compactMap(\.extent)
    for rects in [packed.map(\.bounds), frames] {
      #expect(
        rects.indices.allSatisfy { index in
          !rects[..<index].contains { $0.intersects(rects[index]) }
        })
    }
    #expect(packed.map(\.placement.size) == items.map(\.placement.size))
    let extent = try #require(packed.extent)
    let share =
      packed.reduce(0) { $0 + $1.bounds.width * $1.bounds.height } / (extent.width * extent.height)
    #expect(share > (seed > 3 ? 0.45 : 0.7))
  }

  @Test func aFewPicturesPackIntoRowsInTheirOrder() throws {
    let items = (0..<4).map {
      Self.item($0, Rect(x: 0, y: Double(300 * $0), width: 340, height: 200 + Double($0)))
    }
    let packed = applying(items.packed(gap: 4, aspectRatio: 1.2), to: items)
    #expect(packed.map(\.bounds.x) == [0, 344, 0, 344])
  }

  @Test func picturesOfAlmostOneHeightFillTheirRowsFromTheLeft() {
    let items = (0..<4).map {
      Self.item($0, Rect(x: 0, y: Double(300 * $0), width: 340, height: 204 - Double($0)))
    }
    let packed = applying(items.packed(gap: 4, aspectRatio: 1.2), to: items)
    #expect(packed.map(\.bounds.x) == [0, 344, 0, 344])
  }

  @Test(arguments: 1...9, [4, 30, 70])
  func aPackedNoteStaysInItsFrame(count: Int, letters: Int) throws {
    let pictures = (0..<count).map {
      Self.item($0, Rect(x: Double(400 * $0), y: 0, width: 300, height: 200), in: 1)
    }
    let text = String(repeating: "n", count: letters)
    var note = BoardItem(
      note: .newNote(), at: Placement(x: 0, y: 0, size: 12, layer: 20, text: text))
    note.section = SectionID(1)
    let change = (pictures + [note]).packed(gap: 10, aspectRatio: 1.5)
    let frame = try #require(applying(change, to: pictures).extent)
    let packed = try #require(change[note.key] ?? nil)
    #expect(frame.contains(packed.center))
  }

  @Test func aMovingRectangleSnapsOnlyWithinReach() {
    let neighbour = Rect(x: 0, y: 0, width: 100, height: 100)
    let near = Snap(
      Rect(x: 113, y: 4, width: 50, height: 60), among: [neighbour], reach: 6, gap: 10)
    #expect(near.shift == Point(x: -3, y: -4) && near.guides.count == 2)
    let far = Snap(Rect(x: 130, y: 9, width: 50, height: 60), among: [neighbour], reach: 6, gap: 10)
    #expect(far.shift == .zero && far.guides.isEmpty)
  }

  @Test func zoomingKeepsThePointUnderThePointer() {
    let (view, pointer) = (Rect(x: 0, y: 0, width: 800, height: 600), Point(x: 100, y: 500))
    let camera = Camera(center: Point(x: 40, y: -70), zoom: 0.5)
    #expect(
      camera.zoomed(to: 4, around: pointer, in: view).boardPoint(pointer, in: view)
        == camera.boardPoint(pointer, in: view))
  }

  @Test func aNoteBreaksLongLinesAtSpacesAndLosesNoLetter() {
    let text = String(repeating: "word ", count: 40) + String(repeating: "x", count: 200)
    let note = NoteText(text + "\r\n\nend")
    #expect(
      note.lines.joined() == text + "end" && note.lines[0].hasSuffix("word ")
        && note.lines.suffix(2) == ["", "end"])
    #expect(note.width <= 41)
  }
}

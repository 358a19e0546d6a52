import DragDrop
import TestSupport
import Testing

@testable import FlowLayout

@MainActor
struct FlowLayoutTests {
  static let shapes: [Float] = [1.333, 1.5, 0.75, 0.667, 1.778, 1, 0.5625, 3]

  static let headings: [Float] = [Slot.Heading.open.rawValue, Slot.Heading.folded.rawValue]

  /// A prepared layout of random cells, with the ratios and the width that it was given.
  func make(_ random: inout Seeded, _ arrangement: FlowStyle.Arrangement) -> (
    layout: FlowLayout, ratios: [Float], width: Double
  ) {
    let layout = FlowLayout(
      style: FlowStyle(arrangement: arrangement, cellSize: Double(80 + random.below(300))))
    let ratios = (0...random.below(40)).map { _ in random.pick(Self.shapes) }
    let width = Double(360 + random.below(1500))
    layout.prepare(aspectRatios: ratios, width: width)
    return (layout, ratios, width)
  }

  @Test(arguments: 0..<10, [FlowStyle.Arrangement.justified, .equalWidth])
  func aMirroredLayoutPutsTheGapWhereItsMirrorImageWould(
    seed: Int, arrangement: FlowStyle.Arrangement
  ) {
    var random = Seeded(seed)
    let (layout, ratios, width) = make(&random, arrangement)
    let mirrored = FlowLayout(style: layout.style)
    mirrored.style.isMirrored = true
    mirrored.prepare(aspectRatios: ratios, width: width)
    for index in ratios.indices.map(PresentationIndex.init) {
      let frame = layout.frame(at: index)
      #expect(abs(mirrored.frame(at: index).maxX - (width - frame.x)) <= 1)
      let point = Point(x: frame.x + frame.width / 3, y: frame.center.y)
      #expect(
        mirrored.gapIndex(at: Point(x: width - point.x, y: point.y), aspectRatio: 1)
          == layout.gapIndex(at: point, aspectRatio: 1))
    }
  }

  @Test(arguments: 0..<30, FlowStyle.Arrangement.allCases)
  func rowsThatAreKeptAcrossChangesMatchAFreshLayout(seed: Int, arrangement: FlowStyle.Arrangement)
  {
    var random = Seeded(seed)
    var (layout, ratios, width) = make(&random, arrangement)
    for _ in 0..<40 {
      let start = random.below(ratios.count + 1)
      ratios.replaceSubrange(
        start..<min(start + random.below(4), ratios.count),
        with: (0..<random.below(5)).map { _ in random.pick(Self.shapes + Self.headings) })
      layout.prepare(aspectRatios: ratios, width: width)
      if !ratios.isEmpty, random.below(2) == 0 {
        let moved = ratios.remove(at: random.below(ratios.count))
        ratios.insert(moved, at: random.below(ratios.count + 1))
        layout.prepare(aspectRatios: ratios, width: width)
      }
      var shown = ratios
      if random.below(2) == 0 {
        let gap = Gap(
          index: PresentationIndex(random.below(ratios.count + 1)),
          aspectRatio: random.pick(Self.shapes + [Slot.Heading.folded.rawValue]))
        layout.gap = gap
        shown.insert(gap.aspectRatio, at: gap.index.value)
      }
      #expect(
        shown.indices.map { layout.frame(at: PresentationIndex($0)) }
          == layout.style.frames(aspectRatios: shown, width: width))
    }
  }

  @Test(arguments: 0..<30, [FlowStyle.Arrangement.justified, .equalWidth])
  func cellsKeepTheirShapesAndOrderAndNeverOverlap(seed: Int, arrangement: FlowStyle.Arrangement) {
    var random = Seeded(seed)
    let (layout, ratios, width) = make(&random, arrangement)
    let frames = ratios.indices.map { layout.frame(at: PresentationIndex($0)) }
    for (index, frame) in frames.enumerated() {
      let ratio = Double(ratios[index])
      if arrangement == .justified {
        #expect(abs(frame.width - frame.height * ratio) <= 1 + ratio)
      } else {
        #expect(frame.height >= frame.width / max(ratio, 1) - 2 && frame.height <= frame.width + 1)
      }
      #expect(frame.x >= 18 && frame.maxX <= width - 18 && frame.maxY <= layout.contentHeight)
      #expect(
        layout.indices(in: frame.center.y...frame.center.y).contains(PresentationIndex(index)))
      if arrangement == .equalWidth { #expect(abs(frame.width - frames[0].width) <= 1) }
    }
    for (frame, next) in zip(frames, frames.dropFirst()) {
      // Either beside it, or in a new row after one that is full.
      #expect(
        abs(next.x - frame.maxX - 10) <= 1 || (next.y >= frame.maxY && frame.maxX == width - 18))
    }
  }

  @Test(arguments: 0..<40, FlowStyle.Arrangement.allCases)
  func theGapNeverRunsFromAStillPointer(seed: Int, arrangement: FlowStyle.Arrangement) {
    var random = Seeded(seed)
    let (layout, ratios, width) = make(&random, arrangement)
    let shape = random.pick(Self.shapes)
    for _ in 0..<25 {
      let point = Point(
        x: Double(random.below(Int(width))),
        y: Double(random.below(Int(layout.contentHeight) + 100)))
      let index = layout.gapIndex(at: point, aspectRatio: shape)
      layout.gap = Gap(index: index, aspectRatio: shape)
      #expect(layout.gapIndex(at: point, aspectRatio: shape) == index)

      let plain = FlowLayout(style: layout.style)
      plain.prepare(
        aspectRatios: ratios[..<index.value] + [shape] + ratios[index.value...], width: width)
      #expect(
        plain.frame(at: index) == layout.frame(at: index)
          && plain.contentHeight == layout.contentHeight)
    }
  }

  @Test func theGapOpensUnderThePointerAndIgnoresATremble() {
    let layout = FlowLayout(style: FlowStyle(cellSize: 100, spacing: 0, margin: 0))
    layout.prepare(aspectRatios: Array(repeating: 1, count: 6), width: 400)
    func index(_ x: Double, _ y: Double) -> Int {
      layout.gapIndex(at: Point(x: x, y: y), aspectRatio: 1).value
    }
    #expect(
      [
        index(5, 5), index(195, 50), index(399, 50), index(50, 150), index(350, 150),
        index(10, 900),
      ] == [0, 1, 3, 4, 6, 6])
    layout.gap = Gap(index: PresentationIndex(1), aspectRatio: 1)
    #expect([index(204, 50), index(215, 50)] == [1, 2])
  }

  @Test(arguments: [59, 165, 0.153, 0.00003, 0, .nan, .infinity] as [Float])
  func anExtremeShapeStillGetsACellThatCanBeClicked(ratio: Float) {
    for arrangement in [FlowStyle.Arrangement.justified, .equalWidth] {
      let layout = FlowLayout(style: FlowStyle(arrangement: arrangement))
      layout.prepare(aspectRatios: [ratio], width: 360)
      let frame = layout.frame(at: PresentationIndex(0))
      #expect(min(frame.width, frame.height) >= 36 && frame.maxX <= 360 && frame.height <= 400)
    }
  }
}

extension FlowStyle {
  /// The frames of all cells, worked out from nothing.
  fileprivate func frames(aspectRatios: [Float], width: Double) -> [Rect] {
    let breaker = RowBreaker(style: self, width: width, ratios: aspectRatios)
    guard let first = breaker.row(after: nil) else { return [] }
    return sequence(first: first, next: breaker.row(after:)).flatMap { row in
      (row.start..<row.end).map { breaker.frame(at: $0, in: row) }
    }
  }
}

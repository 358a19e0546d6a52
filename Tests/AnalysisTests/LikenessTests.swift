import GalleryModel
import Likeness
import TestSupport
import Testing

@testable import Analysis

struct LikenessTests {
  /// A part of an endless field of blotches. `stain` may paint over it.
  func picture(
    _ seed: Int, from origin: Float = 0, size: Float = 1,
    stain: (Int, Int) -> Bool = { _, _ in false }
  ) -> GreyPicture {
    var random = Seeded(seed)
    let knots = (0..<32 * 32).map { _ in Float(random.below(256)) }
    let rgb = (0..<224 * 224).flatMap { index -> [UInt8] in
      let (x, y) = (index % 224, index / 224)
      let (across, down) = (
        30 * (origin + size * Float(x) / 224), 30 * (origin + size * Float(y) / 224)
      )
      let corner = Int(down) * 32 + Int(across)
      let (right, lower) = (across - across.rounded(.down), down - down.rounded(.down))
      let above = knots[corner] * (1 - right) + knots[corner + 1] * right
      let below = knots[corner + 32] * (1 - right) + knots[corner + 33] * right
      return Array(
        repeating: stain(x, y) ? 255 : UInt8(above * (1 - lower) + below * lower), count: 3)
    }
    return GreyPicture(rgb: rgb, aspectRatio: 1.5)
  }

  @Test func cropsAndSmallMarksAreTheSameAndLargeChangesOnlyProbable() {
    let whole = picture(1)
    #expect(Alignment.verdict(on: whole, and: picture(1, from: 0.2, size: 0.8)) == .same)
    #expect(Alignment.verdict(on: picture(1, from: 0.15, size: 0.65), and: whole) == .same)
    #expect(
      Alignment.verdict(on: whole, and: picture(1) { $0 > 120 && (176..<182).contains($1) })
        == .same)
    #expect(Alignment.verdict(on: whole, and: picture(1) { x, _ in x < 100 }) == .probable)
    #expect(Alignment.verdict(on: whole, and: picture(2)) == .different)
  }

  @Test func aPaletteHasThePicturesOwnColoursAndKeepsASmallAccent() {
    let colors: [UInt32] =
      Array(repeating: 0x204060, count: 700) + Array(repeating: 0xF0E0C0, count: 290)
      + Array(repeating: 0xFF0000, count: 10)
    let palette = Palette(rgba: colors.flatMap { Pictures.bigEndian(Int($0 << 8 | 0xFF)) })
    #expect(palette.swatches.map(\.color) == [0x204060, 0xF0E0C0, 0xFF0000])
    #expect(palette.swatches.map(\.share) == [0.7, 0.29, 0.01])
    #expect(Palette(stored: palette.stored).swatches.map(\.color) == palette.swatches.map(\.color))
  }

  @Test(arguments: [0, 1, 2, 40, 1500])
  func anOrderByLikenessKeepsEveryVectorAndGathersTheAlike(count: Int) {
    var random = Seeded(7)
    let kinds = (0..<count).map { _ in random.below(5) }
    let vectors = kinds.map { kind in
      (0..<8).map { $0 == kind ? 1 : Float(random.below(100)) / 500 }.normalized
    }
    let order = LikenessOrder.arrange(vectors)
    #expect(order.sorted() == Array(0..<count))
    let changes = zip(order, order.dropFirst()).count { kinds[$0] != kinds[$1] }
    #expect(changes <= (count > 400 ? 16 : 4))
  }

  @Test func thePreferredPicturesGoThroughEveryStageFirstAndThenTheNewest() {
    var backlog = Backlog()
    for id: Int64 in [1, 2, 5] {
      backlog.add(OriginalID(id), needing: [.look, .subject])
    }
    backlog.preferred = [OriginalID(2)]
    var steps: [String] = []
    while let (stage, ids) = backlog.next(among: Stage.allCases, limit: 1) {
      steps.append("\(stage) \(ids[0].rawValue)")
      backlog.finish(stage, of: ids[0])
    }
    #expect(steps == ["look 2", "subject 2", "look 5", "look 1", "subject 5", "subject 1"])
  }
}

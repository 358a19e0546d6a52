import GalleryModel
import PixelGeometry
import Testing

struct AdjustmentsTests {
  static let orientations = (1...8).map(Orientation.init(exif:))
  let size = PixelSize(width: 40, height: 30)
  let area = PixelArea(x: 1, y: 2, width: 10, height: 5)

  @Test func aQuarterTurnTakesTheTopLeftCornerToTheTopRight() {
    #expect(
      Orientation(quarterTurns: 1).turning(area, in: size)
        == PixelArea(x: 23, y: 1, width: 5, height: 10))
    #expect(
      Orientation.mirrored.turning(area, in: size) == PixelArea(x: 29, y: 2, width: 10, height: 5))
  }

  @Test(arguments: orientations, orientations)
  func turnsAddUpAsTheyAreSeen(first: Orientation, second: Orientation) {
    let stepwise = second.turning(first.turning(area, in: size), in: first.turning(size))
    let both = Adjustments(orientation: first, crop: area).applying(.turn(second), to: size)
    #expect(both.turnedCrop(of: size) == stepwise && first.followed(by: first.inverse) == .upright)
  }

  @Test func aCropOfEverythingIsNoCrop() {
    #expect(Adjustments(crop: area).applying(.crop(PixelArea(size)), to: size) == .unchanged)
  }

  @Test func noNumbersOverflow() {
    #expect(!PixelArea(size).contains(PixelArea(x: .max, y: .min, width: .max, height: .max)))
    #expect(!PixelArea(size).contains(PixelArea(x: 1, y: 1, width: .max, height: 1)))
  }
}

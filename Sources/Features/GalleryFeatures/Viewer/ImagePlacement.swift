import DragDrop
import GalleryModel
import PixelGeometry

/// Converts between a view and the pixels of an original that is drawn in it, cropped and turned.
package struct ImagePlacement: Equatable {
  /// Where the picture is drawn.
  package let frame: Rect
  /// The part of the upright original that is drawn.
  package let area: PixelArea
  package let orientation: Orientation

  package init(_ image: AdjustedImage, in frame: Rect) {
    self.frame = frame
    area = image.adjustments.area(of: image.original.facts.size)
    orientation = image.adjustments.orientation
  }

  /// How many points one pixel of the original takes.
  package var pixelLength: Double { frame.width / Double(orientation.turning(area.size).width) }

  package func originalPoint(at point: Point) -> Point {
    let seen = Point(x: (point.x - frame.x) / frame.width, y: (point.y - frame.y) / frame.height)
    let share = Self.turn(seen, by: orientation.inverse)
    return Point(
      x: Double(area.x) + share.x * Double(area.width),
      y: Double(area.y) + share.y * Double(area.height))
  }

  package func viewPoint(of pixel: Point) -> Point {
    let share = Point(
      x: (pixel.x - Double(area.x)) / Double(area.width),
      y: (pixel.y - Double(area.y)) / Double(area.height))
    let seen = Self.turn(share, by: orientation)
    return Point(x: frame.x + seen.x * frame.width, y: frame.y + seen.y * frame.height)
  }

  package func viewRect(of pixels: Rect) -> Rect {
    Rect(
      corner: viewPoint(of: Point(x: pixels.x, y: pixels.y)),
      opposite: viewPoint(of: Point(x: pixels.maxX, y: pixels.maxY)))
  }

  /// The pixels that are drawn within a part of the view.
  package func pixels(in rect: Rect) -> PixelArea {
    let seen = Rect(
      corner: originalPoint(at: Point(x: max(rect.x, frame.x), y: max(rect.y, frame.y))),
      opposite: originalPoint(
        at: Point(x: min(rect.maxX, frame.maxX), y: min(rect.maxY, frame.maxY))))
    let (left, top) = (max(Int(seen.x), area.x), max(Int(seen.y), area.y))
    return PixelArea(
      x: left, y: top, width: max(min(Int(seen.maxX.rounded(.up)), area.maxX) - left, 1),
      height: max(min(Int(seen.maxY.rounded(.up)), area.maxY) - top, 1))
  }

  /// Turns a point of the unit square.
  private static func turn(_ point: Point, by orientation: Orientation) -> Point {
    var turned = point
    for _ in 0..<orientation.quarterTurns { turned = Point(x: 1 - turned.y, y: turned.x) }
    if orientation.isMirrored { turned.x = 1 - turned.x }
    return turned
  }
}

extension Rect {
  package init(_ area: PixelArea) {
    self.init(
      x: Double(area.x), y: Double(area.y), width: Double(area.width), height: Double(area.height))
  }
}

/// A rectangle of whole pixels, measured from a picture's top left corner.
package struct PixelArea: Codable, Hashable, Sendable {
  package var x: Int
  package var y: Int
  package var width: Int
  package var height: Int

  package init(x: Int, y: Int, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  /// The whole of a picture.
  package init(_ size: PixelSize) {
    self.init(x: 0, y: 0, width: size.width, height: size.height)
  }

  package var maxX: Int { x + width }
  package var maxY: Int { y + height }
  package var size: PixelSize { PixelSize(width: width, height: height) }

  /// False for an empty area. Either may hold any numbers, since nothing is added here.
  package func contains(_ other: PixelArea) -> Bool {
    other.width > 0 && other.height > 0 && (x..<maxX).contains(other.x)
      && (y..<maxY).contains(other.y)
      && other.width <= maxX - other.x && other.height <= maxY - other.y
  }

  /// What is left of it within a picture, which is at least one pixel.
  package func clipped(to size: PixelSize) -> PixelArea {
    let left = min(max(x, 0), size.width - 1)
    let top = min(max(y, 0), size.height - 1)
    return PixelArea(
      x: left, y: top, width: max(min(maxX, size.width) - left, 1),
      height: max(min(maxY, size.height) - top, 1))
  }

  /// The same part of the picture, when that has another size.
  package func scaled(from old: PixelSize, to new: PixelSize) -> PixelArea {
    func scale(_ length: Int, _ from: Int, _ to: Int) -> Int {
      Int((Double(length) * Double(to) / Double(from)).rounded())
    }
    let left = scale(x, old.width, new.width)
    let top = scale(y, old.height, new.height)
    return PixelArea(
      x: left, y: top, width: scale(maxX, old.width, new.width) - left,
      height: scale(maxY, old.height, new.height) - top
    ).clipped(to: new)
  }
}

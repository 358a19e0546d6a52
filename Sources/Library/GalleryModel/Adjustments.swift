import PixelGeometry

/// How one copy of a picture is cropped, and then turned and flipped. Its original never changes.
package struct Adjustments: Codable, Hashable, Sendable {
  package static let unchanged: Adjustments = Adjustments()

  package var orientation: Orientation
  /// In pixels of the upright original, so that turning leaves it as it is.
  package var crop: PixelArea?

  package init(orientation: Orientation = .upright, crop: PixelArea? = nil) {
    self.orientation = orientation
    self.crop = crop
  }

  /// The part that is seen of an original of this size, which a newer decoder may have measured anew.
  package func area(of size: PixelSize) -> PixelArea { crop?.clipped(to: size) ?? PixelArea(size) }

  /// The size that an original of this size is given.
  package func adjusting(_ size: PixelSize) -> PixelSize {
    orientation.turning(area(of: size).size)
  }

  /// The crop in pixels of the picture as turned and flipped, which is how commands name it.
  package func turnedCrop(of size: PixelSize) -> PixelArea? {
    crop.map { _ in orientation.turning(area(of: size), in: size) }
  }

  /// The adjustments of an original of this size, after a change.
  package func applying(_ change: AdjustmentChange, to size: PixelSize) -> Adjustments {
    switch change {
    case .turn(let further):
      Adjustments(orientation: orientation.followed(by: further), crop: crop)
    case .crop(let area):
      Adjustments(orientation: orientation, crop: area == PixelArea(size) ? nil : area)
    case .revert:
      .unchanged
    }
  }
}

package enum AdjustmentChange: Equatable, Sendable {
  /// Turns or flips the picture as it is seen.
  case turn(Orientation)
  /// Replaces the crop. The area is in pixels of the upright original.
  case crop(PixelArea)
  case revert
}

import PixelGeometry

/// An original as one of its copies shows it.
package struct AdjustedImage: Equatable, Sendable {
  package let original: Original
  package var adjustments: Adjustments

  package init(_ original: Original, adjustments: Adjustments = .unchanged) {
    self.original = original
    self.adjustments = adjustments
  }

  package var isAdjusted: Bool { adjustments != .unchanged }
  package var size: PixelSize { adjustments.adjusting(original.facts.size) }

  /// The original's facts, with the size that is seen.
  package var facts: PictureFacts {
    var facts = original.facts
    if isAdjusted { (facts.width, facts.height) = (size.width, size.height) }
    return facts
  }

  /// It is cropped, but not yet turned or flipped, which costs nothing when it is drawn.
  package var unturned: AdjustedImage {
    AdjustedImage(original, adjustments: Adjustments(crop: adjustments.crop))
  }

  /// The format in which it is encoded anew to leave Salon. Nil if its original leaves as it is.
  package var encodedFormat: PictureFormat? { isAdjusted ? original.facts.adjustedFormat : nil }

  package var fileExtension: String { encodedFormat?.fileExtension ?? original.fileExtension }

  /// Whether it leaves Salon without its adjustments.
  package var leavesUnadjusted: Bool { isAdjusted && encodedFormat == nil }
}

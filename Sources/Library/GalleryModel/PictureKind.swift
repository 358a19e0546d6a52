/// The raw values are those of `kind:` in a query, and are printed by `salon list --json`.
package enum PictureKind: String, CaseIterable, Sendable {
  case picture, animation, video

  package init(format: PictureFormat, frameCount: Int) {
    if format.isVideo {
      self = .video
    } else {
      self = frameCount > 1 ? .animation : .picture
    }
  }
}

/// The raw values are those of `shape:` in a query.
package enum PictureShape: String, CaseIterable, Sendable {
  case landscape, portrait, square

  /// A picture that was cropped square by hand may be a few pixels off.
  private static let squareRatios: ClosedRange<Float> = 0.98...1.02

  package init(aspectRatio: Float) {
    if Self.squareRatios.contains(aspectRatio) {
      self = .square
    } else {
      self = aspectRatio > 1 ? .landscape : .portrait
    }
  }
}

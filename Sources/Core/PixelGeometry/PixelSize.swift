package struct PixelSize: Codable, Hashable, Sendable {
  package let width: Int
  package let height: Int

  package init(width: some BinaryInteger, height: some BinaryInteger) {
    self.width = Int(clamping: width)
    self.height = Int(clamping: height)
  }

  /// Floating point, since a size that a file claims may overflow.
  package var area: Double { Double(width) * Double(height) }

  /// Never less than one pixel.
  package func scaled(by scale: Double) -> PixelSize {
    PixelSize(
      width: max(Int((Double(width) * scale).rounded()), 1),
      height: max(Int((Double(height) * scale).rounded()), 1))
  }
}

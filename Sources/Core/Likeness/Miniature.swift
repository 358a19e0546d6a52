/// All that is analysed of a picture: its pixels, squashed to a small square, and what follows from them at once.
package struct Miniature: Sendable {
  /// What is known of a picture without a model.
  package struct Look: Codable, Sendable {
    package let palette: Palette
    package let hash: PerceptualHash
    package let aspectRatio: Float

    package init(palette: Palette, hash: PerceptualHash, aspectRatio: Float) {
      self.palette = palette
      self.hash = hash
      self.aspectRatio = aspectRatio
    }
  }

  /// The size that the model was trained on.
  package static let side: Int = 224
  package static let byteCount: Int = 3 * side * side

  package let rgb: [UInt8]
  package let look: Look

  package init(rgb: [UInt8], look: Look) {
    self.rgb = rgb
    self.look = look
  }
}

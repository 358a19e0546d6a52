import CGtkShim

package struct Color {
  var rgba: GdkRGBA

  /// Makes a colour from `0xRRGGBB`.
  package init(_ hex: UInt32, alpha: Double = 1) {
    rgba = GdkRGBA(
      red: Float(hex >> 16 & 0xFF) / 255, green: Float(hex >> 8 & 0xFF) / 255,
      blue: Float(hex & 0xFF) / 255, alpha: Float(alpha))
  }

  package func faded(to alpha: Double) -> Color {
    var color: Color = self
    color.rgba.alpha *= Float(alpha)
    return color
  }
}

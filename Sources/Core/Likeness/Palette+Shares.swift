import Glibc

extension Palette {
  /// How much of the picture has a colour, from 0 to 1. A swatch counts the less, the more it differs.
  package func share(of wanted: OKLab) -> Float {
    swatches.reduce(0) { sum, swatch in
      let offsets = Self.offsets(of: OKLab(rgb: swatch.color), from: wanted)
      return sum + swatch.share * expf(-(offsets * offsets).sum() / 2)
    }
  }

  /// How far a colour lies from the wanted one in three respects, each in units of what passes for the same.
  private static func offsets(of color: OKLab, from wanted: OKLab) -> SIMD3<Float> {
    let difference = color.components - wanted.components
    // Black, grey and white differ only in lightness, and a slight tint makes another colour of them.
    guard !wanted.isGrey else { return difference / SIMD3(0.1, 0.02, 0.02) }
    // A hue stays itself in light and in shade. Chroma goes by its ratio, so grey passes for no muted colour.
    let turn = remainderf(color.hue - wanted.hue, 2 * .pi)
    let chromaRatio = (color.chroma + 0.01) / (wanted.chroma + 0.01)
    return SIMD3(difference.x / 0.2, logf(chromaRatio) / 0.5, turn / (0.23 + 0.003 / wanted.chroma))
  }

  /// 1 for a picture in black and white, and near 0 as soon as any of it has a colour.
  package var greyness: Float {
    guard let chroma = swatches.map({ OKLab(rgb: $0.color).chroma }).max() else { return 0 }
    return 1 / (1 + powf(chroma / OKLab.greyChroma * 2, 4))
  }
}

import Glibc

extension Palette {

  /// How much of the picture has a colour, from 0 to 1. A swatch counts the less, the more it differs.
  package func share(of wanted: OKLab) -> Float {
    // A hue is the same in light and in shade. Black, grey and white differ in nothing else, and a
    // slight tint already makes another colour of them.
    let greyness = max(1 - wanted.chroma / (2 * OKLab.greyChroma), 0)
    let hueWeight = 1 + greyness
    let weights = SIMD3(0.3 + 0.1 * greyness, hueWeight, hueWeight) / 0.04
    return swatches.reduce(0) { sum, swatch in
      sum + swatch.share
        * expf(-OKLab(rgb: swatch.color).squaredDistance(to: wanted, weights: weights) / 2)
    }
  }

  /// 1 for a picture in black and white, and near 0 as soon as any of it has a colour.
  package var greyness: Float {
    guard let chroma = swatches.map({ OKLab(rgb: $0.color).chroma }).max() else { return 0 }
    return 1 / (1 + powf(chroma / OKLab.greyChroma * 2, 4))
  }
}

import GalleryFeatures
import Testing

struct TextureFitTests {
  /// A zoom leaves textures of almost the right width behind.
  @Test(arguments: [
    ([48, 160, 164, 165, 170], 165), ([48, 150, 400], 400), ([48, 150], 150), ([160, 400], 160),
  ])
  func theSharpestTextureIsDrawn(widths: [Int], best: Int) {
    let chosen = widths.max {
      TextureFit(texture: $0, drawn: 165) < TextureFit(texture: $1, drawn: 165)
    }
    #expect(chosen == best)
  }

  @Test func onlyASmallPictureMakesDoWithAnotherWidth() {
    #expect(TextureFit(texture: 165, drawn: 165).isGood)
    #expect(!TextureFit(texture: 164, drawn: 165).isGood)
    #expect(TextureFit(texture: 48, drawn: 40).isGood)
    #expect(!TextureFit(texture: 48, drawn: 60).isGood)
  }
}

import DragDrop
import GalleryModel

@testable import GalleryFeatures

extension WindowModel {
  /// A window whose grid and list of galleries have their sizes.
  static func opened(on gallery: GalleryID, in story: Story) -> WindowModel {
    let window = WindowModel(library: story.library, gallery: gallery, clock: story.clock)
    window.giveSizes()
    return window
  }

  func giveSizes() {
    viewport.collection.resize(width: 1000, height: 800)
    galleryList.collection.resize(width: 220, height: 600)
    filmstrip.collection.resize(width: Filmstrip.width, height: 800)
    viewing.layout.bounds = Rect(x: 0, y: 0, width: 1000, height: 800)
  }
}

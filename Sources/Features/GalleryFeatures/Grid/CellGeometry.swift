import DragDrop
import GalleryModel

/// Where the parts of a cell lie.
package struct CellGeometry: Equatable, Sendable {
  package static let cornerRadius: Double = 6

  /// Zero without captions.
  package let captionHeight: Double

  package let headingHeight: Double
  /// Whether the cells are the pages of spreads, on which the pictures lie.
  package let isPage: Bool

  package init(captionHeight: Double, headingHeight: Double = 36, isPage: Bool = false) {
    self.isPage = isPage
    self.captionHeight = captionHeight
    self.headingHeight = headingHeight
  }

  /// A cell without its caption.
  package func pictureArea(of cell: Rect) -> Rect {
    Rect(x: cell.x, y: cell.y, width: cell.width, height: max(cell.height - captionHeight, 1))
  }

  /// Where a picture is drawn in its cell: all of it, unless its shape is too extreme for a cell.
  package func pictureFrame(_ facts: PictureFacts?, in cell: Rect) -> Rect {
    let bounds = pictureArea(of: cell)
    guard let facts else { return bounds }
    let fitted = bounds.fitting(aspectRatio: Double(facts.aspectRatio))
    // Cells lie on whole points, so a picture that fits is up to a point or two off.
    let fills = fitted.width * fitted.height > bounds.width * bounds.height * 0.96
    return fills
      ? bounds
      : Rect(center: fitted.center, width: max(fitted.width, 2), height: max(fitted.height, 2))
  }
}

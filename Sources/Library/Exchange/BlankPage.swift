import CairoBridge
import GalleryModel
import Importing
import Localization
import PixelGeometry

/// A white page for a book's spreads. It is an ordinary picture, so it is ordered, exported and undone like one.
package enum BlankPage {
  private static let a4: PixelSize = PixelSize(width: 1240, height: 1754)
  private static let longestSide: Double = 2000

  /// Blocks. Spools a page with the shape of its `neighbour`, or else of A4.
  package static func plan(beside neighbour: AdjustedImage?, in spool: Spool) throws -> ImportPlan {
    let full = neighbour?.size ?? a4
    let size = full.scaled(by: min(longestSide / Double(max(full.width, full.height)), 1))
    let file = try spool.add(fileExtension: "png") {
      try Drawing(pngAt: $0, width: size.width, height: size.height).finish()
    }
    var plan = ImportPlan(candidates: [file], caption: tr("Blank Page"))
    plan.allowsDuplicate = true
    try spool.sync([plan])
    return plan
  }
}

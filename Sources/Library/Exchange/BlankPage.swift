import GalleryModel
import Importing
import Localization
import PixelGeometry
import Posix

/// A white page for a book's spreads. It is an ordinary picture, so it is ordered, exported and undone like one.
package enum BlankPage {
  private static let a4: PixelSize = PixelSize(width: 1240, height: 1754)
  private static let longestSide: Double = 2000

  /// No slide and no printed page shows it.
  package static var title: String { tr("Blank Page") }

  /// Blocks. Spools a page with the shape of its `neighbour`, or else of A4.
  package static func plan(beside neighbour: AdjustedImage?, in spool: Spool) throws -> ImportPlan {
    let full = neighbour?.size ?? a4
    let size = full.scaled(by: min(longestSide / Double(max(full.width, full.height)), 1))
    // Marks belong to an original, so each page gets one of its own.
    let drawing = """
      <svg xmlns="http://www.w3.org/2000/svg" width="\(size.width)" height="\(size.height)" \
      id="page-\(FileSystem.uniqueName())"><rect width="100%" height="100%" fill="white"/></svg>
      """
    let file = try spool.add(fileExtension: "svg") {
      try File(creating: $0).write(Array(drawing.utf8))
    }
    var plan = ImportPlan(candidates: [file], caption: title)
    plan.allowsDuplicate = true
    try spool.sync([plan])
    return plan
  }
}

import DragDrop
import Posix
import Scheduling

/// A contact sheet of 4 × 5, or one picture a page, at 300 pixels to the inch.
enum PDFWriter {
  private static let margin: Double = 36
  private static let pixelsPerPoint: Double = 300 / 72

  static func write(_ job: ExportJob, page setup: PageSetup, to path: FilePath) async throws {
    let page = Rect(
      x: 0, y: 0, width: setup.paper == .a4 ? 595.28 : 612,
      height: setup.paper == .a4 ? 841.89 : 792)
    let (columns, rows, textSize): (Int, Int, Double) =
      setup.layout == .sheet ? (4, 5, 7.5) : (1, 1, 11)
    let captionHeight: Double = setup.hasCaptions ? textSize * 3.4 : 0
    let area: Rect = page.inset(by: margin)
    let (width, height): (Double, Double) = (
      area.width / Double(columns), area.height / Double(rows)
    )
    let drawing: Drawing = try await BlockingQueue.files.run { _ in
      Drawing(pdfAt: path, page: page, title: job.name)
    }

    try await job.eachPicture { index, picture, original in
      let slot: Int = index % (columns * rows)
      let cell = Rect(
        x: area.x + Double(slot % columns) * width, y: area.y + Double(slot / columns) * height,
        width: width, height: height
      )
      .inset(by: 4)
      let frame = Rect(
        x: cell.x, y: cell.y, width: cell.width, height: cell.height - captionHeight
      )
      .fitting(aspectRatio: Double(original.facts.aspectRatio))
      // The decoder takes the side of a very long picture as a fifth of its length.
      let side: Double = max(min(frame.width, frame.height), max(frame.width, frame.height) / 5)
      let jpeg: [UInt8] = try await job.rendition(
        of: original, shorterSide: Int(side * pixelsPerPoint))
      try await BlockingQueue.files.run { _ in
        if slot == 0, index > 0 { try drawing.endPage() }
        drawing.place(jpeg: jpeg, in: frame)
        guard setup.hasCaptions else { return }
        drawing.write(
          picture.title, size: textSize,
          in: Rect(x: cell.x, y: frame.maxY + 3, width: cell.width, height: captionHeight - 3))
      }
    }
    try await BlockingQueue.files.run { _ in
      try drawing.endPage()
      try drawing.finish()
    }
  }
}

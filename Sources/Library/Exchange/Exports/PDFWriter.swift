import CairoBridge
import DragDrop
import Posix
import Scheduling

/// A contact sheet of 4 × 5, or one picture a page, at 300 pixels to the inch.
enum PDFWriter {
  /// The cells of a page. Lengths are in points.
  private struct Sheet {
    let page: Rect
    let columns: Int
    let rows: Int
    let textSize: Double

    init(_ setup: PageSetup) {
      page =
        switch setup.paper {
        case .a4: Rect(x: 0, y: 0, width: 595.28, height: 841.89)
        case .letter: Rect(x: 0, y: 0, width: 612, height: 792)
        }
      columns = setup.layout == .sheet ? 4 : 1
      rows = setup.layout == .sheet ? 5 : 1
      textSize = setup.layout == .sheet ? 7.5 : 11
    }

    var cellCount: Int { columns * rows }

    func cell(_ slot: Int) -> Rect {
      let area = page.inset(by: 36)
      let width = area.width / Double(columns)
      let height = area.height / Double(rows)
      return Rect(
        x: area.x + Double(slot % columns) * width, y: area.y + Double(slot / columns) * height,
        width: width, height: height
      ).inset(by: 4)
    }
  }

  private static let pixelsPerPoint: Double = 300 / 72

  static func write(_ job: ExportJob, page setup: PageSetup, to path: FilePath) async throws {
    let sheet = Sheet(setup)
    let captionHeight = setup.hasCaptions ? sheet.textSize * 3.4 : 0
    let drawing = try await BlockingQueue.files.run { _ in
      try Drawing(pdfAt: path, page: sheet.page, title: job.name.asCaption)
    }
    try await job.eachVerifiedPicture { index, picture, image in
      let slot = index % sheet.cellCount
      let cell = sheet.cell(slot)
      let frame = Rect(x: cell.x, y: cell.y, width: cell.width, height: cell.height - captionHeight)
        .fitting(aspectRatio: Double(image.facts.aspectRatio))
      // The decoder takes the shorter side of a very long picture to be a fifth of its length.
      let side = max(min(frame.width, frame.height), max(frame.width, frame.height) / 5)
      let jpeg = try await job.rendition(of: image, shorterSide: Int(side * pixelsPerPoint))
      try await BlockingQueue.files.run { _ in
        if slot == 0, index > 0 { try drawing.endPage() }
        drawing.place(jpeg: jpeg, in: frame)
        guard setup.hasCaptions, picture.title != BlankPage.title else { return }
        drawing.place(
          text: picture.title.asCaption, size: sheet.textSize, gray: 0.15,
          in: Rect(x: cell.x, y: frame.maxY + 3, width: cell.width, height: captionHeight - 3))
      }
    }
    try await BlockingQueue.files.run { _ in
      try drawing.endPage()
      try drawing.finish()
    }
  }
}

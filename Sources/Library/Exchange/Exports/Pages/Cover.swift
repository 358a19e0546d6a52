import CairoBridge
import DragDrop
import GLibBridge

/// The first page of a PDF: a picture, never cropped, with the title, the author and the date.
struct Cover {
  private let order: ExportOrder
  private let paper: Paper
  private let area: Rect
  private let aspectRatio: Double
  /// The type grows with the paper. This is 1 on A4.
  private let unit: Double

  init(_ order: ExportOrder, on paper: Paper) {
    self.order = order
    self.paper = paper
    area = paper.bounds.inset(by: paper.margin * 1.3)
    aspectRatio = order.contents.items[order.contents.coverIndex].aspectRatio
    unit = min(paper.bounds.width, paper.bounds.height) / 595
  }

  var page: Page {
    let (frame, title) =
      area.width > 1.2 * area.height && aspectRatio < 1.05 ? titleBesidePicture : titleUnderPicture
    let date = order.front.date.allSatisfy(\.isWhitespace) ? Readable.thisMonth : order.front.date
    func line(_ text: String, size: Double, color: UInt32, rise: Double) -> TextBlock {
      TextBlock(
        text.asCaption, TextBlock.Style(size: size * unit, color: color), x: title.x,
        baseline: area.maxY - rise * unit, width: title.width)
    }
    var page = Page(bounds: paper.bounds)
    page.slots = [Page.Slot(index: order.contents.coverIndex, frame: frame)]
    page.texts = [
      title, line(order.front.author, size: 14, color: Ink.text, rise: 18),
      line(date, size: 11, color: Ink.quiet, rise: 0),
    ]
    return page
  }

  /// For an upright picture on paper that lies sideways.
  private var titleBesidePicture: (Rect, TextBlock) {
    let fitted = Rect(x: area.x, y: area.y, width: area.width * 0.58, height: area.height).fitting(
      aspectRatio: aspectRatio)
    let frame = fitted.offset(x: area.maxX - fitted.maxX)
    let width = frame.x - area.x - paper.margin
    let style = titleStyle(width: width, mostLines: 4)
    return (
      frame,
      TextBlock(
        order.title, style, x: area.x, baseline: frame.y + 0.72 * style.size, width: width, lines: 8
      )
    )
  }

  private var titleUnderPicture: (Rect, TextBlock) {
    let style = titleStyle(width: area.width, mostLines: area.width > area.height ? 1 : 2)
    let lines = min(Caption.lineCount(of: order.title, size: style.size, width: area.width), 4)
    let drop = 20 * unit + style.size
    let textHeight = drop + Double(lines - 1) * style.leading + 48 * unit
    let fitted = Rect(x: area.x, y: area.y, width: area.width, height: area.height - textHeight)
      .fitting(aspectRatio: aspectRatio)
    // The picture is centred with the words along its edge, unless the title needs the whole width.
    let isCentred =
      Caption.lineCount(of: order.title, size: style.size, width: area.maxX - fitted.x) <= lines
    let frame = fitted.offset(x: isCentred ? 0 : area.x - fitted.x, y: (area.y - fitted.y) * 0.25)
    return (
      frame,
      TextBlock(
        order.title, style, x: frame.x, baseline: frame.maxY + drop, width: area.maxX - frame.x,
        lines: lines)
    )
  }

  /// A title that would take more lines is set smaller.
  private func titleStyle(width: Double, mostLines: Int) -> TextBlock.Style {
    let isLong = Caption.lineCount(of: order.title, size: 34 * unit, width: width) > mostLines
    return TextBlock.Style(size: (isLong ? 22 : 34) * unit, isBold: true, color: Ink.text)
  }
}

import CairoBridge
import DragDrop

/// The number, title and credit under a picture. All those of a row, or of pages with one picture, have the same baselines.
struct Caption {
  private let hasNumber: Bool
  private let titleLines: Int
  private let hasCredit: Bool
  /// A picture that has a page to itself is on show, and elsewhere its file name helps to choose it.
  private let hidesCameraNames: Bool
  private let title: TextBlock.Style
  private let credit: TextBlock.Style
  /// From the picture down to the first baseline.
  private let drop: Double

  /// `widths` are those of the items' captions. They decide how many lines are kept free, up to `mostLines`.
  init(
    for items: ArraySlice<ExportItem>, settings: ExportSettings, size: Double, widths: [Double],
    mostLines: Int
  ) {
    hasNumber = settings.hasNumbers
    hasCredit = settings.hasCredits && items.contains { !$0.credit.isEmpty }
    title = TextBlock.Style(size: size, color: Ink.text)
    credit = TextBlock.Style(size: size * 0.85, color: Ink.quiet)
    let hasOwnPage = settings.format == .pdf && settings.layout != .sheet
    hidesCameraNames = hasOwnPage
    drop = size * (hasOwnPage ? 2.2 : 1.65)
    let indent = hasNumber ? Self.indent(after: items.endIndex, size: size) : 0
    let needed = zip(items, widths).lazy.map {
      Self.lineCount(of: $0.caption, size: size, width: $1 - indent - size / 2)
    }
    titleLines = settings.hasCaptions ? min(needed.max() ?? 1, mostLines) : 0
  }

  /// From the picture down to the last baseline, or zero if there is no text.
  var height: Double {
    let lines = max(titleLines + (hasCredit ? 1 : 0), hasNumber ? 1 : 0)
    return lines == 0 ? 0 : drop + Double(lines - 1) * title.leading
  }

  /// An estimate that errs towards more. Measuring every title would hold up the preview.
  static func lineCount(of text: String, size: Double, width: Double) -> Int {
    let length = text.unicodeScalars.reduce(0.0) {
      $0 + ($1.value >= 0x2E80 ? 1.05 : $1.properties.isUppercase ? 0.72 : 0.55)
    }
    let lines = length * size / max(width, size)
    return lines <= 1 ? 1 : Int((lines * 1.15).rounded(.up))
  }

  /// `area` is as wide as the caption, and ends where the pictures do.
  func texts(for item: ExportItem, number: Int, under area: Rect) -> [TextBlock] {
    let baseline = area.maxY + drop
    let indent = hasNumber ? Self.indent(after: number, size: title.size) : 0
    let (x, width) = (area.x + indent, area.width - indent - title.size / 2)
    var texts: [TextBlock] = []
    if hasNumber {
      let bold = TextBlock.Style(size: title.size, isBold: true, color: Ink.text)
      texts.append(
        TextBlock(
          "\(number)", bold, x: area.x, baseline: baseline, width: max(area.width, 2 * indent)))
    }
    let hasTitle = titleLines > 0 && !(hidesCameraNames && CameraName.matches(item.caption))
    texts.append(
      TextBlock(
        hasTitle ? item.caption : "", title, x: x, baseline: baseline, width: width,
        lines: titleLines))
    if hasCredit {
      var block = TextBlock(item.credit, credit, x: x, baseline: baseline, width: width)
      block.link = item.sourcePage?.text
      block.followsPrevious = true
      texts.append(block)
    }
    return texts
  }

  private static func indent(after number: Int, size: Double) -> Double {
    size * (0.62 * Double("\(number)".count) + 0.55)
  }
}

import CairoBridge
import DragDrop

/// The pages that hold a PDF's pictures, counted from 0.
protocol PageRun: Sendable {
  var pageCount: Int { get }
  func firstPicture(on number: Int) -> Int
  func page(_ number: Int, isRightHand: Bool) -> Page
}

/// All the pages of a PDF, each made when it is asked for. A page's number is its place in the file, which is
/// what viewers and print dialogs count.
struct PDFPages: RandomAccessCollection, Sendable {
  let paper: Paper
  private let order: ExportOrder
  private let run: any PageRun

  /// The order must have at least one item.
  init(_ order: ExportOrder) {
    self.order = order
    paper = Paper(order)
    run =
      order.settings.layout == .sheet ? ContactSheet(order, on: paper) : Plates(order, on: paper)
  }

  var startIndex: Int { 0 }
  var endIndex: Int { frontPageCount + run.pageCount }
  var isBook: Bool { order.settings.layout == .book }

  subscript(index: Int) -> Page {
    guard index >= frontPageCount else {
      return index == 0 ? Cover(order, on: paper).page : Page(bounds: paper.bounds)
    }
    var page = run.page(index - frontPageCount, isRightHand: index.isMultiple(of: 2))
    page.texts += foot(ofPage: index)
    return page
  }

  /// The inside of a book's cover is blank, so that its first page is on the right.
  private var frontPageCount: Int {
    guard order.settings.hasCover else { return 0 }
    return isBook ? 2 : 1
  }

  /// A book has its numbers at the outer corners, with its title on the left and the section on the right.
  private func foot(ofPage index: Int) -> [TextBlock] {
    let settings = order.settings
    let first = order.contents.items[run.firstPicture(on: index - frontPageCount)]
    guard settings.hasNumbers,
      settings.layout == .sheet || (settings.hasMargins && !first.isBlankPage)
    else { return [] }
    let section = first.group.title.asCaption
    let body = paper.body
    let numberWidth: Double = isBook ? 14 + 5 * Double("\(index + 1)".count) : 70
    func text(
      _ text: String, _ alignment: TextBlock.Alignment, indent: Double = 0,
      color: UInt32 = Ink.quiet
    ) -> TextBlock {
      TextBlock(
        text, TextBlock.Style(size: 7.5, color: color),
        x: alignment == .left ? body.x + indent : body.x + numberWidth - indent,
        baseline: paper.footBaseline, width: body.width - numberWidth, alignment: alignment)
    }
    guard isBook else {
      let name =
        section.isEmpty || settings.layout == .sheet ? order.title : order.title + " · " + section
      return [text(name, .left), text("\(index + 1) / \(count)", .right)]
    }
    let side: TextBlock.Alignment = index.isMultiple(of: 2) ? .right : .left
    return [
      text("\(index + 1)", side, color: Ink.text),
      text(side == .left ? order.title : section, side, indent: numberWidth),
    ]
  }
}

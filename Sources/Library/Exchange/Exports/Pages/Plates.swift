import CairoBridge
import DragDrop

/// One picture a page. A heading takes no page of its own, so a book's pages face each other as they do in the
/// window's spreads.
struct Plates: PageRun {
  private static let headingHeight: Double = 30
  /// A caption may run past a narrower picture up to this width.
  private static let narrowestCaption: Double = 260

  private let items: [ExportItem]
  private let settings: ExportSettings
  private let paper: Paper
  private let caption: Caption
  /// Where the pictures are centred, on a page without a binding. It is as high as the highest of them.
  private let stage: Rect

  init(_ order: ExportOrder, on paper: Paper) {
    items = order.contents.items
    var settings = order.settings
    // A book's page number is enough beside a picture that has no words.
    if settings.layout == .book, !settings.hasCaptions { settings.hasNumbers = false }
    self.settings = settings
    self.paper = paper
    let body = paper.body
    let width = body.width - (settings.layout == .book ? paper.bindingAllowance : 0)
    let widths = items.map {
      min(max($0.aspectRatio * body.height * 0.8, Self.narrowestCaption), width)
    }
    caption = Caption(for: items[...], settings: settings, size: 9.5, widths: widths, mostLines: 4)
    let top = body.y + (items.contains { !$0.group.path.isEmpty } ? Self.headingHeight : 0)
    let room = body.maxY - top - caption.height
    let height = min(width / (items.map(\.aspectRatio).min() ?? 1), room)
    // What is exactly in the middle seems to sag.
    stage = Rect(x: body.x, y: top + (room - height) * 0.45, width: width, height: height)
  }

  var pageCount: Int { items.count }

  func firstPicture(on number: Int) -> Int { number }

  func page(_ index: Int, isRightHand: Bool) -> Page {
    var page = Page(bounds: paper.bounds)
    page.addBookmarks(before: index, among: items, y: 0)
    let item = items[index]
    guard settings.hasMargins else {
      page.slots = [Page.Slot(index: index, frame: fullFrame(of: item, isRightHand: isRightHand))]
      return page
    }
    let area = stage.offset(x: settings.layout == .book && isRightHand ? paper.bindingAllowance : 0)
    let frame = area.fitting(aspectRatio: item.aspectRatio)
    page.slots = [Page.Slot(index: index, frame: frame)]
    let width = min(max(frame.width, Self.narrowestCaption), area.width)
    let column = Rect(
      x: min(frame.x, area.maxX - width), y: area.y, width: width, height: area.height)
    if items.startsGroup(at: index) {
      let style = TextBlock.Style(size: 14, isBold: true, color: Ink.text)
      page.texts = [
        TextBlock(
          item.group.title.asCaption, style, x: column.x, baseline: paper.body.y + 12,
          width: area.maxX - column.x)
      ]
    }
    if !item.isBlankPage {
      page.texts += caption.texts(for: item, number: index + 1, under: column)
    }
    return page
  }

  /// In a book the picture meets the spine, so that one that runs across a spread is whole.
  private func fullFrame(of item: ExportItem, isRightHand: Bool) -> Rect {
    let frame = paper.bounds.fitting(aspectRatio: item.aspectRatio)
    return settings.layout == .book ? frame.offset(x: isRightHand ? -frame.x : frame.x) : frame
  }
}

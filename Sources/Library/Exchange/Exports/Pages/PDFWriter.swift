import CairoBridge
import DecoderProtocol
import DragDrop
import Posix
import Scheduling

/// Draws `PDFPages` into a file. Its pictures are JPEG, at about 300 pixels to the inch.
enum PDFWriter {
  private static let pixelsPerPoint: Double = 300 / 72
  private static let usualQuality: Int = 90

  /// Returns how many pictures are on the pages that it wrote.
  static func write(_ job: ExportJob, to path: FilePath) async throws -> Int {
    let pages = PDFPages(job.order)
    let numbers = try chosenNumbers(of: pages, ranges: job.order.printing?.ranges ?? [])
    let slots = numbers.enumerated().flatMap { position, number in
      pages[number].slots.map { (position: position, slot: $0) }
    }
    let drawing = try await BlockingQueue.files.run { _ in
      try PDFDrawing(
        at: path, page: pages.paper.bounds, title: job.order.title,
        author: job.order.front.author.asCaption,
        hasFacingPages: pages.isBook && job.order.printing == nil)
    }
    var ended = 0
    try await job.eachPicture(slots.map { job.items[$0.slot.index] }) { index, item in
      let encoding = encoding(of: item, in: slots[index].slot.frame, settings: job.settings)
      let jpeg = try await job.originals.converter(for: item.image).encode(encoding).bytes
      try await job.originals.verify(item.image.original)
      return jpeg
    } finish: { index, _, jpeg in
      let (position, slot) = slots[index]
      let complete = numbers[ended..<position]
      ended = position
      try await BlockingQueue.files.run { _ in
        for number in complete { try end(pages[number], on: drawing) }
        drawing.place(jpeg: jpeg, in: slot.frame)
      }
    }
    try await BlockingQueue.files.run { [ended] _ in
      for number in numbers[ended...] { try end(pages[number], on: drawing) }
      try drawing.finish()
    }
    return Set(slots.map(\.slot.index)).count
  }

  private static func chosenNumbers(of pages: PDFPages, ranges: [ClosedRange<Int>]) throws -> [Int]
  {
    guard !ranges.isEmpty else { return Array(pages.indices) }
    let numbers = ranges.flatMap { pages.indices.filter($0.contains) }
    guard !numbers.isEmpty else { throw ExportError.noSuchPages(count: pages.count) }
    return numbers
  }

  static func encoding(of item: ExportItem, in frame: Rect, settings: ExportSettings)
    -> Encoding
  {
    let printed = max(Int(max(frame.width, frame.height) * pixelsPerPoint), 1)
    let most = settings.size ?? .max
    var encoding = Encoding(
      .jpeg, longEdge: min(printed, most), quality: settings.quality ?? usualQuality)
    encoding.isRough = printed <= most / 2
    encoding.background = item.image.facts.paperColor
    encoding.watermark = item.isBlankPage ? "" : settings.watermark
    if settings.quality == nil {
      encoding.reuse = settings.keepsMetadata ? .withHarmlessMetadata : .withoutMetadata
    }
    return encoding
  }

  private static func end(_ page: Page, on drawing: PDFDrawing) throws {
    page.drawLettering(on: drawing)
    for bookmark in page.bookmarks {
      drawing.addBookmark(bookmark.title, level: bookmark.level, y: bookmark.y)
    }
    try drawing.endPage()
  }
}

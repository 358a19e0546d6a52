import Boards
import CairoBridge
import DragDrop
import GalleryModel
import GalleryStore
import Imaging
import PixelGeometry
import Posix
import Scheduling

/// Shows an export before it is made, a step at a time: a page, a spread or a file. It goes through the same
/// layouts and the same encoder as the export itself.
package struct ExportPreview: Sendable {
  /// A page or a file, drawn but for its `pictures`, for which thumbnails stand in.
  package struct Leaf: Sendable {
    package let bounds: Rect
    /// RGBA rows, or none.
    package var rgba: [UInt8] = []
    package var pixelSize: PixelSize = PixelSize(width: 0, height: 0)
    package var pictures: [(image: AdjustedImage, frame: Rect)] = []
    /// For a board: its colour, how each picture lies, and the notes over them.
    package var board: (background: UInt32, placements: [Placement], notes: [BoardItem])?
  }

  package enum Facts: Sendable {
    /// Counted from 1.
    case pages(ClosedRange<Int>, of: Int)
    case file(name: String, size: PixelSize, byteCount: Int, remarks: Set<ExportReport.Remark>)
    case board(PixelSize)
    case webPage
    case document(byteCount: Int)
  }

  package struct Step: Sendable {
    /// One, or the two of a spread, of which one may be missing.
    package let leaves: [Leaf?]
    package let facts: Facts
    /// The pixels to the inch of the coarsest picture, if that would show in print.
    package var lowResolution: Int?
    /// All the pages of the PDF that have such a picture, counted from 1.
    package var softPages: [Int] = []
  }

  private static let leastPrintResolution: Double = 120

  private enum Subject {
    case files(stems: [String])
    case pages(PDFPages, soft: [Int])
    case onePage(Page, Facts)
    case board(BoardPage)
  }

  private let order: ExportOrder
  private let originals: OriginalSource
  private let subject: Subject

  /// Takes time for a large export. Throws what would stop the export itself.
  package init(_ order: ExportOrder, location: LibraryLocation, decoders: DecoderPool) throws {
    let items = order.contents.items
    guard !items.isEmpty else { throw ExportError.nothingToExport }
    self.order = order
    originals = OriginalSource(location: location, decoders: decoders, priority: .visible)
    if let scene = order.board {
      subject = .board(BoardPage(scene, for: order))
      return
    }
    switch order.settings.format {
    case .folder:
      subject = .files(stems: try FileStems.all(of: items, settings: order.settings))
    case .pdf:
      let pages = PDFPages(order)
      let soft = pages.indices.filter { Self.lowResolution(in: pages[$0].slots, of: order) != nil }
      subject = .pages(pages, soft: soft.map { $0 + 1 })
    case .html:
      subject = .onePage(WebPageSketch(order).page, .webPage)
    case .image:
      let page = MoodBoard(order).page
      subject = .onePage(
        page, .board(PixelSize(width: Int(page.bounds.width), height: Int(page.bounds.height))))
    case .salon:
      let sizes = Dictionary(items.map { ($0.image.original.sha256, $0.image.original.byteCount) })
      { first, _ in first }
      subject = .onePage(MoodBoard(order).page, .document(byteCount: sizes.values.reduce(0, +)))
    }
  }

  package var stepCount: Int {
    switch subject {
    case .files(let stems): stems.count
    case .pages(let pages, _): pages.isBook ? pages.count / 2 + 1 : pages.count
    case .onePage, .board: 1
    }
  }

  /// The leaves are drawn to fit `room` together.
  package func step(_ index: Int, within room: PixelSize) async throws -> Step {
    switch subject {
    case .files(let stems):
      return try await file(of: order.contents.items[index], stem: stems[index], within: room)
    case .onePage(let page, let facts):
      return Step(leaves: try await draw([page], within: room), facts: facts)
    case .board(let board): return try await step(of: board, within: room)
    case .pages(let pages, let soft):
      let places = pages.isBook ? 2 * index - 1..<2 * index + 1 : index..<index + 1
      let shown = places.clamped(to: pages.indices)
      let spread = places.map { shown.contains($0) ? pages[$0] : nil }
      return Step(
        leaves: try await draw(spread, within: room),
        facts: .pages(shown.lowerBound + 1...shown.upperBound, of: pages.count),
        lowResolution: Self.lowResolution(in: spread.flatMap { $0?.slots ?? [] }, of: order),
        softPages: soft)
    }
  }

  private func step(of board: BoardPage, within room: PixelSize) async throws -> Step {
    var page = board.page
    page.slots = board.pictures.map { Page.Slot(index: $0.index, frame: $0.item.box.rect) }
    var leaves = try await draw([page], within: room)
    leaves[0]?.board = (page.background, board.pictures.map(\.item.placement), board.notes)
    let size = PixelSize(width: Int(page.bounds.width), height: Int(page.bounds.height))
    return Step(
      leaves: leaves, facts: order.settings.format == .pdf ? .pages(1...1, of: 1) : .board(size))
  }

  private static func lowResolution(in slots: [Page.Slot], of order: ExportOrder) -> Int? {
    guard order.settings.size == nil else { return nil }
    let resolutions: [Double] = slots.compactMap { slot in
      let facts = order.contents.items[slot.index].image.facts
      return facts.format == .svg ? nil : Double(facts.width) * 72 / slot.frame.width
    }
    return resolutions.filter { $0 < leastPrintResolution }.min().map { Int($0.rounded(.up)) }
  }

  private func draw(_ pages: [Page?], within room: PixelSize) async throws -> [Leaf?] {
    try await BlockingQueue.files.run(priority: .visible) { _ in
      try pages.map { page in
        guard let page else { return nil }
        let scale = min(
          Double(room.width / pages.count) / page.bounds.width,
          Double(room.height) / page.bounds.height)
        let drawing = PixelDrawing(page.bounds, scale: scale)
        drawing.fill(page.bounds, page.background)
        page.drawLettering(on: drawing)
        return Leaf(
          bounds: page.bounds, rgba: try drawing.pixels(),
          pixelSize: PixelSize(width: drawing.width, height: drawing.height),
          pictures: page.slots.map { (order.contents.items[$0.index].image, $0.frame) })
      }
    }
  }

  private func file(of item: ExportItem, stem: String, within room: PixelSize) async throws -> Step
  {
    let file = try await FileMaker(settings: order.settings, originals: originals).file(for: item)
    var leaf = Leaf(
      bounds: Rect(x: 0, y: 0, width: Double(file.size.width), height: Double(file.size.height)))
    switch file.content {
    case .copy(let original, _):
      leaf.pictures = [(AdjustedImage(original), leaf.bounds)]
    case .bytes(let bytes):
      let frames = try await decode(bytes, within: room)
      leaf.rgba = frames.rgba
      leaf.pixelSize = PixelSize(width: frames.width, height: frames.height)
    }
    let name = "\(stem).\(file.fileExtension)"
    return Step(
      leaves: [leaf],
      facts: .file(name: name, size: file.size, byteCount: file.byteCount, remarks: file.remarks))
  }

  /// Decoders read only files, so the bytes lie in the cache for a moment.
  private func decode(_ bytes: [UInt8], within room: PixelSize) async throws -> Frames {
    let location = originals.location
    let path = location.handOuts.appending(FileSystem.uniqueName())
    let result: Result<Frames, any Error>
    do {
      try await BlockingQueue.files.run(priority: .visible) { _ in
        try location.makeDirectory(path.parent)
        try File(creating: path).write(bytes)
      }
      result = .success(
        try await originals.decoders.frames(
          .page(0), of: path, width: room.width, height: room.height,
          pixels: room.width * room.height, priority: .visible))
    } catch {
      result = .failure(error)
    }
    await BlockingQueue.files.cleanUp { FileSystem.removeOrWarn(path) }
    return try result.get()
  }
}

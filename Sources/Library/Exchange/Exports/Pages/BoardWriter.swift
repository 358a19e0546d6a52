import Boards
import CairoBridge
import DecoderProtocol
import DragDrop
import GalleryModel
import Imaging
import Posix
import Scheduling

/// Draws a `BoardPage` into a picture or a PDF.
enum BoardWriter {
  private enum Pixels {
    case jpeg([UInt8])
    case rgba(Frames)
  }

  static func write(_ scene: BoardScene, for job: ExportJob, to path: FilePath) async throws {
    let board = BoardPage(scene, for: job.order)
    let drawing = try await BlockingQueue.files.run { _ in
      let drawing = try makeDrawing(of: board.page, for: job.order, at: path)
      board.page.drawLettering(on: drawing)
      return drawing
    }
    try await job.eachPicture(board.pictures.map { job.items[$0.index] }) { index, item in
      try await job.originals.verify(item.image.original)
      return try await pixels(of: item, in: board.pictures[index].item.box.rect, for: job)
    } finish: { index, item, pixels in
      let backdrop =
        item.image.facts.hasAlpha
        ? item.image.facts.backdropColor(onBoardOf: board.page.background) : 0
      try await BlockingQueue.files.run { _ in
        draw(pixels, as: board.pictures[index].item, over: backdrop, on: drawing)
      }
    }
    try await BlockingQueue.files.run { _ in
      board.drawNotes(on: drawing)
      try (drawing as? PixelDrawing)?.writePNG(to: path)
      try (drawing as? PDFDrawing)?.endPage()
      try (drawing as? PDFDrawing)?.finish()
    }
    if job.settings.format == .image { try await MoodBoardWriter.convert(path, for: job) }
  }

  private static func makeDrawing(of page: Page, for order: ExportOrder, at path: FilePath) throws
    -> Drawing
  {
    guard order.settings.format == .image else {
      return try PDFDrawing(
        at: path, page: page.bounds, title: order.contents.name.asCaption, author: "",
        hasFacingPages: false)
    }
    let drawing = PixelDrawing(page.bounds)
    drawing.fill(page.bounds, page.background)
    return drawing
  }

  /// A PDF gets JPEG, except of a see-through picture.
  private static func pixels(of item: ExportItem, in frame: Rect, for job: ExportJob) async throws
    -> Pixels
  {
    let encoding = PDFWriter.encoding(of: item, in: frame, settings: job.settings)
    let isPDF = job.settings.format == .pdf
    if isPDF, !item.image.facts.hasAlpha || !encoding.watermark.isEmpty {
      return .jpeg(try await job.originals.converter(for: item.image).encode(encoding).bytes)
    }
    let side = min(
      isPDF ? encoding.longEdge ?? 1 : Int(max(frame.width, frame.height)) + 1,
      ExportSettings.boardSizes.upperBound)
    return .rgba(
      try await job.originals.decoders.frames(
        .page(0), of: job.originals.location.path(of: item.image.original), as: item.image,
        width: side, height: side,
        pixels: side * side, priority: .batch))
  }

  private static func draw(
    _ pixels: Pixels, as item: BoardItem, over backdrop: UInt32?, on drawing: Drawing
  ) {
    let frame =
      item.box.angle == 0 && drawing is PixelDrawing
      ? item.box.rect.snapped(scale: 1) : item.box.rect
    // cairo fails for good on a picture that is scaled to nothing.
    guard min(frame.width, frame.height) > 0.1 else { return }
    drawing.turned(by: item.box.angle, in: frame, opacity: item.placement.opacity) {
      switch pixels {
      case .jpeg(let bytes):
        (drawing as? PDFDrawing)?.place(jpeg: bytes, in: frame)
        if item.placement.isGrey { drawing.desaturate(frame) }
      case .rgba(let frames):
        let rgba = item.placement.isGrey ? greyed(frames.rgba) : frames.rgba
        drawing.place(
          rgba: rgba, width: frames.width, height: frames.height, on: backdrop, in: frame)
      }
    }
  }

  /// Unlike `desaturate`, it leaves the colour in what shows through.
  private static func greyed(_ rgba: [UInt8]) -> [UInt8] {
    var grey = rgba
    for start in stride(from: 0, to: rgba.count, by: 4) {
      let level =
        (299 * Int(rgba[start]) + 587 * Int(rgba[start + 1]) + 114 * Int(rgba[start + 2])) / 1000
      for band in 0..<3 { grey[start + band] = UInt8(level) }
    }
    return grey
  }
}

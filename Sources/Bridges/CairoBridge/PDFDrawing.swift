import CCairo
import DragDrop
import Posix

/// A drawing that goes into a PDF file page by page. It is measured in points.
package final class PDFDrawing: Drawing, @unchecked Sendable {
  private struct Bookmark {
    let title: String
    let level: Int
    let page: Int
    let y: Double
  }

  /// From this version on, cairo compresses the catalog that `FacingPages` adds to, unless it writes PDF 1.4.
  private static let firstCompressingVersion: Int32 = 11_706

  private let path: FilePath
  private let sink: FileSink
  private let hasFacingPages: Bool
  private var pageNumber: Int = 1
  private var bookmarks: [Bookmark] = []

  /// cairo fails on a text with a noncharacter in it.
  package init(at path: FilePath, page: Rect, title: String, author: String, hasFacingPages: Bool)
    throws
  {
    self.path = path
    self.hasFacingPages = hasFacingPages
    sink = try FileSink(creating: path)
    super.init(
      taking: cairo_pdf_surface_create_for_stream(Self.write, sink.context, page.width, page.height)
    )
    if hasFacingPages, cairo_version() >= Self.firstCompressingVersion {
      cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_4)
    }
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title)
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Salon")
    if !author.isEmpty {
      cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_AUTHOR, author)
    }
  }

  /// An unfinished surface still writes, so it must end while its sink is there to refuse that.
  deinit {
    sink.close()
    cairo_surface_finish(surface)
  }

  /// Embeds a JPEG as it is, without decoding it.
  package func place(jpeg: [UInt8], in frame: Rect) {
    let image = cairo_image_surface_create(
      CAIRO_FORMAT_RGB24, Int32(frame.width.rounded(.up)), Int32(frame.height.rounded(.up)))
    let copy = g_memdup2(jpeg, gsize(jpeg.count))
    cairo_surface_set_mime_data(
      image, "image/jpeg", copy?.assumingMemoryBound(to: UInt8.self), UInt(jpeg.count), g_free, copy
    )
    paint(taking: image, in: frame)
  }

  /// Points at a height on the current page. It goes inside the last bookmark of a lower level.
  package func addBookmark(_ title: String, level: Int, y: Double) {
    bookmarks.append(Bookmark(title: title, level: level, page: pageNumber, y: y))
  }

  package func endPage() throws {
    cairo_show_page(context)
    pageNumber += 1
    try check(cairo_status(context), writingTo: sink)
  }

  /// Writes the rest of the file.
  package func finish() throws {
    var ancestors: [(id: Int32, level: Int)] = []
    for bookmark in bookmarks {
      ancestors.removeAll { $0.level >= bookmark.level }
      let id = cairo_pdf_surface_add_outline(
        surface, ancestors.last?.id ?? CAIRO_PDF_OUTLINE_ROOT, bookmark.title,
        "page=\(bookmark.page) pos=[0 \(Int(bookmark.y))]", CAIRO_PDF_OUTLINE_FLAG_OPEN)
      ancestors.append((id, bookmark.level))
    }
    try check(cairo_status(context), writingTo: sink)
    cairo_surface_finish(surface)
    try check(cairo_surface_status(surface), writingTo: sink)
    sink.close()
    if hasFacingPages { try FacingPages.ask(in: path) }
  }
}

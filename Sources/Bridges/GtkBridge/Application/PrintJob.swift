import CGtkShim
import DragDrop
import Localization
import Posix

/// A printer and its settings, as the user chose them.
package final class PrintJob: Object {
  /// The print backend's own message.
  package struct Failure: Error, CustomStringConvertible {
    package let description: String
  }

  /// The pages to print, counted from 0. None means all.
  package let ranges: [ClosedRange<Int>]

  fileprivate init(_ job: UnsafeMutablePointer<GObject>, settings: OpaquePointer?) {
    var count: Int32 = 0
    let isAll = gtk_print_settings_get_print_pages(settings) != GTK_PRINT_PAGES_RANGES
    let start = isAll ? nil : gtk_print_settings_get_page_ranges(settings, &count)
    defer { g_free(start) }
    // An open end is -1.
    ranges = UnsafeBufferPointer(start: start, count: Int(count)).map { range in
      Int(range.start)...(range.end < 0 ? .max : Int(max(range.end, range.start)))
    }
    super.init(taking: g_object_ref(job))
  }

  /// Returns once the printer has taken the file.
  package func send(pdfAt path: FilePath) async throws {
    typealias Done = CheckedContinuation<Void, any Error>
    try await withCheckedThrowingContinuation { (done: Done) in
      path.withCString { path in
        salon_print_send(
          cast(), path,
          { box, failure in
            Box<Done>.value(box).resume(
              with: failure.map { .failure(Failure(description: String(cString: $0))) }
                ?? .success(()))
            releaseBox(box)
          }, Box.retain(done))
      }
    }
  }
}

extension Window {
  /// Shows the print dialog, at first with the paper of this name, such as `iso_a4`, or else the locale's.
  /// `chosen` gets the paper in points, and is not called if the dialog is dismissed.
  package func askToPrint(
    _ title: String, paper name: String?, isLandscape: Bool,
    chosen: @escaping @MainActor (PrintJob, _ paper: Rect) -> Void
  ) {
    let first = Object(taking: UnsafeMutableRawPointer(gtk_page_setup_new()))
    let size = gtk_paper_size_new(name)
    gtk_page_setup_set_paper_size(first.opaque, size)
    gtk_paper_size_free(size)
    gtk_page_setup_set_orientation(
      first.opaque, isLandscape ? GTK_PAGE_ORIENTATION_LANDSCAPE : GTK_PAGE_ORIENTATION_PORTRAIT)
    typealias Answer = (
      job: UnsafeMutablePointer<GObject>?, settings: OpaquePointer?, page: OpaquePointer?,
      failure: UnsafePointer<CChar>?
    )
    typealias Handler = @MainActor (Answer) -> Void
    let handler: Handler = { [weak self] answer in
      self?.report(answer.failure, heading: tr("The Print Dialog Did Not Open"))
      guard let job = answer.job else { return }
      let paper = Rect(
        x: 0, y: 0, width: gtk_page_setup_get_paper_width(answer.page, GTK_UNIT_POINTS),
        height: gtk_page_setup_get_paper_height(answer.page, GTK_UNIT_POINTS))
      chosen(PrintJob(job, settings: answer.settings), paper)
    }
    withExtendedLifetime(first) {
      salon_print_choose(
        cast(), title, first.opaque, Installation.isFlatpak.gboolean,
        { box, job, settings, page, failure in
          Box<Handler>.open(box, with: (job, settings, page, failure)) { $0($1) }
          releaseBox(box)
        }, Box.retain(handler))
    }
  }
}

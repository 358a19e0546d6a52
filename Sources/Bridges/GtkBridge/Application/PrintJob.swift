import CGtkShim
import DragDrop
import Posix

/// A printer and its settings, as the user chose them.
package final class PrintJob: Object {
  /// The print backend's own message.
  package struct Failure: Error, CustomStringConvertible {
    package let description: String
  }

  /// The pages to print, counted from 0. None means all.
  package var ranges: [ClosedRange<Int>] {
    var count: Int32 = 0
    let start = salon_print_job_get_ranges(cast(), &count)
    return UnsafeBufferPointer(start: start, count: Int(count)).map { range in
      Int(range.start)...(range.end < 0 ? .max : Int(max(range.end, range.start)))
    }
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
    let dialog = withExtendedLifetime(first) {
      Object.retaining(OpaquePointer(salon_print_dialog_new(cast(), title, first.opaque)))
    }
    // GTK owns a window until it is destroyed, so the handler needs no reference.
    let window: UnsafeMutablePointer<GtkWindow> = dialog.cast()
    dialog.on("response") { arguments in
      if arguments.int(0) == SALON_RESPONSE_OK, let job = salon_print_dialog_make_job(window) {
        let page = salon_print_dialog_get_page_setup(window)
        let paper = Rect(
          x: 0, y: 0, width: gtk_page_setup_get_paper_width(page, GTK_UNIT_POINTS),
          height: gtk_page_setup_get_paper_height(page, GTK_UNIT_POINTS))
        chosen(PrintJob(taking: job), paper)
      }
      gtk_window_destroy(window)
    }
    gtk_window_set_modal(window, 1)
    gtk_window_present(window)
  }
}

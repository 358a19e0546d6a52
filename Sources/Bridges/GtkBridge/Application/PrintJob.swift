import CGtkShim
import Posix

/// A printer and its settings, as the user chose them.
package final class PrintJob: Object {
  /// The print backend's own message.
  package struct Failure: Error, CustomStringConvertible {
    package let description: String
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
  /// Shows the print dialog. `chosen` is not called if the dialog is dismissed.
  package func askToPrint(
    _ title: String, chosen: @escaping @MainActor (PrintJob, _ isLetter: Bool) -> Void
  ) {
    let dialog = Object.retaining(OpaquePointer(salon_print_dialog_new(cast(), title)))
    // GTK owns a window until it is destroyed, so the handler needs no reference.
    let window: UnsafeMutablePointer<GtkWindow> = dialog.cast()
    dialog.on("response") { arguments in
      if arguments.int(0) == SALON_RESPONSE_OK, let job = salon_print_dialog_make_job(window) {
        chosen(PrintJob(taking: job), salon_print_dialog_has_letter_paper(window) != 0)
      }
      gtk_window_destroy(window)
    }
    gtk_window_set_modal(window, 1)
    gtk_window_present(window)
  }
}

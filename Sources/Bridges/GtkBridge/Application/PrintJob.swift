import CGtkShim
import Posix

/// A printer and its settings, as the user chose them.
package final class PrintJob: Object {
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
  /// `chosen` is not called if the dialog is dismissed.
  package func askToPrint(
    _ title: String, chosen: @escaping @MainActor (PrintJob, _ isLetter: Bool) -> Void
  ) {
    typealias Chosen = @MainActor (PrintJob, Bool) -> Void
    salon_print_ask(
      cast(), title,
      { box, job, isLetter in
        Box<Chosen>.open(box, with: job) { chosen, job in
          if let job { chosen(PrintJob(taking: job), isLetter != 0) }
        }
        releaseBox(box)
      }, Box<Chosen>.retain(chosen))
  }
}

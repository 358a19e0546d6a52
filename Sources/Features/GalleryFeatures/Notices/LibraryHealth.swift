import GalleryStore
import Localization

/// Sorts the library's failures into those that a toast can tell, and those after which the library
/// must be recovered or opened again.
@MainActor
package final class LibraryHealth {
  /// Damage and displacement, for the application to offer a way out. One fault may be posted many times.
  package let incidents: Inbox<any Error> = Inbox()

  private let notices: Inbox<Notice>
  private var hasToldOfDisplacement: Bool = false

  init(notices: Inbox<Notice>) {
    self.notices = notices
  }

  /// `outcome` is a whole sentence. `asker` is the inbox of the window that asked, if one did.
  func report(_ outcome: String, because error: any Error, to asker: Inbox<Notice>? = nil) {
    if error.isLibraryDamage || error.isLibraryDisplacement { incidents.post(error) }
    if !error.isLibraryDamage { (asker ?? notices).post(Notice(outcome, because: error)) }
  }

  /// Every read of a displaced library fails, so only the first such failure is an incident.
  func reportReadFailure(_ error: any Error) {
    guard error.isLibraryDisplacement else {
      return report(tr("The library cannot be read."), because: error)
    }
    if !hasToldOfDisplacement { incidents.post(error) }
    hasToldOfDisplacement = true
  }
}

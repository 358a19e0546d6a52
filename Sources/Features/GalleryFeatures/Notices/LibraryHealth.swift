import GalleryStore
import Localization
import Observation

/// Sorts the library's failures into those that a toast can tell, and those after which the library
/// must be recovered or opened again.
@MainActor @Observable
package final class LibraryHealth: ChangeSubscriber {
  /// Reports of damage, for which the application offers a recovery. One fault may be posted many
  /// times.
  package let damage: Inbox<any Error> = Inbox()
  /// Why nothing can be saved, while the library is moved, removed or replaced.
  package private(set) var displacement: (any Error)?

  private let notices: Inbox<Notice>

  init(notices: Inbox<Notice>) {
    self.notices = notices
  }

  /// Every read of a displaced library fails, so a change set shows that it has been put back.
  package func apply(_ changes: ChangeSet) {
    if displacement != nil { displacement = nil }
  }

  /// `outcome` is a whole sentence. `asker` is the inbox of the window that asked, if one did.
  func report(_ outcome: String, because error: any Error, to asker: Inbox<Notice>? = nil) {
    guard !error.isLibraryDamage else { return damage.post(error) }
    if error.isLibraryDisplacement { displacement = error }
    (asker ?? notices).post(Notice(outcome, because: error))
  }

  func reportReadFailure(_ error: any Error) {
    if error.isLibraryDisplacement {
      displacement = error
    } else {
      report(tr("The library cannot be read."), because: error)
    }
  }
}

import GLibBridge
import GalleryStore
import Importing
import Localization
import Messages
import Scheduling

/// What the window says before and after it recovers a damaged library.
package enum RecoveryOffer {
  /// What a recovery would do, for the user to agree to.
  package static func text(for location: LibraryLocation) async -> String {
    let gallery = LibraryRepair.galleryName
    do {
      let backup = try await BlockingQueue.files.run { _ in
        try Backups(location: location).latestSound()
      }
      guard let date = backup.flatMap({ Readable.date(seconds: $0.madeAt) }) else {
        return tr(
          "There is no backup, but Salon can gather all your pictures in the gallery “\(gallery)”. The damaged database is kept."
        )
      }
      return tr(
        "Salon can restore the backup of \(date), and gather the pictures that you added since in the gallery “\(gallery)”. The damaged database is kept."
      )
    } catch {
      return sentences(tr("The backups cannot be read."), explain(error))
    }
  }

  package static func notice(of outcome: LibraryRepair.Outcome) -> Notice {
    let text =
      outcome.gathered == 0
      ? tr("The library was recovered")
      : tr(
        "The library was recovered, with \(pictureCount(outcome.gathered)) in “\(LibraryRepair.galleryName)”"
      )
    return Notice(text, problems: outcome.failures.map(explain))
  }
}

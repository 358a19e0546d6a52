import GLibBridge
import GalleryModel
import GalleryStore
import Importing
import Localization
import Messages
import Scheduling
import Texts

extension LibrarySession {
  /// What recovering a damaged library would do, for the user to agree to.
  package func recoveryOffer() async -> String {
    do {
      let backup: Backups.Backup? = try await BlockingQueue.files.run { [location] _ in
        try Backups(location: location).latestSound()
      }
      guard let date = backup.flatMap({ Readable.date(seconds: $0.madeAt) }) else {
        return
          tr(
            "There is no backup, but Salon can gather all your pictures in the gallery “\(LibraryRepair.galleryName)”. The damaged database is kept."
          )
      }
      return
        tr(
          "Salon can restore the backup of \(date), and gather the pictures that you added since in the gallery “\(LibraryRepair.galleryName)”. The damaged database is kept."
        )
    } catch {
      return tr("The backups cannot be read: \(error).")
    }
  }

  /// Closes the library and recovers it. Returns what to tell the user once it is open again.
  package func recover() async throws -> Notice {
    await close()
    let outcome: LibraryRepair.Outcome = try await LibraryRepair(
      location: location, thumbnails: thumbnails
    ).recover()
    return Notice(
      outcome.gathered == 0
        ? tr("The library was recovered")
        : tr(
          "The library was recovered, with \(pictureCount(outcome.gathered)) in “\(LibraryRepair.galleryName)”"
        ),
      problems: outcome.failures.map(\.description))
  }

  /// Gets lost originals again from where they came from.
  package func refetch(_ ids: [PictureID]) async {
    var (problems, seen): ([String], Set<String>) = ([], [])
    do {
      for picture in try await details.load(ids) {
        guard let original = picture.original, seen.insert(original.sha256).inserted else {
          continue
        }
        guard
          try await BlockingQueue.files.run({ [location] _ in location.fault(of: original) }) != nil
        else { continue }
        do {
          let staged: StagedPicture = try await imports.importer.refetch(
            picture, from: library.run { try $0.origins(of: original) })
          write { library, _ in try library.mend(with: staged) }
        } catch {
          problems.append(
            tr("“\(picture.title.shortened(to: 40))” could not be fetched again: \(error)"))
        }
      }
    } catch {
      return report(tr("Nothing was fetched"), because: error)
    }
    // Also where the original was sound, since its thumbnail is then tried again.
    didChange.send()
    details.invalidate(ids)
    if let first = problems.first { notify(Notice(first, problems: problems)) }
  }
}

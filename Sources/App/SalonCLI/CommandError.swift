import DecoderProtocol
import Exchange
import GalleryModel
import GalleryStore
import Importing
import Localization
import Messages
import PixelGeometry
import Posix

/// Why a command, or a part of it, was not done: exit status 1.
enum CommandError: Error {
  case cannotOpen(FilePath, cause: any Error)
  case noLibrary(FilePath)
  case nothingAdded(cause: any Error)
  case nothingExported(cause: any Error)
  case noDownload(cause: any Error)
  case noBackup(cause: any Error)
  case noGallery(String, closest: String?)
  case noTrashedGallery(String)
  case galleryInTrash(String)
  case noPicture(PictureID)
  case pictureInTrash(PictureID)
  case pictureNotInTrash(PictureID)
  case pictureNotIn(gallery: String, PictureID)
  case severalGalleries
  case notACollection
  case importStopped
  case noSection(String, closest: String?)
  case severalSections(String)

  case noTag(String, closest: String?)
  case notLoaded(PictureID)
  case cropOutside(PictureID, size: PixelSize)
  case notSmart(String)
  case unanalysed(count: Int)
  /// A signal stopped the command. The payload is the signal's number.
  case interrupted(Int32)
}

extension CommandError: Explainable {
  var explanation: String {
    switch self {
    case .cannotOpen(let folder, let cause):
      sentences(tr("The library in \(folder) cannot be opened."), explainWithAdvice(cause))
    case .noLibrary(let folder): tr("There is no library in \(folder).")
    case .nothingAdded(let cause): sentences(tr("Nothing was added."), explainWithAdvice(cause))
    case .nothingExported(let cause):
      sentences(tr("Nothing was exported."), explainWithAdvice(cause))
    case .noBackup(let cause): sentences(tr("No backup was made."), explainWithAdvice(cause))
    case .noDownload(let cause):
      sentences(tr("The search model was not downloaded."), explain(cause))
    case .noGallery(let name, let closest):
      sentences(
        tr("There is no gallery named “\(name)”."),
        closest.map(suggestion) ?? tr("“salon list” shows them all."))
    case .noTrashedGallery(let name): tr("There is no gallery named “\(name)” in the trash.")
    case .galleryInTrash(let name):
      tr("The gallery “\(name)” is in the trash. “salon restore --gallery” brings it back.")
    case .noPicture(let id): tr("There is no picture \(id.rawValue).")
    case .pictureInTrash(let id): tr("Picture \(id.rawValue) is in the trash.")
    case .pictureNotInTrash(let id): tr("Picture \(id.rawValue) is not in the trash.")
    case .pictureNotIn(let gallery, let id): tr("Picture \(id.rawValue) is not in “\(gallery)”.")
    case .severalGalleries: tr("The pictures are in several galleries. --to says where they go.")
    case .noSection(let name, let closest):
      sentences(tr("The gallery has no section named “\(name)”."), closest.map(suggestion))
    case .severalSections(let name):
      tr("The gallery has several sections named “\(name)”. Write #2 for the gallery’s second.")

    case .noTag(let name, let closest):
      sentences(tr("There is no tag “\(name)”."), closest.map(suggestion))
    case .notLoaded(let id): tr("Picture \(id.rawValue) has not loaded.")
    case .cropOutside(let id, let size):
      tr(
        "The crop reaches beyond picture \(id.rawValue), which is \(size.width) × \(size.height) pixels as it is turned."
      )
    case .notSmart(let name): tr("“\(name)” is not a smart gallery.")
    case .unanalysed(let count): sentences(unanalysedRemark(count), tr("“salon index” does that."))
    case .notACollection: tr("It is no collection that Salon reads. “salon add” takes pictures.")
    case .importStopped:
      tr("The import was stopped in a window, or its gallery was moved to the trash.")
    case .interrupted: tr("It was interrupted.")
    }
  }
}

/// An error's explanation, with the command or the flag that helps, if one does.
func explainWithAdvice(_ error: any Error) -> String {
  let cause = (error as? ImportFailure)?.error ?? error
  let advice: String? =
    switch cause {
    case is UsageError: tr("See “salon --help”.")
    case LibraryCopyError.changed: tr("--force backs up all the same, and sets its database aside.")
    case ExportError.alreadyExists: tr("--force replaces it.")
    case _
    where cause as? ModelError == .notInstalled || (cause as? QueryError)?.reason == .noModel:
      tr("“salon index --download” fetches it, and --model names a folder that has it.")
    case _ where cause.isLibraryDamage: tr("“salon check --repair” recovers it.")
    default: nil
    }
  return sentences(explain(error), advice)
}

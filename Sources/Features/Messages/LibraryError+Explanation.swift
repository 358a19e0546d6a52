import GalleryModel
import GalleryStore
import Localization
import Posix
import SQLiteBridge
import Texts

extension LibraryError: Explainable {
  package var explanation: String {
    switch self {
    case .notALibrary: tr("Its database belongs to another program.")
    case .occupied(let path):
      tr("\(path) is not Salon’s, and would be written to. Choose a new or empty folder.")
    case .newerVersion(let version):
      tr("It was saved by a newer Salon (library format \(version)). Update Salon to open it.")
    case .damaged(let damage): damage.explanation
    case .readOnly(let cause): cause.explanation
    case .missing(let folder): tr("The library is no longer in \(folder). It was moved or removed.")
    case .replaced(let folder):
      tr("The library in \(folder) was replaced or written over while it was open.")
    case .inUse: tr("Another Salon has the library open. Close it first.")
    case .galleryGone: tr("The gallery has been deleted.")
    case .nameTaken(let name): tr("There is already a gallery named “\(name.shortened(to: 80))”.")
    case .emptyName: tr("A gallery needs a name.")
    case .emptySectionName: tr("A section needs a name.")
    case .emptyTag: tr("A tag needs a name.")
    case .ambiguousGallery(let name, let paths):
      tr("“\(name.shortened(to: 80))” fits several galleries: \(quotedList(paths)).")
    case .smartGallery(let name):
      tr("“\(name.shortened(to: 40))” is a smart gallery. It holds only what its query finds.")
    case .galleryInsideItself(let name): tr("“\(name.shortened(to: 40))” cannot go inside itself.")
    case .nestedTooDeep: tr("Galleries can be nested at most \(Limits.galleryDepth) levels deep.")
    case .beyondBoard: tr("It would be too large, too small or too far out on the board.")
    case .tooManyForBoard:
      tr(
        "A board shows up to \(grouped(Limits.picturesOnBoard)) pictures, and this gallery has more."
      )
    case .textTooLong(let limit): limit.explanation
    }
  }
}

extension LibraryError.Damage {
  fileprivate var explanation: String {
    switch self {
    case .missingDatabase: tr("The library’s database is damaged: it is missing or empty.")
    case .foreignHeader: tr("The library’s database is damaged: its header is not Salon’s.")
    case .noTables: tr("The library’s database is damaged: it has no tables.")
    case .sharedPlace: tr("The library’s database is damaged: two pictures share a place.")
    case .missingTexts: tr("The library’s database is damaged: a picture has no title.")
    case .wrongCount: tr("The library’s database is damaged: a gallery’s count is wrong.")
    case .wrongOriginal: tr("The library’s database is damaged: a picture names two originals.")
    case .strayGallery: tr("The library’s database is damaged: a gallery has lost its parent.")
    case .structure(let finding): tr("The library’s database is damaged (\(finding)).")
    case .brokenReference(let table):
      tr("The library’s database is damaged: a row of the table “\(table)” refers to nothing.")
    case .unknownValue(let column):
      tr("The library’s database is damaged: the column “\(column)” has an unknown value.")
    }
  }
}

extension LibraryError.ReadOnlyCause {
  fileprivate var explanation: String {
    switch self {
    case .notWritable(let path): tr("The library can only be read: \(path) is not writable.")
    case .database(let error): sentences(tr("The library can only be read."), explain(error))
    case .system(let error): sentences(tr("The library can only be read."), explain(error))
    case .notUpgraded: tr("The library has not been upgraded to this Salon’s format.")
    }
  }
}

extension TextLimit {
  var explanation: String {
    switch self {
    case .title: tr("The title is over the limit of \(grouped(bytes)) bytes.")
    case .note: tr("The note is over the limit of \(grouped(bytes)) bytes.")
    case .sectionName: tr("The section’s name is over the limit of \(grouped(bytes)) bytes.")
    case .tag: tr("The tag is over the limit of \(grouped(bytes)) bytes.")
    case .query: tr("The query is over the limit of \(grouped(bytes)) bytes.")
    case .galleryName: tr("The gallery’s name is over the limit of \(grouped(bytes)) bytes.")
    }
  }
}

extension DatabaseError: Explainable {
  package var explanation: String {
    if let systemCode { return SystemError(.write, path, code: systemCode).explanation }
    return switch kind {
    case .corrupt: LibraryError.damaged(.structure(message)).explanation
    case .busy:
      tr("Another program has kept the library locked for \(Database.busyTimeoutSeconds) seconds.")
    case .cannotOpen: tr("The log of \(path) cannot be created. The disk may be full or failing.")
    default: tr("The database \(path) reported an error (\(message)).")
    }
  }
}

extension FileFault: Explainable {
  package var explanation: String {
    switch self {
    case .missing: tr("Its original is missing from the library.")
    case .altered: tr("Its original is damaged, and no longer has its hash.")
    case .unreadable(let error): explain(error)
    }
  }
}

import Localization
import Posix

package enum LibraryError: Error, Equatable, CustomStringConvertible {
  case notALibrary
  case occupied(FilePath)
  case newerVersion(Int)
  case damaged(String)
  case readOnly(String)
  case inUse
  case galleryGone
  case nameTaken(String)
  case emptyName

  package var description: String {
    switch self {
    case .notALibrary: tr("its database belongs to another program")
    case .occupied(let path):
      tr("\(path) is not Salon’s, and would be written to; choose a new or empty folder")
    case .newerVersion(let version):
      tr("it was saved by a newer Salon (library format \(version)); update Salon to open it")
    case .damaged(let detail): tr("the library’s database is damaged (\(detail))")
    case .readOnly(let cause): tr("the library can only be read: \(cause)")
    case .inUse: tr("another Salon has the library open; close it first")
    case .galleryGone: tr("the gallery has been deleted")
    case .nameTaken(let name): tr("there is already a gallery named “\(name)”")
    case .emptyName: tr("a gallery needs a name")
    }
  }
}

extension Error {
  /// Whether the library's database must be recovered.
  package var isLibraryDamage: Bool {
    if case .damaged? = self as? LibraryError { true } else { false }
  }
}

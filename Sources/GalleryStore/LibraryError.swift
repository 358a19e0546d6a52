package enum LibraryError: Error, Equatable, CustomStringConvertible {
  case notALibrary
  case newerVersion(Int)
  case damaged(String)
  case readOnly(String)
  case inUse
  case galleryGone
  case nameTaken(String)
  case emptyName

  package var description: String {
    switch self {
    case .notALibrary: "its database belongs to another program"
    case .newerVersion(let version):
      "it was saved by a newer Salon (library format \(version)); update Salon to open it"
    case .damaged(let detail): "the library’s database is damaged (\(detail))"
    case .readOnly(let cause): "the library can only be read: \(cause)"
    case .inUse: "another Salon has the library open; close it first"
    case .galleryGone: "the gallery has been deleted"
    case .nameTaken(let name): "there is already a gallery named “\(name)”"
    case .emptyName: "a gallery needs a name"
    }
  }
}

extension Error {
  /// Whether the library's database must be recovered.
  package var isLibraryDamage: Bool {
    if case .damaged? = self as? LibraryError { true } else { false }
  }
}

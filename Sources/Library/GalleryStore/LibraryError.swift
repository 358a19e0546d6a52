import Glibc
import Posix
import SQLiteBridge

package enum LibraryError: Error, Equatable {
  package enum Damage: Equatable, Sendable {
    case missingDatabase, foreignHeader, noTables, sharedPlace, missingTexts, wrongCount,
      wrongOriginal, strayGallery
    /// The database's structure is broken. The payload is SQLite's own finding.
    case structure(String)
    case brokenReference(table: String)
    case unknownValue(column: String)
  }

  package enum ReadOnlyCause: Equatable, Sendable {
    case notWritable(FilePath)
    case database(DatabaseError)
    case system(SystemError)
    /// A reader has met an older format, which only a writer may upgrade.
    case notUpgraded
  }

  case notALibrary
  /// Somebody else's file has a name that a new library would write to.
  case occupied(FilePath)
  case newerVersion(Int)
  case damaged(Damage)
  case readOnly(ReadOnlyCause)
  /// The library has been moved or removed from this folder.
  case missing(FilePath)
  /// The library in this folder has been replaced since it was opened.
  case replaced(FilePath)
  case inUse
  case galleryGone
  case nameTaken(String)
  /// A name fits the galleries with these paths.
  case ambiguousGallery(String, paths: [String])
  /// The gallery of this name was to be given pictures or galleries.
  case smartGallery(String)
  case galleryInsideItself(String)
  case nestedTooDeep
  case emptyName
  case emptySectionName
  case emptyTag
  /// A placement has a number that is out of its range.
  case beyondBoard
  case tooManyForBoard
  case textTooLong(TextLimit)
}

extension Error {
  /// Whether the library's database must be recovered.
  package var isLibraryDamage: Bool {
    if case .damaged? = self as? LibraryError { return true }
    return (self as? DatabaseError)?.kind == .corrupt
  }

  /// Whether the library was moved, removed or replaced, and must be opened again.
  package var isLibraryDisplacement: Bool {
    switch self as? LibraryError {
    case .missing, .replaced: true
    default: false
    }
  }

  /// Whether more room on the disk might help. SQLite reports some full disks only as a failure to
  /// open or write a file.
  var mayBeFullDisk: Bool {
    switch self as? LibraryError {
    case .readOnly(.database(let cause)): return cause.mayBeFullDisk
    case .readOnly(.system(let cause)): return cause.isDiskFull
    default: break
    }
    guard let error = self as? DatabaseError else { return false }
    return [ENOSPC, EDQUOT].contains(error.systemCode) || error.kind == .cannotOpen
  }
}

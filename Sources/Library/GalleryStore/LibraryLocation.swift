import CGio
import GalleryModel
import Posix

/// Where a library keeps its files.
package struct LibraryLocation: Equatable, Sendable {
  /// What must be backed up.
  package let root: FilePath
  /// What can be deleted at any time.
  package let cache: FilePath

  /// Everything under one absolute directory.
  package init(directory: FilePath) {
    root = directory
    cache = directory.appending("cache")
  }

  /// The user's own library, in the XDG directories.
  package init() {
    root = FilePath(cString: g_get_user_data_dir()).appending("salon")
    cache = FilePath(cString: g_get_user_cache_dir()).appending("salon")
  }

  package var database: FilePath { root.appending("library.sqlite") }
  /// Files that are being imported. It is beside the originals so that a rename moves them in.
  package var staging: FilePath { root.appending("staging") }
  package var preferences: FilePath { root.appending("preferences.json") }
  package var thumbnails: FilePath { cache.appending("thumbnails") }
  package var handOuts: FilePath { cache.appending("hand-outs") }

  package var backups: FilePath { root.appending("backups") }

  /// Where damaged databases are set aside.
  var damaged: FilePath { root.appending("damaged") }
  var originals: FilePath { root.appending("originals") }
  /// Rewritten after every commit, to wake the other processes that have the library open.
  var changeStamp: FilePath { root.appending("changed") }

  /// All that Salon itself writes. The root is not among them, since it may hold other files too.
  package var ownPaths: [FilePath] {
    [originals, staging, backups, damaged, changeStamp, preferences, cache]
      + Database.files(of: database)
  }

  /// Such a file must never be opened as a source: closing it would end this process's locks on it.
  package static func isDatabase(named name: String) -> Bool { name.hasPrefix("library.sqlite") }

  package func path(of original: Original) -> FilePath {
    path(sha256: original.sha256, format: original.facts.format)
  }

  func path(sha256: String, format: PictureFormat) -> FilePath {
    originals.appending("\(sha256.prefix(2))/\(sha256).\(format.fileExtension)")
  }
}

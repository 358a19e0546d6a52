import GLibBridge
import GalleryModel
import Posix
import SQLiteBridge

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
    root = Machine.dataDirectory.appending("salon")
    cache = Machine.cacheDirectory.appending("salon")
  }

  package var database: FilePath { root.appending("library.sqlite") }
  /// Files that are being imported. It is beside the originals so that a rename moves them in.
  package var staging: FilePath { root.appending("staging") }
  package var preferences: FilePath { root.appending("preferences.json") }
  package var thumbnails: FilePath { cache.appending("thumbnails") }
  /// What has been found in the pictures' pixels.
  package var index: FilePath { cache.appending("index") }
  package var handOuts: FilePath { cache.appending("hand-outs") }

  package var backups: FilePath { root.appending("backups") }

  /// Where damaged databases are set aside.
  var damaged: FilePath { root.appending("damaged") }
  var originals: FilePath { root.appending("originals") }
  /// Rewritten after every commit, to wake the other processes that have the library open.
  var changeStamp: FilePath { root.appending("changed") }

  /// Every path that Salon itself writes. The root is not among them, since it may hold other files
  /// too.
  package var ownPaths: [FilePath] {
    [
      originals, staging, backups, damaged, changeStamp, preferences, cache, reserve,
      checkpointRecord,
    ]
      + Database.files(of: database)
  }

  var log: FilePath { Database.log(of: database) }
  /// The file that `SpaceReserve` gives up on a full disk.
  var reserve: FilePath { root.appending("library.sqlite-reserve") }
  /// The file in which `DatabaseIdentity` records each checkpoint.
  var checkpointRecord: FilePath { root.appending("library.sqlite-checkpoint") }

  /// The database and the files beside it must never be opened as a picture's source: closing one
  /// would end this process's POSIX locks on it.
  package static func isDatabase(named name: String) -> Bool { name.hasPrefix("library.sqlite") }

  package func path(of original: Original) -> FilePath {
    path(sha256: original.sha256, fileExtension: original.fileExtension)
  }

  package func path(sha256: String, fileExtension: String) -> FilePath {
    originals.appending("\(sha256.prefix(2))/\(sha256).\(fileExtension)")
  }

  // MARK: Blocking calls

  /// Makes a folder of the library or its cache, but never the library's own: if that has been moved
  /// away, a new one would split its files over two places.
  package func makeDirectory(_ path: FilePath) throws {
    guard path.isInside(root) else { return try FileSystem.makeDirectories(path) }
    guard FileSystem.exists(root) else { throw LibraryError.missing(root) }
    try FileSystem.makeDirectories(path, inside: root)
  }

  /// For a format that this version does not know, the extension is read off the stored file.
  func fileExtension(ofOriginal sha256: String, format: PictureFormat) throws -> String {
    guard !format.isKnown else { return format.fileExtension }
    let stem = path(sha256: sha256, fileExtension: "")
    let file = try FileSystem.entries(of: stem.parent).first { $0.name.hasPrefix(stem.name) }
    return file.map { String($0.name.dropFirst(stem.name.count)) } ?? format.fileExtension
  }

  func databaseVersions() throws -> [File.Version?] {
    try [database, log].map(FileSystem.version(of:))
  }

  /// Moves files, in their order, to a new folder in `damaged`, and returns it.
  @discardableResult
  func setAside(_ files: [FilePath]) throws -> FilePath {
    let folder = damaged.appending("\(Readable.today)-\(FileSystem.uniqueName())")
    try makeDirectory(folder)
    for file in files { try FileSystem.rename(file, to: folder.appending(file.name)) }
    for directory in [folder, damaged, root] { try FileSystem.sync(directory) }
    return folder
  }
}

import Localization
import Posix

/// The originals that one transaction moves in. They are on disk under their names before it commits,
/// so a crash can leave a spare file, but never a picture without one.
struct FileArrivals {
  private let location: LibraryLocation
  private var directories: Set<FilePath> = []
  private var new: [StagedPicture] = []

  init(location: LibraryLocation) {
    self.location = location
  }

  /// A file that is already there is replaced by its equal, which mends it if it was damaged.
  mutating func moveIn(_ staged: StagedPicture) throws {
    let path: FilePath = location.path(of: staged.original)
    // Its writing began when it was staged, so in a batch only the first of these waits long.
    let file = try File(reading: staged.file)
    try file.sync()
    try file.leaveCache()
    let isNew: Bool = !FileSystem.exists(path)
    try FileSystem.makeDirectories(path.parent)
    try FileSystem.rename(staged.file, to: path)
    if isNew { new.append(staged) }
    // Even if they were there: whoever made them may have been killed before syncing.
    directories.formUnion([path.parent, location.originals, location.root])
  }

  func sync() throws {
    for directory in directories { try FileSystem.sync(directory) }
  }

  /// Returns the files of a failed transaction to where they came from, unless a rival has added
  /// the same pictures since the lock was let go.
  func takeBack(in database: Database) {
    guard !new.isEmpty else { return }
    do {
      try database.write {
        for staged in new where try !database.knows(original: staged.original.sha256) {
          try FileSystem.rename(location.path(of: staged.original), to: staged.file)
        }
      }
    } catch {
      Console.warn(tr("spare files stay in the library: \(error)"))
    }
  }
}

extension Database {
  func knows(original sha256: String) throws -> Bool {
    try exists("FROM originals WHERE sha256 = ?", sha256)
  }
}

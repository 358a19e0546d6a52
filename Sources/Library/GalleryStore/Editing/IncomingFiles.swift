import Localization
import Posix

/// The originals that one transaction moves in. They are on disk under their names before it commits,
/// so a crash can leave an orphan file, but never a picture without a file.
struct IncomingFiles {
  private let location: LibraryLocation
  private var directories: Set<FilePath> = []
  private var new: [StagedPicture] = []

  init(location: LibraryLocation) {
    self.location = location
  }

  /// Returns whether the library lacked the file. One that is already there is replaced by its
  /// equal, which repairs it if it was damaged.
  mutating func moveIn(_ staged: StagedPicture) throws -> Bool {
    let path = location.path(of: staged.original)
    // Staging started the write to disk, so only the first sync of a batch waits long.
    let file = try File(reading: staged.file)
    try file.sync()
    try file.leaveCache()
    let isNew = !FileSystem.exists(path)
    try location.makeDirectory(path.parent)
    try FileSystem.rename(staged.file, to: path)
    // Renaming does nothing between two names of one file.
    if staged.isTwin { try FileSystem.remove(staged.file) }
    if isNew { new.append(staged) }
    // Directories that were there are synced too: their maker may have been killed before syncing.
    directories.formUnion([path.parent, location.originals, location.root])
    return isNew
  }

  func sync() throws {
    for directory in directories { try FileSystem.sync(directory) }
  }

  /// Returns the files of a failed transaction to the staging directory. It takes the write lock
  /// again, and leaves those that a concurrent process has added meanwhile.
  func takeBack(unlessIn originals: OriginalTable) {
    guard !new.isEmpty else { return }
    do {
      try originals.database.write {
        for staged in new where try !originals.contains(staged.original.sha256) {
          try FileSystem.rename(location.path(of: staged.original), to: staged.file)
        }
      }
    } catch {
      Console.warn(tr("Some files stay in the library without a picture."), because: error)
    }
  }
}

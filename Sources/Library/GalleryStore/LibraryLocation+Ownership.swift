import Posix
import SQLiteBridge

/// `--library` may name any folder, so Salon tells its own files from others by their names.
/// Every call blocks.
extension LibraryLocation {
  /// Whether there is a database, or anything that is left when one has been lost.
  package func holdsLibrary() throws -> Bool {
    try FileSystem.exists(database) || holdsRemains()
  }

  /// The files that lie where originals do, whether the database knows them or not.
  func originalFiles(where isWanted: (FilePath) throws -> Bool = { _ in true }) throws -> [FilePath]
  {
    try Self.hashFolders(in: originals).flatMap { try FileSystem.entries(of: $0).filter(isWanted) }
  }

  /// The folders that are named by the first two digits of a hash.
  static func hashFolders(in parent: FilePath) throws -> [FilePath] {
    try FileSystem.entries(of: parent).filter {
      try $0.name.count == 2 && $0.name.allSatisfy(\.isHexDigit) && FileSystem.isDirectory($0)
    }
  }

  static func isNamedByHash(_ file: FilePath) -> Bool {
    file.name.prefix(while: \.isHexDigit).count == 64
  }

  /// Somebody else's file or folder, under a name that a new library would write to.
  func obstacle() throws -> FilePath? {
    let folders = [originals, backups, damaged, staging]
    for folder in folders where FileSystem.exists(folder) {
      guard try FileSystem.isDirectory(FileSystem.realPath(of: folder)) else { return folder }
    }
    guard try !holdsRemains() else { return nil }
    if try (FileSystem.version(of: changeStamp)?.size ?? 0) > 0 { return changeStamp }
    let own: [FilePath] =
      folders + Database.files(of: database) + [
        reserve, checkpointRecord, changeStamp, preferences, root.appending("cache"),
      ]
    if FileSystem.exists(preferences), try !FileSystem.entries(of: root).allSatisfy(own.contains) {
      return preferences
    }
    return try folders.first { try !FileSystem.entries(of: $0).allSatisfy(\.hasUniqueName) }
  }

  /// Whether there are backups or originals, which show that a library has been here.
  func holdsRemains() throws -> Bool {
    try !Backups(location: self).all().isEmpty
      || originalFiles().contains(where: Self.isNamedByHash)
  }
}

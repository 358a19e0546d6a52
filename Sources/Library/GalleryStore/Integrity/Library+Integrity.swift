import GalleryModel
import Hashing
import Localization
import Posix

/// What is wrong with a stored original.
package enum FileFault: Equatable, Sendable, CustomStringConvertible {
  case missing
  case altered
  case unreadable(String)

  package var description: String {
    switch self {
    case .missing: tr("its original is missing from the library")
    case .altered: tr("its original is damaged, and no longer has its hash")
    case .unreadable(let reason): reason
    }
  }
}

extension LibraryLocation {
  /// Blocks while it reads the whole file.
  package func fault(of original: Original) -> FileFault? {
    guard FileSystem.exists(path(of: original)) else { return .missing }
    do {
      return try SHA256.hash(fileAt: path(of: original)) == original.sha256 ? nil : .altered
    } catch {
      return .unreadable("\(error)")
    }
  }
}

extension Library {
  /// Throws `LibraryError.damaged` unless every page, index and reference is sound.
  package func verifyDatabase() throws {
    try database.verifyLibrary()
  }

  /// Every picture that has an original and can be seen, in a gallery or in the trash.
  package func storedPictures() throws -> [Picture] {
    try database.rows(
      Self.pictureQuery + " WHERE state = 'ready' AND trashed_at IS NOT 0 ORDER BY id",
      read: Self.picture)
  }

  /// Where an original may be had again: the file that it was copied from, and its pictures' sources.
  package func origins(of original: Original) throws -> [String] {
    try database.rows(
      """
      SELECT origin FROM originals WHERE sha256 = ?1 AND origin IS NOT NULL
      UNION SELECT source FROM pictures JOIN texts USING (id) WHERE sha256 = ?1 AND source IS NOT NULL
      """, original.sha256
    ) { $0.text(0) ?? "" }
  }

  /// Puts a fresh copy in the place of an original that is missing or damaged.
  package func mend(with staged: StagedPicture) throws -> Effect {
    try write {
      let ids: [PictureID] = try database.rows(
        "SELECT id FROM pictures WHERE sha256 = ?", staged.original.sha256
      ) { $0.pictureID(0) }
      if ids.isEmpty { FileSystem.removeOrWarn(staged.file) } else { try keep(staged) }
      return Effect(pictures: ids)
    }
  }

  /// The files among the originals that the database does not know, the oldest first. They are never
  /// deleted: after a recovery, they are the pictures that were added since the backup.
  package func spareFiles() throws -> [FilePath] {
    func isSpare(_ file: FilePath) throws -> Bool {
      let sha256 = String(file.name.prefix { $0 != "." })
      return try !database.knows(original: sha256)
        && !database.exists("FROM discarded WHERE sha256 = ?", sha256)
        && FileSystem.isRegularFile(file)
    }
    var files: [FilePath] = try location.originalFiles().filter(isSpare)
    // Asked again under the lock, since a rival's files are spare until it commits.
    if !files.isEmpty, readOnlyCause == nil { files = try write { try files.filter(isSpare) } }
    return try files.map { (try FileSystem.version(of: $0)?.modified ?? .zero, $0) }.sorted {
      $0.0 < $1.0
    }.map(\.1)
  }
}

extension Database {
  /// Throws `LibraryError.damaged` unless SQLite's structure is sound, and Salon's own rules hold.
  func verifyLibrary() throws {
    try read {
      try verify()
      guard try first("PRAGMA user_version", read: { $0.int(0) }) ?? 0 > 0 else {
        throw LibraryError.damaged(tr("it has no tables"))
      }
      let rules: KeyValuePairs<String, String> = [
        tr("two pictures share a place"):
          "FROM pictures GROUP BY gallery, position HAVING count(*) > 1",
        tr("a picture has no title"): "FROM pictures WHERE id NOT IN (SELECT id FROM texts)",
        tr("a gallery’s count is wrong"):
          "FROM galleries WHERE count != (SELECT count(*) FROM pictures WHERE gallery = galleries.id AND trashed_at IS NULL)",
      ]
      for (fault, query) in rules where try exists(query) {
        throw LibraryError.damaged(fault)
      }
    }
  }
}

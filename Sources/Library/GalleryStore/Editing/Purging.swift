import GalleryModel
import Posix
import SQLiteBridge

/// What "Delete Forever" or "Empty Trash" purges. Only what is in the trash can be purged.
package enum Purge: Sendable {
  case pictures([PictureID])
  case gallery(GalleryID)
  case everything
}

/// The writes that delete rows and files for good. None of them can be undone.
package struct Purging {
  private static let isHidden: String = "lifecycle IN ('undone', 'cancelled')"

  let library: Transaction

  private var database: Database { library.database }

  /// Deletes rows. Their files go with `removeFiles`, in a later transaction.
  package func purge(_ purge: Purge) throws {
    switch purge {
    case .pictures(let ids):
      for id in ids {
        try database.run("DELETE FROM pictures WHERE id = ? AND lifecycle != 'live'", id)
      }
    case .gallery(let id):
      guard let lifecycle = try library.galleries.lifecycle(of: id), lifecycle != .live else {
        return
      }
      for member in try [id] + library.galleries.trashed(with: id) {
        // Pictures that were trashed from it earlier are listed by themselves, and stay.
        try database.run("DELETE FROM pictures WHERE gallery = ? AND lifecycle = 'live'", member)
        try library.galleries.setLifecycle(.purged, of: member, now: library.now)
      }
    case .everything:
      try database.execute(
        script: """
          DELETE FROM pictures WHERE lifecycle != 'live'
            OR gallery IN (SELECT id FROM galleries WHERE lifecycle != 'live');
          DELETE FROM galleries WHERE lifecycle != 'live'
          """)
    }
    // A hidden copy must not keep the file of a picture that can no longer be seen anywhere.
    try database.run(
      """
      DELETE FROM pictures WHERE \(Self.isHidden) AND sha256 IS NOT NULL AND NOT EXISTS
        (SELECT 1 FROM pictures other
         WHERE other.sha256 = pictures.sha256 AND other.lifecycle IN ('live', 'trashed'))
      """)
    try library.purgedOriginals.takeUnusedOriginals()
    try library.tags.deleteAllUnused()
  }

  /// Deletes undone copies and cancelled imports. No undo step may still name them.
  package func deleteHiddenPictures() throws {
    try database.run("DELETE FROM pictures WHERE \(Self.isHidden)")
  }

  /// Removes the files of purged originals, and the spooled files of deleted imports. Imports move
  /// their files in under the same write lock, so it never takes one that is being added again.
  package func removeFiles(of purged: [PurgedOriginal]) throws {
    let location = library.location
    let unused = try purged.filter { try !library.originals.contains($0.sha256) }
    let files = try unused.map {
      let fileExtension =
        try $0.fileExtension ?? location.fileExtension(ofOriginal: $0.sha256, format: $0.format)
      return location.path(sha256: $0.sha256, fileExtension: fileExtension)
    }
    for file in files { try FileSystem.remove(file) }
    // Unsynced, a power cut could bring the files back as orphans after they are off the list.
    for directory in Set(files.map(\.parent)) where FileSystem.exists(directory) {
      try FileSystem.sync(directory)
    }
    try library.purgedOriginals.delete(purged)

    let spooled = try library.imports.abandonedSpooledFiles()
    for name in spooled.map({ FilePath($0) }) where name.hasUniqueName {
      try FileSystem.remove(location.staging.appending(name.name))
    }
    try library.imports.forgetAbandonedSpooledFiles()
  }
}

import GalleryModel
import Posix

/// What "Delete Forever" or "Empty Trash" destroys. Only what is in the trash can be.
package enum Purge: Sendable {
  case pictures([PictureID])
  case gallery(GalleryID)
  case everything
}

/// A row's `trashed_at` is 0 if an undo took it back. It is then out of sight, even in the trash.
extension Library {
  static let retracted: Int64 = 0
  /// A gallery that was deleted for ever. Only a picture that was trashed from it earlier revives it.
  static let destroyed: Int64 = -1

  static let isUnused: String =
    "NOT EXISTS (SELECT 1 FROM pictures WHERE sha256 = originals.sha256)"
  private static let inTrash: String = "trashed_at > 0 AND state != 'loading'"

  /// The pictures that were put in the trash one by one, the latest first.
  package func trashedTiles() throws -> [Tile] {
    try database.rows(
      "SELECT \(Self.tileColumns) FROM pictures WHERE \(Self.inTrash) ORDER BY trashed_at DESC, position",
      read: Self.tile)
  }

  package func isTrashed(_ id: PictureID) throws -> Bool {
    try database.first("SELECT trashed_at IS NOT NULL FROM pictures WHERE id = ?", id) {
      $0.int(0) != 0
    } ?? false
  }

  package func trashedGalleries() throws -> [Gallery] {
    try database.rows(
      "\(Self.galleryQuery) WHERE trashed_at > 0 ORDER BY trashed_at DESC", read: Self.gallery)
  }

  /// Destroys rows. Their files go with `removeDiscardedOriginals`, once this has been committed.
  package func purge(_ purge: Purge) throws -> Effect {
    try write {
      var ids: [PictureID] = []
      func delete(where condition: String, _ arguments: any SQLValue...) throws {
        ids += try database.query("DELETE FROM pictures WHERE \(condition) RETURNING id", arguments)
        { $0.pictureID(0) }
      }
      let deleted = "SELECT id FROM galleries WHERE trashed_at IS NOT NULL"
      switch purge {
      case .pictures(let chosen):
        for id in chosen { try delete(where: "id = ? AND trashed_at IS NOT NULL", id) }
      case .gallery(let id):
        // Pictures that were trashed from it earlier are listed by themselves, and stay.
        try delete(where: "gallery IN (\(deleted) AND id = ?) AND trashed_at IS NULL", id)
        try database.run(
          "UPDATE galleries SET trashed_at = ? WHERE id = ? AND trashed_at IS NOT NULL",
          Self.destroyed, id)
      case .everything:
        try delete(where: "trashed_at IS NOT NULL OR gallery IN (\(deleted))")
        try database.run("DELETE FROM galleries WHERE trashed_at IS NOT NULL")
      }
      // A copy that only a redo could bring back must not keep the file.
      try delete(
        where: """
          trashed_at = 0 AND sha256 IS NOT NULL AND NOT EXISTS
            (SELECT 1 FROM pictures other WHERE other.sha256 = pictures.sha256 AND other.trashed_at IS NOT 0)
          """)
      try database.execute(
        script: """
          INSERT OR IGNORE INTO discarded SELECT sha256, format FROM originals WHERE \(Self.isUnused);
          DELETE FROM originals WHERE sha256 IN (SELECT sha256 FROM discarded) AND \(Self.isUnused)
          """)
      return Effect(pictures: ids)
    }
  }

  /// Gives back the space of what has been deleted for ever, and returns the hashes. It holds the
  /// write lock, under which imports move their files in, so it never takes one that is being added.
  @discardableResult
  package func removeDiscardedOriginals() throws -> [String] {
    guard try database.exists("FROM discarded") else { return [] }
    return try write {
      let unused: [(sha256: String, format: PictureFormat?)] = try database.rows(
        "SELECT sha256, format FROM discarded WHERE sha256 NOT IN (SELECT sha256 FROM originals)"
      ) { ($0.text(0) ?? "", $0.text(1).flatMap(PictureFormat.init)) }
      let paths: [FilePath] = unused.compactMap { sha256, format in
        format.map { location.path(sha256: sha256, format: $0) }
      }
      for path in paths { try FileSystem.remove(path) }
      // Or a power cut could bring the files back as strangers.
      for directory in Set(paths.map(\.parent)) where FileSystem.exists(directory) {
        try FileSystem.sync(directory)
      }
      try database.run("DELETE FROM discarded")
      return unused.map(\.sha256)
    }
  }

  /// A copy that has become the last of its kind goes to the trash, where it can be seen.
  func retract(_ ids: [PictureID]) throws -> Effect {
    let spare: Set<PictureID> = Set(
      try ids.filter { id in
        try database.first(
          """
          SELECT 1 FROM pictures own JOIN pictures other USING (sha256)
          WHERE own.id = ? AND other.added_at != own.added_at AND other.trashed_at IS NOT 0 LIMIT 1
          """, id, read: { _ in true }) ?? false
      })
    return Effect([
      try setTrashed(ids.filter(spare.contains), at: Self.retracted),
      try setTrashed(ids.filter { !spare.contains($0) }, at: Self.now),
    ])
  }

  /// `time` is nil to restore, and `retracted` to take back.
  func setTrashed(_ ids: [PictureID], at time: Int64?) throws -> Effect {
    var (changed, wereRetracted, galleries): ([PictureID], [PictureID], Set<GalleryID>) = (
      [], [], []
    )
    for id in ids {
      let old: (wasRetracted: Bool, gallery: GalleryID)? = try database.first(
        "SELECT trashed_at IS 0, gallery FROM pictures WHERE id = ?1 AND (trashed_at IS NULL) != (?2 IS NULL)",
        id, time
      ) { ($0.int(0) != 0, $0.galleryID(1)) }
      guard let old else { continue }
      try database.run("UPDATE pictures SET trashed_at = ? WHERE id = ?", time, id)
      if old.wasRetracted { wereRetracted.append(id) } else { changed.append(id) }
      galleries.insert(old.gallery)
    }
    var steps: [Effect] = []
    // A picture cannot come back to a gallery that is not there.
    if time == nil { steps += try galleries.map { try restoreGallery($0, evenIfDestroyed: true) } }
    if !changed.isEmpty {
      steps.append(
        Effect(inverse: time == nil ? .trash(changed) : .restore(changed), pictures: changed))
    }
    if !wereRetracted.isEmpty {
      steps.append(Effect(inverse: .retract(wereRetracted), pictures: wereRetracted))
    }
    return Effect(steps)
  }
}

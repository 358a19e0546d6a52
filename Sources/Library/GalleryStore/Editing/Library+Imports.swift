import GalleryModel
import Posix

/// A file in the staging directory that has been decoded whole.
package struct StagedPicture: Sendable {
  package let file: FilePath
  package let original: Original
  package let title: String
  package let source: String?
  package let page: String?
  package let allowsDuplicate: Bool
  /// The URI of the file that it was copied from, if that may last.
  package var origin: String?

  package init(
    file: FilePath, original: Original, title: String, source: String?, page: String?,
    allowsDuplicate: Bool
  ) {
    self.file = file
    self.original = original
    self.title = title
    self.source = source
    self.page = page
    self.allowsDuplicate = allowsDuplicate
  }
}

/// How the loading of a picture ended.
package enum LoadOutcome: Sendable {
  case loaded(StagedPicture)
  /// The picture keeps its place, with the reason.
  case failed(String)
  /// The picture gives up its place.
  case refused
}

/// A picture that was not added, because its gallery already has the same bytes.
package struct Duplicate: Equatable, Sendable {
  package let kept: PictureID
  package let dropped: PictureID
}

extension Library {
  /// The plans of the pictures that are loading and not in the trash: all, or those among `ids`.
  package func plans(among ids: [PictureID]? = nil) throws -> [(id: PictureID, plan: String)] {
    let query =
      "SELECT id, plan FROM pictures JOIN texts USING (id) WHERE state = 'loading' AND trashed_at IS NULL"
    let read: (Row) -> (id: PictureID, plan: String) = { ($0.pictureID(0), $0.text(1) ?? "") }
    guard let ids else { return try database.rows(query + " ORDER BY id", read: read) }
    guard ids.count <= Self.mostSingleChanges else {
      let all: [(id: PictureID, plan: String)] = try plans()
      let wanted: Set<PictureID> = all.isEmpty ? [] : Set(ids)
      return all.filter { wanted.contains($0.id) }
    }
    return try self.read {
      try ids.compactMap { try database.first(query + " AND id = ?", $0, read: read) }
    }
  }

  /// Ends the loading of several pictures in one commit.
  package func settle(_ outcomes: [(id: PictureID, outcome: LoadOutcome)]) throws
    -> [PictureID: Duplicate]
  {
    try write {
      var duplicates: [PictureID: Duplicate] = [:]

      for (id, outcome) in outcomes {
        switch outcome {
        case .loaded(let staged):
          try keep(staged)
          duplicates[id] = try makeReady(id, with: staged)
        case .failed(let reason):
          if try database.run(
            "UPDATE pictures SET state = 'failed', aspect_ratio = 1 WHERE id = ? AND state = 'loading'",
            id) > 0
          {
            try database.run("UPDATE texts SET error = ? WHERE id = ?", reason, id)
          }
        case .refused:
          try withdraw(id)
        }
      }

      return duplicates
    }
  }

  /// Adds loaded pictures at a gallery's end. For each, returns its ID or that of its duplicate.
  package func append(_ pictures: [StagedPicture], to gallery: GalleryID) throws
    -> [(id: PictureID, isDuplicate: Bool)]
  {
    try write {
      let places: [Arrival] = pictures.map {
        Arrival(title: $0.title, source: nil, page: nil, plan: "")
      }
      let ids: [PictureID] = try apply(.add(places, to: gallery, before: nil)).pictures
      let duplicates: [PictureID: Duplicate] = try settle(
        zip(ids, pictures).map { ($0, .loaded($1)) })
      for id in duplicates.keys { try database.run("DELETE FROM pictures WHERE id = ?", id) }
      return ids.map { (duplicates[$0]?.kept ?? $0, duplicates[$0] != nil) }
    }
  }

  /// Takes away the places of pictures that are still loading.
  package func withdraw(_ ids: [PictureID]) throws -> Effect {
    try write {
      for id in ids { try withdraw(id) }
      return Effect(pictures: ids)
    }
  }

  /// Makes failed pictures load again. One in the trash would vanish, as a cancelled import does.
  package func retry(_ ids: [PictureID]) throws -> Effect {
    try write {
      Effect(
        pictures: try ids.filter {
          try database.run(
            "UPDATE pictures SET state = 'loading', added_at = ? WHERE id = ? AND state = 'failed' AND trashed_at IS NULL",
            Self.now, $0) > 0
            && database.run("UPDATE texts SET error = NULL WHERE id = ?", $0) > 0
        })
    }
  }

  /// Clears away what cancelled imports and undone copies left. No undo step may still name them.
  package func removeAbandonedImports() throws {
    let abandoned =
      "FROM pictures WHERE trashed_at IS NOT NULL AND (state = 'loading' OR trashed_at = 0)"
    if try database.exists(abandoned) {
      try write { _ = try database.run("DELETE \(abandoned)") }
    }
  }

  /// Removes what crashes left in the staging directory.
  package func removeStaleStaging() throws {
    guard try !FileSystem.entries(of: location.staging).isEmpty else { return }
    // An import that is unfinished, or can be retried, may have the only copy of its picture there.
    try FileSystem.removeEntries(of: location.staging, olderThan: .seconds(24 * 3600)) { file in
      try database.exists(
        "FROM pictures JOIN texts USING (id) WHERE state != 'ready' AND instr(plan, ?)", file.name)
    }
  }

  func keep(_ staged: StagedPicture) throws {
    try arrivals.moveIn(staged)
    let facts: PictureFacts = staged.original.facts
    try database.run(
      """
      INSERT INTO originals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET origin = coalesce(excluded.origin, origin)
      """, staged.original.sha256,
      staged.original.byteCount, facts.format.rawValue, facts.width, facts.height, facts.frameCount,
      facts.hasAlpha ? 1 : 0, Int(facts.averageColor), facts.takenAt, staged.origin)
  }

  private func makeReady(_ id: PictureID, with staged: StagedPicture) throws -> Duplicate? {
    var duplicate: Duplicate?
    if !staged.allowsDuplicate, let twin = try twin(of: id, sha256: staged.original.sha256) {
      // Of equal pictures in one drop the first stays, whichever finished loading first.
      duplicate =
        twin.isLaterInDrop
        ? Duplicate(kept: id, dropped: twin.id) : Duplicate(kept: twin.id, dropped: id)
      if twin.isLaterInDrop {
        try database.run(
          "UPDATE pictures SET state = 'loading', sha256 = NULL WHERE id = ?", twin.id)
      }
      try withdraw(twin.isLaterInDrop ? twin.id : id)
      guard twin.isLaterInDrop else { return duplicate }
    }
    let typed: (title: String, note: String)? = try database.first(
      "SELECT title, note FROM texts WHERE id = ? AND is_described", id
    ) { ($0.text(0) ?? "", $0.text(1) ?? "") }
    let (title, note): (String, String) = typed ?? (staged.title, "")
    let changed: Int = try database.run(
      """
      UPDATE pictures SET state = 'ready', sha256 = ?, aspect_ratio = ?, average_color = ?
      WHERE id = ? AND state = 'loading'
      """, staged.original.sha256, Double(staged.original.facts.aspectRatio),
      Int(staged.original.facts.averageColor), id)
    guard changed > 0 else { return duplicate }
    try database.run(
      "UPDATE texts SET title = ?, source = ?, page = ?, search_text = ?, plan = NULL WHERE id = ?",
      title, staged.source, staged.page,
      Self.searchText(title: title, note: note, source: staged.source, page: staged.page), id)
    return duplicate
  }

  private func twin(of id: PictureID, sha256: String) throws -> (
    id: PictureID, isLaterInDrop: Bool
  )? {
    try database.first(
      """
      SELECT twin.id, twin.added_at = own.added_at AND twin.id > own.id
        AND NOT (SELECT is_described FROM texts WHERE id = twin.id)
      FROM pictures own JOIN pictures twin INDEXED BY pictures_by_original USING (gallery)
      WHERE own.id = ? AND own.state = 'loading' AND own.trashed_at IS NULL
        AND NOT (SELECT is_described FROM texts WHERE id = own.id)
        AND twin.sha256 = ? AND twin.trashed_at IS NULL
      LIMIT 1
      """, id, sha256
    ) { ($0.pictureID(0), $0.int(1) != 0) }
  }

  /// The row stays, out of sight, because an edit that is on its way may name it as its anchor.
  private func withdraw(_ id: PictureID) throws {
    try database.run(
      "UPDATE pictures SET trashed_at = ? WHERE id = ? AND state = 'loading'", Self.now, id)
  }
}

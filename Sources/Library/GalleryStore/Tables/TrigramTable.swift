import GalleryModel
import SQLiteBridge

/// The tables `trigrams` and `unindexed_texts`, which tell the few pictures whose texts may hold some words.
///
/// FTS5 writes a segment for each statement that changes it. So triggers only list the changed texts, which
/// count as holding any word until there are enough to be indexed together.
struct TrigramTable {
  private static let mostUnindexed: Int = 256

  let database: Database

  /// The pictures, in any lifecycle, whose texts may hold all the folded words. Nil if there are more than `limit`,
  /// or if no word has three characters.
  func candidates(for words: [String], limit: Int) throws -> [PictureID]? {
    let trigrams = Set(words.flatMap(Self.quotedTrigrams))
    guard !trigrams.isEmpty else { return nil }
    let query = """
      SELECT id FROM unindexed_texts UNION ALL SELECT rowid FROM trigrams WHERE trigrams MATCH ? LIMIT ?
      """
    let ids = try database.rows(query, trigrams.joined(separator: " "), limit + 1) {
      $0.pictureID("id")
    }
    return ids.count > limit ? nil : ids
  }

  /// Indexes the changed texts if they are many, or if one was deleted and so must leave the list.
  func catchUpIfDue() throws {
    let isDue = """
      WHERE (SELECT count(*) FROM unindexed_texts) > ?
        OR EXISTS (SELECT 1 FROM unindexed_texts WHERE id NOT IN (SELECT id FROM texts))
      """
    guard try database.exists(isDue, Self.mostUnindexed) else { return }
    try database.execute(
      script: """
        INSERT INTO trigrams (trigrams, rowid, text)
        SELECT 'delete', id, indexed_text FROM unindexed_texts WHERE indexed_text IS NOT NULL;
        INSERT INTO trigrams (rowid, text)
        SELECT id, search_text FROM unindexed_texts CROSS JOIN texts USING (id) WHERE NOT \(Self.hasZeroByte);
        DELETE FROM unindexed_texts
        WHERE NOT EXISTS (SELECT 1 FROM texts WHERE id = unindexed_texts.id AND \(Self.hasZeroByte));
        UPDATE unindexed_texts SET indexed_text = NULL;
        """)
  }

  /// FTS5 would end such a text early, so it stays unindexed.
  private static let hasZeroByte: String = "instr(CAST(search_text AS BLOB), x'00')"

  /// A long word is told well enough by its start.
  private static func quotedTrigrams(of word: String) -> [String] {
    let scalars = Array(word.unicodeScalars.prefix { $0 != "\0" }.prefix(32))
    return scalars.indices.dropLast(2).map { start in
      let escaped = scalars[start..<start + 3].map { $0 == "\"" ? "\"\"" : String($0) }
      return "\"" + escaped.joined() + "\""
    }
  }
}

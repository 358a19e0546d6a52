import SQLiteBridge

/// Checks a database. Each method throws an error for which `isLibraryDamage` holds.
package struct IntegrityCheck {
  let database: Database

  /// Reads every page, index and reference, and checks Salon's own rules. It takes any released
  /// format, since backups stay in the one that they were made in.
  package func verify() throws {
    let finding = try database.first("PRAGMA integrity_check(1)") { $0.text("integrity_check") }
    if let finding, finding != "ok" {
      throw LibraryError.damaged(.structure(String(finding.split(separator: "\n").last ?? "")))
    }
    try verifyReferences()
    let version = try database.first("PRAGMA user_version") { $0.int("user_version") } ?? 0
    guard version > 0 else { throw LibraryError.damaged(.noTables) }
    let isLive = version == 1 ? "trashed_at IS NULL" : "lifecycle = 'live'"
    let rules: KeyValuePairs<LibraryError.Damage, String> = [
      .sharedPlace: "FROM pictures GROUP BY gallery, position HAVING count(*) > 1",
      .missingTexts: "FROM pictures WHERE id NOT IN (SELECT id FROM texts)",
      .wrongCount: """
      FROM galleries
      WHERE count != (SELECT count(*) FROM pictures WHERE gallery = galleries.id AND \(isLive))
      """,
    ]
    let laterRules: KeyValuePairs<LibraryError.Damage, String> = [
      .sharedPlace: "FROM sections JOIN pictures USING (gallery, position)",
      .wrongOriginal: """
      FROM pictures LEFT JOIN originals USING (sha256) WHERE original IS NOT originals.id
      """,
      .strayGallery: """
      FROM galleries WHERE lifecycle = 'live' AND id NOT IN (
        WITH RECURSIVE reached (id) AS (
          SELECT id FROM galleries WHERE parent IS NULL AND lifecycle = 'live' UNION
          SELECT galleries.id FROM reached JOIN galleries ON parent = reached.id
          WHERE lifecycle = 'live')
        SELECT id FROM reached)
      """,
    ]
    let applicable = Array(rules) + (version >= 4 ? Array(laterRules) : [])
    for (damage, offenders) in applicable where try database.exists(offenders) {
      throw LibraryError.damaged(damage)
    }
  }

  func verifyReferences() throws {
    if let table = try database.first("PRAGMA foreign_key_check", read: { $0.text("table") }) {
      throw LibraryError.damaged(.brokenReference(table: table))
    }
  }
}

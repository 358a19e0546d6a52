import FoundationEssentials
import GalleryModel
import SQLiteBridge

/// The tables `metadata` and `larger_copies`: what is known of some originals only. They are apart
/// from `originals`, whose rows stay short for marking thousands.
package struct MetadataTable {
  private static let idOfHash: String = "(SELECT id FROM originals WHERE sha256 = ?1)"

  let database: Database

  package subscript(original: Original) -> Metadata {
    get throws {
      let query = "SELECT json FROM metadata WHERE original = \(Self.idOfHash)"
      return try database.first(query, original.sha256, read: Self.metadata) ?? Metadata()
    }
  }

  /// The live pictures whose files have a title, a description or marks, among `ids` or for nil in
  /// the whole library.
  func labelled(among ids: [PictureID]?) throws -> [(id: PictureID, metadata: Metadata)] {
    let query = """
      SELECT pictures.id AS id, json FROM pictures JOIN metadata USING (original)
      WHERE has_labels AND lifecycle = 'live' AND gallery IN (SELECT id FROM galleries WHERE lifecycle = 'live')
      """
    let read = { (row: Row) in (row.pictureID("id"), try Self.metadata(row)) }
    guard let ids else { return try database.rows(query, read: read) }
    return try database.rows(
      query + " AND pictures.id IN (SELECT value FROM json_each(?))", IDArray(ids), read: read)
  }

  /// The addresses of larger copies that could not be had when the original was downloaded.
  package func largerCopies(of original: Original) throws -> [String] {
    let query = "SELECT addresses FROM larger_copies WHERE original = \(Self.idOfHash)"
    let addresses = try database.first(query, original.sha256) { $0.text("addresses") }
    return addresses?.split(separator: "\n").map(String.init) ?? []
  }

  func save(_ metadata: Metadata, of original: Original) throws {
    guard metadata != Metadata() else { return }
    let json = String(decoding: try JSONEncoder().encode(metadata), as: UTF8.self)
    try database.run(
      "INSERT OR REPLACE INTO metadata (original, json, has_labels) VALUES (\(Self.idOfHash), ?2, ?3)",
      original.sha256, json, metadata.hasLabels)
  }

  func setLargerCopies(_ addresses: [String], of original: Original) throws {
    try database.run("DELETE FROM larger_copies WHERE original = \(Self.idOfHash)", original.sha256)
    guard !addresses.isEmpty else { return }
    try database.run(
      "INSERT INTO larger_copies (original, addresses) VALUES (\(Self.idOfHash), ?2)",
      original.sha256, addresses.joined(separator: "\n"))
  }

  private static func metadata(_ row: Row) throws -> Metadata {
    do {
      return try JSONDecoder().decode(Metadata.self, from: Data(row.bytes("json")))
    } catch {
      throw LibraryError.damaged(.unknownValue(column: "json"))
    }
  }
}

import GalleryModel
import Localization
import Texts

extension Library {
  /// The live gallery of this name, which is made at the end of the list if there is none.
  package func findOrCreateGallery(named name: String) throws -> GalleryID {
    try write {
      try gallery(named: name) ?? insertGallery(named: name, before: nil)
    }
  }

  /// Makes "Gallery 1" if there is no gallery to show.
  @discardableResult
  package func ensureGallery() throws -> Effect {
    let live = "FROM galleries WHERE trashed_at IS NULL"
    guard try !database.exists(live) else { return Effect() }
    return try write {
      try !database.exists(live)
        ? createGallery(named: nil, before: nil) : Effect()
    }
  }

  func exists(_ id: GalleryID) throws -> Bool {
    try database.exists("FROM galleries WHERE id = ?", id)
  }

  func isLive(_ id: GalleryID) throws -> Bool {
    try database.first("SELECT trashed_at IS NULL FROM galleries WHERE id = ?", id) {
      $0.int(0) != 0
    } ?? false
  }

  func requireLive(_ id: GalleryID) throws {
    guard try isLive(id) else { throw LibraryError.galleryGone }
  }

  func createGallery(named name: String?, before anchor: GalleryID?) throws -> Effect {
    let id: GalleryID = try insertGallery(named: name, before: anchor)
    return Effect(inverse: .retractGallery(id), gallery: id)
  }

  func renameGallery(_ id: GalleryID, to wanted: String) throws -> Effect {
    let name: String = try Self.tidied(wanted)
    guard let old = try galleryNames()[id], old != name else { return Effect() }
    guard try gallery(named: name) == nil else { throw LibraryError.nameTaken(name) }
    try database.run("UPDATE galleries SET name = ? WHERE id = ?", name, id)
    return Effect(inverse: .renameGallery(id, old))
  }

  func moveGallery(_ id: GalleryID, before anchor: GalleryID?) throws -> Effect {
    let order: [GalleryID] = try galleries().map(\.id)
    let next: GalleryID? = order.drop { $0 != id }.dropFirst().first
    guard order.contains(id), anchor != id, anchor != next else { return Effect() }
    try database.run(
      "UPDATE galleries SET position = ? WHERE id = ?", try galleryKey(before: anchor), id)
    return Effect(inverse: .moveGallery(id, before: next))
  }

  func trashGallery(_ id: GalleryID, at time: Int64) throws -> Effect {
    let changed: Int = try database.run(
      "UPDATE galleries SET trashed_at = ? WHERE id = ? AND trashed_at IS NULL", time, id)
    return changed > 0 ? Effect(inverse: .restoreGallery(id)) : Effect()
  }

  /// A number is added to the name if another gallery has taken it meanwhile.
  func restoreGallery(_ id: GalleryID, evenIfDestroyed: Bool = false) throws -> Effect {
    let old: (name: String, wasRetracted: Bool)? = try database.first(
      "SELECT name, trashed_at <= 0 FROM galleries WHERE id = ? AND trashed_at >= ?", id,
      evenIfDestroyed ? Self.destroyed : Self.retracted
    ) { ($0.text(0) ?? "", $0.int(1) != 0) }
    guard let (name, wasRetracted) = old else { return Effect() }
    try database.run(
      "UPDATE galleries SET trashed_at = NULL, name = ? WHERE id = ?", try freeName(like: name), id)
    return Effect(inverse: wasRetracted ? .retractGallery(id) : .trashGallery(id), gallery: id)
  }

  private func insertGallery(named wanted: String?, before anchor: GalleryID?) throws -> GalleryID {
    let name: String =
      try wanted.map { try freeName(like: Self.tidied($0)) } ?? numbered(tr("Gallery"), from: 1)
    try database.run(
      "INSERT INTO galleries (name, position) VALUES (?, ?)", name, try galleryKey(before: anchor))
    return GalleryID(database.lastInsertedID)
  }

  private func galleryKey(before anchor: GalleryID?) throws -> OrderKey {
    let upper: OrderKey? = try database.first("SELECT position FROM galleries WHERE id = ?", anchor)
    {
      $0.key(0)
    }
    let lower: OrderKey? = try database.first(
      "SELECT position FROM galleries WHERE ?1 IS NULL OR position < ?1 ORDER BY position DESC LIMIT 1",
      upper
    ) { $0.key(0) }
    return OrderKey.between(lower, upper, count: 1)[0]
  }

  private func freeName(like name: String) throws -> String {
    try gallery(named: name) == nil ? name : numbered(name, from: 2)
  }

  private func numbered(_ name: String, from first: Int) throws -> String {
    var number: Int = first
    while try gallery(named: "\(name) \(number)") != nil { number += 1 }
    return "\(name) \(number)"
  }

  private static func tidied(_ name: String) throws -> String {
    let tidy: String = name.withoutControlCharacters.trimmed
    guard !tidy.isEmpty else { throw LibraryError.emptyName }
    return tidy
  }
}

import GalleryModel
import GalleryStore

/// Where an `ImportScheduler` saves its pictures. A change to the target is kept only if the
/// transaction commits.
package protocol ImportTarget: Sendable {
  associatedtype Key: Hashable, Sendable

  /// Whether pictures must be saved in the order in which they were started.
  static var keepsOrder: Bool { get }

  mutating func save(_ staged: StagedPicture, as key: Key, in library: Transaction) throws
    -> ImportEdits.Completion
  /// Records that a job has `failed` or was `refused`. False if nothing was waiting for it any more.
  func save(_ outcome: ImportOutcome, of key: Key, in library: Transaction) throws -> Bool
}

/// Fills `loading` rows, which already hold the pictures' places.
package struct Placeholders: ImportTarget {
  package static let keepsOrder: Bool = false

  package init() {}

  package func save(_ staged: StagedPicture, as id: PictureID, in library: Transaction) throws
    -> ImportEdits.Completion
  {
    try library.importEdits.complete(id, with: staged)
  }

  package func save(_ outcome: ImportOutcome, of id: PictureID, in library: Transaction) throws
    -> Bool
  {
    guard case .failed(let error) = outcome else { return try library.importEdits.cancel(id) }
    return try library.importEdits.fail(id, code: ImportError(error).code())
  }
}

/// Appends to a gallery, which is made with its first picture. A source that fails leaves no row.
package struct GalleryEnd: ImportTarget {
  package static let keepsOrder: Bool = true

  private let name: String
  /// Once it is known, so that the gallery may be renamed meanwhile.
  private var gallery: GalleryID?

  package init(name: String, existing gallery: GalleryID?) {
    self.name = name
    self.gallery = gallery
  }

  package mutating func save(_ staged: StagedPicture, as index: Int, in library: Transaction) throws
    -> ImportEdits.Completion
  {
    let id = try gallery ?? library.galleryEdits.findOrCreate(named: name)
    gallery = id
    return try library.importEdits.append(staged, to: id)
  }

  package func save(_ outcome: ImportOutcome, of index: Int, in library: Transaction) -> Bool {
    true
  }
}

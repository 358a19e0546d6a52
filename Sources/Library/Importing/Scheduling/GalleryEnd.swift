import GalleryModel
import GalleryStore

/// Appends to a gallery, which is made with its first picture. A source that fails leaves no row.
package struct GalleryEnd: ImportTarget {
  package static let keepsOrder: Bool = true

  private let name: String
  /// The gallery's ID once it is known, so that the gallery may be renamed meanwhile.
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

  package func save(_ outcome: ImportOutcome, of index: Int, in library: Transaction)
    -> ImportOutcome
  {
    outcome
  }
}

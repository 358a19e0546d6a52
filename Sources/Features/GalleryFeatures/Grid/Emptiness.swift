import GalleryModel

/// Why a grid has no cells.
package enum Emptiness: Equatable {
  case notReadYet
  /// No gallery has a picture.
  case library
  case gallery
  /// The gallery has no pictures of its own, but there are some in those inside it.
  case parent
  case trash
  case shelf
  case nothingRecent
  /// The payload is nil unless the query asks what pictures show.
  case noResults(TileList.SubjectSearch?)
  case noDuplicates
  case wrongQuery(QueryError)

  @MainActor
  init(of contents: GalleryContents, among galleries: GalleryIndex) {
    self =
      switch contents.source {
      case _ where !contents.isLoaded: .notReadYet
      case .trash: .trash
      case .shelf: .shelf
      case .gallery, .everything:
        if galleries.live.allSatisfy({ $0.count == 0 }) {
          .library
        } else if let id = contents.source.gallery,
          galleries.tree.subtree(of: id).dropFirst().contains(where: { $0.count > 0 })
        {
          .parent
        } else {
          .gallery
        }
      case .recent: .nothingRecent
      case .smart:
        contents.problems.first.map(Emptiness.wrongQuery) ?? .noResults(contents.subjectSearch)
      case .search, .like, .tag, .filtered: .noResults(contents.subjectSearch)
      case .duplicates: .noDuplicates
      }
  }
}

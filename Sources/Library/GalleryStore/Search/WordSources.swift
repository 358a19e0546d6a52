import GalleryModel
import Posix

/// Where else than in the pictures' own texts a query's words are found.
struct WordSources {
  /// Folded for search.
  let words: String
  let tags: [TagTable.StoredTag]
  /// The originals in which the words can be read.
  let lettered: [OriginalID]
  /// The galleries whose names hold the words.
  let galleries: [Gallery]

  init(of typed: String, index: SearchIndex, library: Snapshot) throws {
    words = typed.asOneLine.foldedForSearch
    let bytes = Array(words.utf8)
    func holdsWords(_ name: String) -> Bool {
      let folded = Array(name.foldedForSearch.utf8)
      return folded.offsetOfFirst(bytes, in: folded.indices) != nil
    }
    tags = try library.tags.all().filter { holdsWords($0.name) }
    let files = library.content?.files(withLettering: words) ?? []
    lettered = try index.originals(of: files, in: library).compactMap { $0 }
    galleries = index.tree.ordered.filter { holdsWords($0.name) }
  }

  var isEmpty: Bool { tags.isEmpty && lettered.isEmpty && galleries.isEmpty }
}

import Boards
import Exchange
import GalleryModel
import GalleryStore

/// The pictures that an export or a print job is about, as they were when it was asked for.
package struct ExportSubject: Sendable {
  package enum Kind: Sendable {
    case selection
    /// What a filter, a search or a view of the library shows.
    case shown
    /// All of a gallery's own pictures, folded or not.
    case gallery
    /// A gallery and those inside it.
    case tree
    /// What a board shows, which a picture or a PDF has as it lies.
    case board
  }

  package let kind: Kind
  package let name: String
  package let count: Int
  /// Nil for a gallery of which some pictures are folded away.
  let ids: [PictureID]?
  /// The gallery that they are in, if the grid showed one.
  let gallery: GalleryID?
  /// Whether it is a gallery with all that lies below it, which may be nothing.
  var isComplete: Bool = false
  var board: BoardScene?

  func read(for format: ExportFormat, from library: Snapshot) throws -> ExportContents {
    let own = try ids.map(library.pictures.all) ?? gallery.map(library.pictures.all(in:)) ?? []
    var contents = try ExportContents(
      own, named: name, in: gallery, nested: isComplete, for: format, from: library)
    contents.board = board
    return contents
  }
}

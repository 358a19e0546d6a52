import GalleryModel
import Scheduling
import Texts

/// What a writer works from. Only a few pictures are in hand at a time, so memory does not grow with them.
struct ExportJob: Sendable {
  /// Ends a pass whose output is useless, because it has gaps where these pictures were to be.
  struct BadOriginals: Error {
    let errors: [PictureID: any Error]
  }

  let order: ExportOrder
  let originals: OriginalSource
  let progress: @Sendable (Int, Int) -> Void

  var items: [ExportItem] { order.contents.items }
  var settings: ExportSettings { order.settings }

  /// Prepares several pictures at once, and finishes them one by one in order. Both closures get a position
  /// in `chosen`, which is by default every picture. It goes on past those whose originals are at fault, so as
  /// to throw them all at once as `BadOriginals`.
  func eachPicture<Prepared: Sendable>(
    _ chosen: [ExportItem]? = nil,
    prepare: @escaping @Sendable (Int, ExportItem) async throws -> Prepared,
    finish: (Int, ExportItem, Prepared) async throws -> Void
  ) async throws {
    let items = chosen ?? items
    var errors: [PictureID: any Error] = [:]
    try await items.indices.pipeline { index in
      try await prepare(index, items[index])
    } finish: { index, prepared in
      do {
        try await finish(index, items[index], prepared.get())
      } catch  where originals.isFault(error, of: items[index].image.original) {
        errors[items[index].picture.id] = error
      }
      progress(index + 1, items.count)
    }
    guard errors.isEmpty else { throw BadOriginals(errors: errors) }
  }
}

extension String {
  /// A title or a name as a PDF or a web page shows it. The time that a text takes to lay out can
  /// grow with the square of its length, and cairo fails on a noncharacter.
  var asCaption: String { withoutControlCharacters.shortened(to: 1000) }
}

import DecoderProtocol
import GalleryModel
import GalleryStore
import Likeness
import Posix
import Scheduling

/// Tells at once whether pictures that were just dropped are resized or recompressed copies of older
/// ones. It needs no model, and does not wait for the indexer.
package struct DropCheck: Sendable {
  package typealias Twins = (new: Picture, old: Picture)

  /// A larger drop is left to the Duplicates view.
  package static let mostPictures: Int = 100
  /// How many of the older pictures are hashed on the spot, if the index lacks them.
  private static let mostUnindexed: Int = 300

  let source: PictureSource
  let queue: BlockingQueue

  /// Each picture is in one pair at most.
  package func twins(
    of new: [Picture], among old: [(picture: PictureID, file: FileKey)],
    reading reader: LibraryReader
  ) async throws -> [Twins] {
    var known = try await hashes(of: old, reading: reader)
    var twins: [Twins] = []
    for picture in new where !known.isEmpty {
      guard let original = picture.original, original.facts.hasOneImage,
        let miniature = try await miniature(of: original)
      else { continue }
      let nearest = miniature.look.hash.nearest(among: known, limit: IndexSession.mostCandidates)
      for candidate in try await reader.run({ try $0.pictures.all(nearest) }) {
        guard let other = candidate.original, other.key != original.key,
          other.facts.hasOneImage,
          try await source.compare(other, with: miniature) == .same
        else { continue }
        twins.append((picture, candidate))
        known.removeAll { $0.0 == candidate.id }
        break
      }
    }
    return twins
  }

  private func hashes(
    of pictures: [(picture: PictureID, file: FileKey)], reading reader: LibraryReader
  ) async throws -> [(PictureID, PerceptualHash)] {
    let stored = try await queue.run { [library = source.library] _ in
      try ContentIndex.read(library) { index in
        try index.database.read { try pictures.map { try index.looks.hash(of: $0.file) } }
      }
        ?? pictures.map { _ in nil }
    }
    var hashes = zip(pictures, stored).compactMap { entry, hash in hash.map { (entry.picture, $0) }
    }
    let unindexed = zip(pictures, stored).filter { $1 == nil }.suffix(Self.mostUnindexed).map(
      \.0.picture)
    for picture in try await reader.run({ try $0.pictures.all(unindexed) }) {
      guard let original = picture.original, let look = try await miniature(of: original)?.look
      else { continue }
      hashes.append((picture.id, look.hash))
    }
    return hashes
  }

  /// Nil for a picture that cannot be read, which its cell says.
  private func miniature(of original: Original) async throws -> Miniature? {
    do {
      return try await source.miniature(of: AdjustedImage(original))
    } catch  where error is DecodeError || error is SystemError {
      return nil
    }
  }
}

import DecoderProtocol
import GalleryModel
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

  /// Each picture is in one pair at most. Cropped pictures are passed over.
  package func twins(of new: [Picture], among old: [Picture]) async throws -> [Twins] {
    var known = try await hashes(of: old.filter { $0.adjustments.crop == nil })
    var twins: [Twins] = []
    for picture in new where !known.isEmpty {
      guard let original = picture.original, let miniature = try await miniature(of: original)
      else { continue }
      for candidate in miniature.look.hash.nearest(among: known, limit: IndexSession.mostCandidates)
      {
        guard let other = candidate.original, other.key != original.key,
          other.facts.kind == original.facts.kind,
          try await source.compare(other, with: miniature) == .same
        else { continue }
        twins.append((picture, candidate))
        known.removeAll { $0.0.id == candidate.id }
        break
      }
    }
    return twins
  }

  private func hashes(of pictures: [Picture]) async throws -> [(Picture, PerceptualHash)] {
    let stored = try await queue.run { [library = source.library] _ in
      try ContentIndex.read(library) { index in
        try pictures.map { try $0.original.flatMap { try index.looks.hash(of: $0.key) } }
      } ?? pictures.map { _ in nil }
    }
    var hashes = zip(pictures, stored).compactMap { picture, hash in hash.map { (picture, $0) } }
    for (picture, _) in zip(pictures, stored).filter({ $1 == nil }).suffix(Self.mostUnindexed) {
      guard let original = picture.original, let look = try await miniature(of: original)?.look
      else { continue }
      hashes.append((picture, look.hash))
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

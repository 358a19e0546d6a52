import DecoderProtocol
import GLibBridge
import GalleryModel
import GalleryStore
import Imaging
import Likeness
import Posix
import Scheduling
import Texts

/// Takes one picture through one stage.
struct Analyst: Sendable {
  enum Finding: Sendable {
    case look(Miniature)
    case subject(Miniature, vector: [Float], model: String)
    case lettering(String)
  }

  /// No word fits in a picture with a shorter side.
  private static let leastLetteringSide: Int = 16

  let source: PictureSource
  let letteringDecoders: DecoderPool
  let modelQueue: BlockingQueue
  let reader: LibraryReader
  let session: IndexSession
  let model: Model?

  /// Several pictures can be examined at once.
  func examine(_ original: Original, at stage: Stage) async throws -> Finding {
    switch stage {
    case .look:
      return .look(try await source.miniature(of: AdjustedImage(original)))
    case .subject:
      guard let model else { throw ModelError.notInstalled }
      let miniature = try await source.miniature(of: AdjustedImage(original))
      let vector = try await modelQueue.run {
        try model.vector(of: miniature, isAwaited: false, cancellation: $0)
      }
      return .subject(miniature, vector: vector, model: model.id)
    case .lettering:
      let facts = original.facts
      guard facts.kind == .picture, min(facts.width, facts.height) >= Self.leastLetteringSide else {
        return .lettering("")
      }
      return .lettering(
        try await letteringDecoders.lettering(
          in: source.library.path(of: original), priority: .background))
    }
  }

  /// Compares the picture with those saved before it, so findings must be saved one after another.
  func save(_ finding: Finding, of original: Original) async throws {
    switch finding {
    case .look(let miniature):
      let candidates = try await session.candidates(near: miniature.look.hash)
      try await session.save(
        miniature.look, of: original, with: nearCopies(of: original, miniature, among: candidates))
    case .subject(let miniature, let vector, let model):
      let candidates = try await session.candidates(near: vector, ofModel: model)
      let pairs = try await nearCopies(of: original, miniature, among: candidates)
      try await session.run { index in
        try index.write {
          try index.vectors(ofModel: model).save(vector, of: original)
          try pairs.forEach(index.nearCopies.save)
        }
      }
    case .lettering(let text):
      try await session.run { index in
        try index.write { try index.lettering.save(text.asOneLine.foldedForSearch, of: original) }
      }
    }
  }

  private func nearCopies(
    of original: Original, _ miniature: Miniature, among candidates: [FileKey]
  ) async throws -> [NearCopy] {
    let key = original.key
    guard candidates.contains(where: { $0 != key }) else { return [] }
    let unknown = try await session.run { index in
      try candidates.filter { try $0 != key && !index.nearCopies.has(key, $0) }
    }
    let others = try await reader.run { library in
      try unknown.compactMap { try library.originals[$0] }
    }
    var pairs: [NearCopy] = []
    for other in others {
      do {
        let verdict = try await source.compare(other, with: miniature)
        let isSame = verdict == .same && original.facts.hasOneImage && other.facts.hasOneImage
        if verdict != .different { pairs.append(NearCopy(key, other.key, isSame: isSame)) }
      } catch  where error is DecodeError || error is SystemError {
        // The other picture has lost its file, which its cell says. That must not hold this one up.
      }
    }
    return pairs
  }
}

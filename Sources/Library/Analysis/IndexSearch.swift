import DecoderProtocol
import GalleryModel
import GalleryStore
import Glibc
import Likeness
import Localization
import Posix
import Scheduling

/// Answers queries from a library's index. It keeps nothing of the index in memory between them.
/// docs/architecture.md gives the reasons for the thresholds.
struct IndexSearch: ContentSearch {
  private typealias Hit = Ranking.Hit

  private static let leastColorShare: Float = 0.02
  private static let leastGreyShare: Float = 0.15
  private static let leastGreyness: Float = 0.4
  private static let leastLogit: Float = -7

  private static let logitStep: Float = 1.5
  private static let leastLikeness: Float = 0.1
  /// These bring logits and likenesses to the scale of the logarithm of a colour's share.
  private static let logitWeight: Float = 0.5
  private static let likenessWeight: Float = 10

  let library: LibraryLocation
  let models: ModelKeeper

  func prepare(_ phrase: String) {
    models.prepare(phrase)
  }

  func ranking(by cue: Cue, options: FindOptions) -> Ranking {
    do {
      return try hits(for: cue, options: options).map(Ranking.hits) ?? .pending
    } catch ModelError.notInstalled {
      return .noModel
    } catch {
      return .failed(error)
    }
  }

  func files(withLettering words: String) -> [FileKey] {
    readOrWarn { try $0.lettering.files(holding: words) }
  }

  func nearCopies() -> [NearCopy] {
    readOrWarn { try $0.nearCopies.all() }
  }

  /// Nil while the model has yet to read the phrase.
  private func hits(for cue: Cue, options: FindOptions) throws -> [Hit]? {
    func bound(_ least: Float) -> Float { options.includesWeak ? -.infinity : least }
    switch cue {
    case .color(let rgb):
      let color = OKLab(rgb: rgb)
      // Nearly every photograph has some black and some grey.
      let least = color.isGrey ? Self.leastGreyShare : Self.leastColorShare
      return try hits(withShare: bound(least)) { $0.share(of: color) }
    case .monochrome:
      return try hits(withShare: bound(Self.leastGreyness), of: \.greyness)
    case .subject(let phrase):
      return try models.meaning(of: phrase, waits: options.waitsForModel).map {
        try hits(
          showing: $0, leastLogit: bound(Self.leastLogit - Self.logitStep * Float(options.reach)))
      }
    case .example(let example):
      return try hits(like: example, leastLikeness: bound(Self.leastLikeness))
    }
  }

  private func hits(withShare least: Float, of share: (Palette) -> Float) throws -> [Hit] {
    var hits: [Hit] = []
    _ = try ContentIndex.read(library) { index in
      try index.looks.forEachPalette { file, palette in
        let share = share(palette)
        if share >= least { hits.append((file, logf(max(share, .leastNormalMagnitude)))) }
      }
    }
    return hits
  }

  private func hits(showing meaning: ModelKeeper.Meaning, leastLogit: Float) throws -> [Hit] {
    let embedding = meaning.embedding
    let vectors = VectorFile(ofModel: meaning.model.id, in: library.index)
    return try vectors.scan(with: embedding.vector, threads: BlockingQueue.coreCount) { cosine in
      let logit = embedding.logitScale * cosine + embedding.logitBias
      return logit >= leastLogit ? Self.logitWeight * logit : nil
    }
  }

  private func hits(like example: Example, leastLikeness: Float) throws -> [Hit] {
    let vectors = VectorFile(ofModel: try models.model().id, in: library.index)
    guard let spread = try vectors.spread(), spread.width == example.vector.count else { return [] }
    let direction = spread.standardized(example.vector)
    let hits = try vectors.scan(width: spread.width, threads: BlockingQueue.coreCount) {
      bytes, scale in
      let likeness = spread.likeness(of: direction, to: bytes, scale: scale)

      return likeness >= leastLikeness ? Self.likenessWeight * likeness : nil
    }
    return hits.filter { $0.file != example.source }
  }

  /// A query goes on without what the index cannot give.
  private func readOrWarn<Item>(_ body: (ContentIndex) throws -> [Item]) -> [Item] {
    do {
      return try ContentIndex.read(library, body) ?? []
    } catch {
      Console.warn(explain(error))
      return []
    }
  }
}

import DecoderProtocol
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Likeness
import Posix
import Scheduling

/// All that Salon finds in the pixels of one library's pictures. Making it touches no disk and starts nothing.
package final class Analysis: Sendable {
  /// A picture whose like is sought, and its pixels.
  package typealias Sample = (example: Example, miniature: Miniature)

  package let models: ModelKeeper
  /// For the library's readers.
  package let search: any ContentSearch

  private let library: LibraryLocation
  private let source: PictureSource
  private let queue: BlockingQueue = BlockingQueue(width: 2)

  package init(of library: LibraryLocation, thumbnails: ThumbnailCache, model setup: ModelSetup) {
    self.library = library
    models = ModelKeeper(setup, library: library)
    search = IndexSearch(library: library, models: models)
    source = PictureSource(
      library: library, thumbnails: thumbnails, decoders: thumbnails.decoders, priority: .prefetch)
  }

  package var dropCheck: DropCheck { DropCheck(source: source, queue: queue) }

  /// Unless it `checksAllVectors`, each run looks for damage in a sample of them.
  package func makeIndexer(reading reader: LibraryReader, checksAllVectors: Bool = false) -> Indexer
  {
    Indexer(
      library: library, reader: reader, thumbnails: source.thumbnails, models: models,
      checksAllVectors: checksAllVectors)
  }

  /// Throws a `ModelError` unless there is a model that works.
  package func model() async throws -> Model {
    try await queue.run { [models] _ in try models.model() }
  }

  /// Fetches the model, once it is known that this system can run it.
  package func fetchModel(by download: ModelDownload, progress: @escaping @Sendable (Int) -> Void)
    async throws
  {
    try await queue.run { [models] _ in try models.requireLibraries() }
    try await download.run(to: models.setup.location, progress: progress)
  }

  /// The colours of a picture as it is adjusted. They need no index.
  package func palette(of image: AdjustedImage) async throws -> Palette {
    try await source.miniature(of: image).look.palette
  }

  /// A picture of the library, as it is adjusted.
  package func sample(of image: AdjustedImage) async throws -> Sample {
    let model = try await model()
    let key = image.original.key
    let miniature = try await source.miniature(of: image)
    if !image.isAdjusted, let stored = try await vectors(of: [key], by: model)[0] {
      return (Example(vector: stored, source: key), miniature)
    }
    return (Example(vector: try await vector(of: miniature, by: model), source: key), miniature)
  }

  /// A picture from outside, which is fetched as for an import and then thrown away.
  package func sample(of plan: ImportPlan, loadedBy importer: Importer) async throws -> Sample {
    let model = try await model()
    let miniature: Miniature
    do {
      miniature = try await importer.miniature(of: plan)
    } catch  where !(error is CancellationError) {
      throw ImportFailure(label: plan.label, error: error)
    }
    return (Example(vector: try await vector(of: miniature, by: model), source: nil), miniature)
  }

  /// Orders each run of pictures so that neighbours resemble each other. Those that the model has not seen
  /// yet go to the end of their run.
  package func orderByLikeness(_ runs: [[Picture]]) async throws -> (
    order: [PictureID], unseenCount: Int
  ) {
    let model = try await model()
    let spread = try await queue.run { [library] _ in
      try VectorFile(ofModel: model.id, in: library.index).spread()
    }
    var order: [PictureID] = []
    var unseenCount = 0
    for run in runs {
      let found = try await vectors(of: run.map { $0.original?.key ?? FileKey(0) }, by: model)
      let seen = run.indices.filter { found[$0] != nil }
      let path = try await queue.run { _ in
        LikenessOrder.arrange(found.compactMap { $0.map { spread?.standardized($0) ?? $0 } })
      }

      order += (path.map { seen[$0] } + run.indices.filter { found[$0] == nil }).map { run[$0].id }
      unseenCount += run.count { $0.original != nil } - seen.count
    }
    return (order, unseenCount)
  }

  /// How many files have their look, or with a model its vector.
  package func analysedCount(by model: Model?) async throws -> Int {
    try await queue.run { [library] _ in
      try ContentIndex.read(library) { index in
        try model.map { try index.vectors(ofModel: $0.id).count() } ?? index.looks.count()
      } ?? 0
    }
  }

  /// Blocks. Takes originals that were deleted for good out of the index.
  package func forget(_ hashes: [String]) throws {
    guard !hashes.isEmpty else { return }
    _ = try ContentIndex.read(library) { try $0.forget(hashes.map(FileKey.init(sha256:))) }
  }

  private func vector(of miniature: Miniature, by model: Model) async throws -> [Float] {
    try await queue.run { try model.vector(of: miniature, isAwaited: true, cancellation: $0) }
  }

  private func vectors(of keys: [FileKey], by model: Model) async throws -> [[Float]?] {
    try await queue.run { [library] _ in
      try ContentIndex.read(library) { try $0.vectors(ofModel: model.id).vectors(of: keys) }
        ?? keys.map { _ in nil }
    }
  }
}

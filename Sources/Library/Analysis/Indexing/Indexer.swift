import DecoderProtocol
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Posix
import Scheduling

/// Analyses the originals that the index lacks. Each result is saved as it comes, so a run can end at any
/// moment, and the next goes on from there.
package actor Indexer {
  package struct Progress: Equatable, Sendable {
    package let stage: Stage
    package let done: Int
    package let total: Int
  }

  package struct Outcome: Sendable {
    /// The pictures that went through any stage.
    package var analysed: Set<OriginalID> = []
    /// These are tried again by the next indexer.
    package var failures: [OriginalID: ImportFailure] = [:]
    /// Why the model was not used, unless there is none.
    package var modelFailure: (any Error)?
    package var lacksTesseract: Bool = false
  }

  /// Half the cores, since each process streams the whole model through the memory bus.
  private static let width: Int = min(max(BlockingQueue.coreCount / 2, 1), 4)
  /// After so many pictures it looks for new ones, and for another gallery to prefer.
  private static let batchSize: Int = 16
  private static let surveySize: Int = 2000
  /// Of a larger gallery, only the start is preferred.
  private static let mostPreferred: Int = 10_000
  private static let timeoutSeconds: Int = 300

  /// Nil between runs, and until a run has finished a picture.
  package private(set) var progress: Progress?

  private let library: LibraryLocation
  private let reader: LibraryReader
  private let models: ModelKeeper

  private let checksAllVectors: Bool
  private let source: PictureSource
  private let letteringDecoders: DecoderPool
  private let queue: BlockingQueue = BlockingQueue(width: width)

  private var backlog: Backlog = Backlog()
  /// The index and the model that the backlog was made for.
  private var basis: (index: Int?, model: String?)
  private var stages: [Stage] = []

  private var report: @Sendable (Progress) -> Void = { _ in }
  private var outcome: Outcome = Outcome()
  private var preferredGallery: GalleryID?
  private var isPreferenceStale: Bool = false

  init(
    library: LibraryLocation, reader: LibraryReader, thumbnails: ThumbnailCache,
    models: ModelKeeper, checksAllVectors: Bool
  ) {
    self.checksAllVectors = checksAllVectors
    self.library = library
    self.reader = reader
    self.models = models
    let (programs, yields) = (models.setup.program.parent, models.setup.yieldsToOthers)
    let decoders = DecoderPool(
      executable: programs.appending("salon-decoder"), isBackground: yields, width: Self.width,
      timeoutSeconds: Self.timeoutSeconds)
    source = PictureSource(
      library: library, thumbnails: thumbnails, decoders: decoders, priority: .background)
    letteringDecoders = DecoderPool(
      executable: programs.appending("salon-lettering"), needing: Lettering.package,
      isBackground: yields,
      width: Self.width, timeoutSeconds: Self.timeoutSeconds)
  }

  /// Has a gallery's pictures go first.
  package func prefer(_ gallery: GalleryID?) {
    preferredGallery = gallery
    isPreferenceStale = true
  }

  /// Returns when nothing is left. It waits while another process is indexing. Runs must not overlap.
  package func run(report: @escaping @Sendable (Progress) -> Void = { _ in }) async throws
    -> Outcome
  {
    self.report = report
    defer { progress = nil }
    outcome = Outcome(lacksTesseract: outcome.lacksTesseract)
    let model = try await findModel()
    while true {
      let session = try await openSession()
      do {
        try await work(in: session, with: model)
        await session.close()
        return outcome
      } catch {
        await session.close()
        guard error is IndexSession.Lost else { throw error }
      }
    }
  }

  private func findModel() async throws -> Model? {
    do {
      return try await queue.run { [models] _ in try models.model() }
    } catch ModelError.notInstalled {
      return nil
    } catch  where !(error is CancellationError) {
      outcome.modelFailure = error
      return nil
    }
  }

  private func openSession() async throws -> IndexSession {
    while true {
      if let session = try await queue.run({ [library] _ in try IndexSession(library) }) {
        return session
      }
      try await Task.sleep(for: .milliseconds(500))
    }
  }

  private func work(
    in session: IndexSession, with model: Model?
  ) async throws {
    let id = model?.id
    let (edition, hasLostRows) = try await session.run { [checksAllVectors] index in
      (
        try index.edition(),
        try id.map { try index.vectors(ofModel: $0).dropLostRows(checkingAll: checksAllVectors) }
      )
    }
    if hasLostRows == true || basis != (edition, id) {
      backlog = Backlog()
      basis = (edition, id)
      isPreferenceStale = true
    }
    stages =
      [.look] + (model == nil ? [] : [.subject]) + (outcome.lacksTesseract ? [] : [.lettering])
    let analyst = Analyst(
      source: source, letteringDecoders: letteringDecoders, modelQueue: queue, reader: reader,
      session: session,
      model: model)
    while true {
      try await survey(in: session)
      guard let (stage, ids) = backlog.next(among: stages, limit: Self.batchSize) else { return }
      try await analyse(ids, at: stage, by: analyst)
    }
  }

  /// Looks up the originals that are new since the last time.
  private func survey(in session: IndexSession) async throws {
    while case let new = try await reader.run({ [last = backlog.lastSurveyed] in
      try $0.originals.keys(after: last, limit: Self.surveySize)
    }), !new.isEmpty {
      let needs = try await session.run { [model = basis.model] index in
        try index.database.read {
          try new.map { original in
            try Stage.allCases.filter {
              try index.lacks($0, of: original.key, recipe: original.recipe, model: model)
            }
          }
        }
      }
      for (original, stages) in zip(new, needs) {
        backlog.add(original.id, needing: stages)
      }
      isPreferenceStale = true
    }
    guard isPreferenceStale, stages.contains(where: { backlog.count(of: $0) > 0 }) else { return }
    isPreferenceStale = false
    backlog.preferred = try await reader.run { [preferredGallery] library in
      try preferredGallery.map { try library.originals.ids(in: $0, limit: Self.mostPreferred) }
        ?? []
    }
  }

  private func analyse(
    _ ids: [OriginalID], at stage: Stage, by analyst: Analyst
  ) async throws {
    let stored = try await reader.run { library in
      try ids.compactMap { id in try library.originals[id].map { (id: id, file: $0) } }
    }
    // Another process may have done some of them meanwhile.
    let open = try await analyst.session.run { [model = basis.model] index in
      try stored.filter {
        try index.lacks(stage, of: $0.file.key, recipe: $0.file.facts.recipe, model: model)
      }
    }
    for id in Set(ids).subtracting(open.map(\.id)) {
      backlog.finish(stage, of: id)
    }
    do {
      try await open.indices.pipeline {
        try await analyst.examine(open[$0].file, at: stage)
      } finish: { index, result in
        try await finish(stage, of: open[index], with: result, by: analyst)
        noteProgress(at: stage)
      }
    } catch let error as ModelError {
      outcome.modelFailure = error
      stages.removeAll { $0 == stage }
    } catch DecodeError.missingPackage(_, Lettering.package) {
      outcome.lacksTesseract = true
      stages.removeAll { $0 == stage }
    }
  }

  private func noteProgress(at stage: Stage) {
    let total = backlog.surveyedCount
    let now = Progress(stage: stage, done: total - backlog.count(of: stage), total: total)
    progress = now
    report(now)
  }

  /// Throws a failure that is not the picture's own.
  private func finish(
    _ stage: Stage, of original: (id: OriginalID, file: Original),
    with result: Result<Analyst.Finding, any Error>,
    by analyst: Analyst
  ) async throws {
    switch result {
    case .success(let finding):
      try await analyst.save(finding, of: original.file)
      outcome.analysed.insert(original.id)
    case .failure(let error):
      if case DecodeError.missingPackage(_, Lettering.package) = error { throw error }
      guard error is DecodeError || (error as? SystemError)?.operation == .open else { throw error }
      outcome.failures[original.id] = ImportFailure(
        label: library.path(of: original.file).description, error: error)
    }

    backlog.finish(stage, of: original.id)
  }
}

extension ContentIndex {
  /// Without a model, no file lacks a vector.
  fileprivate func lacks(_ stage: Stage, of file: FileKey, recipe: Int, model: String?) throws
    -> Bool
  {
    switch stage {
    case .look: try !looks.has(file, recipe: recipe)
    case .subject: try model.map { try !vectors(ofModel: $0).has(file, recipe: recipe) } ?? false
    case .lettering: try !lettering.has(file, recipe: recipe)
    }
  }
}

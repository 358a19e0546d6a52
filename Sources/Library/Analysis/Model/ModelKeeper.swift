import DecoderProtocol
import Dispatch
import GalleryStore
import Posix
import Synchronization

/// Which model is used, and how. Tests name other parts than the user's.
package struct ModelSetup: Sendable {
  package let location: ModelLocation
  package var release: ModelRelease = .offered
  package var program: FilePath = Installation.decoder.parent.appending("salon-model")
  /// Whether indexing runs at the lowest priority.
  package var yieldsToOthers: Bool = true

  package init(_ location: ModelLocation) {
    self.location = location
  }
}

/// Holds the user's model, and the phrases that it has read lately. It follows the model's files as they
/// come, change and go.
package final class ModelKeeper: Sendable {
  typealias Meaning = (model: Model, embedding: Embedding)

  private struct State {
    var stamp: String = ""
    var model: Model?
    var meanings: [String: Meaning] = [:]
    var failure: (error: any Error, until: ContinuousClock.Instant)?
  }

  private static let mostPhrases: Int = 2000
  /// How long a failure stands for every phrase, before the model is tried again.
  private static let failureLifetime: Duration = .seconds(10)

  package let setup: ModelSetup
  private let library: LibraryLocation
  private let queue: DispatchQueue = DispatchQueue(label: "salon.model")
  private let state: Mutex<State> = Mutex(State())

  init(_ setup: ModelSetup, library: LibraryLocation) {
    self.setup = setup
    self.library = library
  }

  /// Blocks. Throws `ModelError.notInstalled` if the user has none.
  package func model() throws -> Model {
    try queue.sync { try load() }
  }

  /// Blocks. Makes a folder the user's choice, if it holds a model that works.
  package func choose(_ folder: FilePath) throws {
    let files = ModelFiles(in: folder)
    _ = try Model(files, stamp: Model.stamp(of: files), setup: setup, library: library)
    try setup.location.choose(folder)
  }

  /// Blocks. It starts the model's program on no model.
  func requireLibraries() throws {
    let nothing = ModelFiles(in: FilePath("/nonexistent"))
    do {
      _ = try ModelProcesses(of: setup.program, files: nothing, isBackground: false, idleSeconds: 0)
        .ask(.phrase(""))
    } catch ModelError.unreadable {
      // The program has run.
    }
  }

  /// Starts to read a phrase in the background.
  func prepare(_ phrase: String) {
    queue.async { [self] in read(phrase) }
  }

  /// Returns once queries have the phrases' meanings at hand, or the failure to get them.
  package func read(_ phrases: [String]) async {
    phrases.forEach(prepare)
    await withCheckedContinuation { continuation in queue.async { continuation.resume() } }
  }

  /// Nil if the model has not read the phrase yet, and it does not wait.
  func meaning(of phrase: String, waits: Bool) throws -> Meaning? {
    if let known = try knownMeaning(of: phrase) { return known }
    guard waits else { return nil }
    queue.sync { read(phrase) }
    return try knownMeaning(of: phrase)
  }

  private func knownMeaning(of phrase: String) throws -> Meaning? {
    _ = try currentFiles()
    return try state.withLock { state in
      if let meaning = state.meanings[phrase] { return meaning }
      if let failure = state.failure, failure.until > .now { throw failure.error }
      return nil
    }
  }

  /// Leaves the meaning or the failure in the state.
  private func read(_ phrase: String) {
    do {
      guard try knownMeaning(of: phrase) == nil else { return }
      let model = try load()
      let embedding = try model.embedding(ofPhrase: phrase)
      state.withLock { state in
        if state.meanings.count >= Self.mostPhrases { state.meanings = [:] }
        if state.model === model { state.meanings[phrase] = (model, embedding) }
      }
    } catch {
      state.withLock { state in
        if state.failure?.until ?? .now <= .now {
          state.failure = (error, .now + Self.failureLifetime)
        }
      }
    }
  }

  private func load() throws -> Model {
    let (files, stamp) = try currentFiles()
    if let model = state.withLock({ $0.model }) { return model }
    let model = try Model(files, stamp: stamp, setup: setup, library: library)
    state.withLock { if $0.stamp == stamp { $0.model = model } }
    return model
  }

  /// Forgets all that came of other files.
  private func currentFiles() throws -> (files: ModelFiles, stamp: String) {
    guard let files = try setup.location.folder().map(ModelFiles.init) else {
      state.withLock { $0 = State() }
      throw ModelError.notInstalled
    }
    let stamp = try Model.stamp(of: files)
    state.withLock { if $0.stamp != stamp { $0 = State(stamp: stamp) } }
    return (files, stamp)
  }
}

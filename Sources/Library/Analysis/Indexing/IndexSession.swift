import GalleryModel
import GalleryStore
import Likeness
import Posix
import Scheduling
import Synchronization

/// The index, open for writing. One process at a time has such a session.
final class IndexSession: Sendable {
  /// The index was deleted, or found damaged, while it was open.
  struct Lost: Error {}

  private struct State {
    var index: ContentIndex?
    /// Every look's hash, once one has been compared.
    var hashes: [(file: FileKey, hash: PerceptualHash)]?
  }

  /// How many of a picture's nearest are compared with it, pixel by pixel.
  static let mostCandidates: Int = 6
  /// Pictures whose vectors are further apart are not worth comparing.
  private static let leastCosine: Float = 0.75

  private let identity: File.Identity?
  private let library: LibraryLocation
  private let lock: File
  private let queue: BlockingQueue = BlockingQueue(width: 1)
  private let state: Mutex<State> = Mutex(State())

  /// Blocks. Nil while another process has the index.
  init?(_ library: LibraryLocation) throws {
    self.library = library
    try library.makeDirectory(library.cache)
    lock = try File(reading: library.cache)
    guard try lock.lock(isExclusive: true) else { return nil }
    try state.withLock { state in
      let open = { try ContentIndex.guarding(library) { try ContentIndex.open(library) } }
      state.index = try open() ?? open()
    }
    identity = try ContentIndex.identity(library)
  }

  func run<Value: Sendable>(_ work: @escaping @Sendable (ContentIndex) throws -> Value) async throws
    -> Value
  {
    try await withState { index, _ in try work(index) }
  }

  /// The files whose hashes are nearest.
  func candidates(near hash: PerceptualHash) async throws -> [FileKey] {
    try await withState { index, state in
      if state.hashes == nil { state.hashes = try index.looks.hashes() }
      return hash.nearest(among: state.hashes ?? [], limit: Self.mostCandidates)
    }
  }

  /// The files whose vectors are nearest.
  func candidates(near vector: [Float], ofModel model: String) async throws -> [FileKey] {
    try await run { index in
      let near = try index.vectors(ofModel: model).file.scan(with: vector, threads: 1) {
        cosine in
        cosine >= Self.leastCosine ? cosine : nil
      }
      return near.sorted { $0.score > $1.score }.prefix(Self.mostCandidates).map(\.file)
    }
  }

  func save(_ look: Miniature.Look, of original: Original, with pairs: [NearCopy]) async throws {
    try await withState { index, state in
      try index.write {
        try index.looks.save(look, of: original)
        try pairs.forEach(index.nearCopies.save)
      }
      state.hashes?.append((original.key, look.hash))
    }
  }

  /// Closing a database writes to the disk, which must not happen wherever the last reference goes.
  func close() async {
    await queue.cleanUp { [self] in state.withLock { $0 = State() } }
  }

  private func withState<Value: Sendable>(
    _ work: @escaping @Sendable (ContentIndex, inout State) throws -> Value
  ) async throws -> Value {
    try await queue.run { [self] _ in
      try state.withLock { state in
        guard let index = state.index, try ContentIndex.identity(library) == identity,
          let value = try ContentIndex.guarding(library, { try work(index, &state) })
        else {
          // Its log's name may be that of a new database's by now.
          state.index?.database.keepLogOnClose()
          throw Lost()
        }
        return value
      }
    }
  }
}

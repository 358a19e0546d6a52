import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Imaging
import SystemSupport

/// The thumbnails in memory. A cell asks for its picture's texture each time it is configured, so
/// one that arrives late can never land in a recycled cell.
@MainActor
final class ThumbnailTextures {
  struct Request: Hashable {
    let sha256: String
    let size: Int
  }

  /// Textures that no view wants are dropped beyond this, the longest unused first.
  private static let byteBudget: Int = 40 << 20

  let didChange: ChangeSignal = ChangeSignal()

  private let session: LibrarySession
  private let decoding: BlockingQueue = BlockingQueue(width: BlockingQueue.coreCount)
  private var textures: [Request: (texture: Texture, lastUse: Int)] = [:]
  private var failures: [String: String] = [:]
  private var loads: [Request: Task<Void, Never>] = [:]
  private var wanted: [ObjectIdentifier: Set<Request>] = [:]
  private var byteCount: Int = 0
  private var clock: Int = 0

  init(session: LibrarySession) {
    self.session = session
    // An original may have been mended.
    session.didChange.observe(self) { $0.failures = [:] }
  }

  /// The size asked for, or else the sharpest that is at hand.
  func texture(of original: Original, size: Int = .max) -> Texture? {
    ([size] + ThumbnailCache.sizes.reversed()).lazy.compactMap {
      self.textures[Request(sha256: original.sha256, size: $0)]
    }
    .first?.texture
  }

  /// Why a thumbnail could not be made.
  func failure(of original: Original) -> String? { failures[original.sha256] }

  /// Says all that a view needs now, the most urgent first. What nobody needs any more stops loading.
  func want(_ needs: [(original: Original, size: Int)], for view: AnyObject) {
    clock += 1
    var requests: Set<Request> = []
    for (original, size) in needs {
      let request: Request = Request(sha256: original.sha256, size: size)
      requests.insert(request)
      textures[request]?.lastUse = clock
      if textures[request] == nil, loads[request] == nil, failures[original.sha256] == nil {
        loads[request] = Task { await load(request, of: original) }
      }
    }
    wanted[ObjectIdentifier(view)] = requests.isEmpty ? nil : requests
    for request in loads.keys where !isWanted(request) {
      loads.removeValue(forKey: request)?.cancel()
    }
    failures = failures.filter { sha256, _ in
      wanted.values.contains { $0.contains { $0.sha256 == sha256 } }
    }
  }

  private func isWanted(_ request: Request) -> Bool {
    wanted.values.contains { $0.contains(request) }
  }

  private func load(_ request: Request, of original: Original) async {
    do {
      let texture: Texture
      do {
        texture = try await read(original, size: request.size, isStale: false)
      } catch is GLibError {
        // A crash can leave a cached file cut short.
        texture = try await read(original, size: request.size, isStale: true)
      }
      byteCount += texture.byteCount - (textures[request]?.texture.byteCount ?? 0)
      textures[request] = (texture, clock)
      trim()
    } catch {
      if !(error is CancellationError) { failures[original.sha256] = "\(error)" }
    }
    if !Task.isCancelled { loads[request] = nil }
    didChange.send()
  }

  private func read(_ original: Original, size: Int, isStale: Bool) async throws -> Texture {
    let bytes: [UInt8] = try await session.thumbnails.thumbnail(
      of: original, in: session.location.path(of: original), size: size, isStale: isStale)
    return try await decoding.run { _ in try Texture(encoded: bytes) }
  }

  private func trim() {
    guard byteCount > Self.byteBudget else { return }
    for (request, entry) in textures.sorted(by: { $0.value.lastUse < $1.value.lastUse })
    where byteCount > Self.byteBudget * 3 / 4 && !isWanted(request) {
      textures[request] = nil
      byteCount -= entry.texture.byteCount
    }
  }
}

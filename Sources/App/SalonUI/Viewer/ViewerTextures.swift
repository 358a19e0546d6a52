import DecoderProtocol
import GalleryModel
import GalleryStore
import GtkBridge
import Imaging
import Localization
import Observation
import Scheduling

/// The large renditions of the viewer's picture and its neighbours, or the frames of a cell that plays.
///
/// Each is decoded at the size at which it is shown, since scaling on the way to the screen is
/// coarse. The full resolution follows when the user zooms in. At most `mostPixels` are held for
/// it, so a huge picture or a long animation is shown smaller than it is.
@MainActor @Observable
final class ViewerTextures {
  struct Request: Hashable {
    let sha256: String
    let choice: FrameChoice

    let width: Int
    let height: Int
  }

  struct Rendition {
    /// Those of the page, which may differ from the first one's.
    let facts: PictureFacts
    let frames: [Texture]
    /// How long each frame shows, in milliseconds.
    let delays: [Int]
  }

  /// The longest side of a texture that every renderer can draw.
  static let longestSide: Int = 16384

  /// Why an original could not be decoded, by its hash.
  private(set) var failures: [String: String] = [:]

  private let location: LibraryLocation
  private let decoders: DecoderPool
  private let mostPixels: Int
  private var renditions: [Request: Rendition] = [:]
  @ObservationIgnored private var loads: [Request: Task<Void, Never>] = [:]

  /// `mostPixels` are decoded for one picture. By default they take 256 MB as RGBA.
  init(location: LibraryLocation, decoders: DecoderPool, mostPixels: Int = 64_000_000) {
    self.mostPixels = mostPixels
    self.location = location
    self.decoders = decoders
  }

  /// The rendition that was asked for, or else any rendition of the same picture.
  func rendition(for request: Request) -> Rendition? {
    renditions[request] ?? renditions.first { $0.key.sha256 == request.sha256 }?.value
  }

  /// The first need is the picture on screen. Renditions that are not named are let go, except that
  /// another size of that picture stays until the wanted one is there.
  func want(_ needs: [(request: Request, original: Original)]) {
    let wanted: Set<Request> = Set(needs.map(\.request))
    let standIn: String? = needs.first.flatMap {
      renditions[$0.request] == nil ? $0.request.sha256 : nil
    }
    renditions = renditions.filter { wanted.contains($0.key) || $0.key.sha256 == standIn }
    failures = failures.filter { sha256, _ in wanted.contains { $0.sha256 == sha256 } }
    for request in loads.keys where !wanted.contains(request) {
      loads.removeValue(forKey: request)?.cancel()
    }
    for (index, (request, original)) in needs.enumerated()
    where renditions[request] == nil && loads[request] == nil && failures[request.sha256] == nil {
      loads[request] = Task { await load(request, of: original, isShown: index == 0) }
    }
  }

  private func load(_ request: Request, of original: Original, isShown: Bool) async {
    do {
      let frames: Frames = try await decoders.frames(
        request.choice, of: location.path(of: original), width: request.width,
        height: request.height,
        pixels: mostPixels, priority: isShown ? .visible : .prefetch)
      let textures: [Texture] = try await BlockingQueue.files.run { _ in
        let length: Int = 4 * frames.width * frames.height
        return frames.delays.indices.map {
          Texture(
            rgba: frames.rgba[$0 * length..<($0 + 1) * length], width: frames.width,
            height: frames.height)
        }
      }
      try Task.checkCancellation()
      renditions[request] = Rendition(facts: frames.facts, frames: textures, delays: frames.delays)
    } catch is CancellationError {
      return
    } catch {
      failures[request.sha256] = explain(error)
    }
    loads[request] = nil

  }
}

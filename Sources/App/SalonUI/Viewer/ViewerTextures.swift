import DecoderProtocol
import GalleryModel
import GalleryStore
import GtkBridge
import Imaging
import Localization
import Observation
import PixelGeometry
import Scheduling

/// The large renditions of some pictures, or the frames of a cell that plays. They are cropped, but
/// not turned.
///
/// Each is decoded at the size at which it is shown, since scaling on the way to the screen is
/// coarse. At most `mostPixels` are held for one, so a long animation is shown smaller than it is.
@MainActor @Observable
final class ViewerTextures {
  struct Request: Hashable {
    let original: Original
    let crop: PixelArea?
    let choice: FrameChoice
    /// What it must fit in, before it is turned.
    let size: PixelSize

    init(_ image: AdjustedImage, choice: FrameChoice, size: PixelSize) {
      original = image.original
      crop = image.adjustments.crop
      self.choice = choice
      self.size = size
    }

    static func == (left: Request, right: Request) -> Bool {
      left.original.sha256 == right.original.sha256 && left.crop == right.crop
        && left.choice == right.choice
        && left.size == right.size
    }

    func hash(into hasher: inout Hasher) {
      hasher.combine(original.sha256)
    }

    /// Whether its rendition can be shown until that of `other` is there.
    fileprivate func standsIn(for other: Request) -> Bool {
      original.sha256 == other.original.sha256 && (crop == nil || crop == other.crop)
    }
  }

  struct Rendition {
    /// Those of the page, which may differ from the first one's.
    let facts: PictureFacts
    let crop: PixelArea?
    let frames: [Texture]
    /// How long each frame shows, in milliseconds.
    let delays: [Int]

    /// Nil is the first.
    func frame(_ index: Int?) -> Texture { frames[(index ?? 0) % frames.count] }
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

  /// The rendition that was asked for, or else another of the same picture.
  func rendition(for request: Request) -> Rendition? {
    renditions[request] ?? renditions.first { $0.key.standsIn(for: request) }?.value
  }

  /// Renditions that are not named are let go, except that another of a `shown` picture stays until
  /// the wanted one is there.
  func want(_ shown: [Request], ahead: [Request] = []) {
    let wanted = Set(shown + ahead)
    let awaited = shown.filter { renditions[$0] == nil }
    let kept = renditions.filter {
      wanted.contains($0.key) || awaited.contains(where: $0.key.standsIn)
    }
    if kept.count != renditions.count { renditions = kept }
    let known = failures.filter { sha256, _ in wanted.contains { $0.original.sha256 == sha256 } }
    if known.count != failures.count { failures = known }
    for request in loads.keys where !wanted.contains(request) {
      loads.removeValue(forKey: request)?.cancel()
    }
    for (index, request) in (shown + ahead).enumerated()
    where renditions[request] == nil && loads[request] == nil
      && failures[request.original.sha256] == nil
    {
      loads[request] = Task {
        await load(request, priority: index < shown.count ? .visible : .prefetch)
      }
    }
  }

  private func load(_ request: Request, priority: Priority) async {
    do {
      let frames: Frames = try await decoders.frames(
        request.choice, of: location.path(of: request.original),
        as: AdjustedImage(request.original, adjustments: Adjustments(crop: request.crop)),
        width: min(request.size.width, Self.longestSide),
        height: min(request.size.height, Self.longestSide),
        pixels: mostPixels, priority: priority)
      let textures: [Texture] = try await BlockingQueue.files.run { _ in
        let length: Int = 4 * frames.width * frames.height
        return frames.delays.indices.map {
          Texture(
            rgba: frames.rgba[$0 * length..<($0 + 1) * length], width: frames.width,
            height: frames.height)
        }
      }
      try Task.checkCancellation()
      renditions[request] = Rendition(
        facts: frames.facts, crop: request.crop, frames: textures, delays: frames.delays)
    } catch is CancellationError {
      return
    } catch {
      failures[request.original.sha256] = explain(error)
    }
    loads[request] = nil
  }
}

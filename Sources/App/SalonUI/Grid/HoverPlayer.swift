import DecoderProtocol
import GalleryFeatures
import GalleryModel
import GtkBridge
import Scheduling

/// Plays the animation in the cell under the pointer.
@MainActor
final class HoverPlayer {
  /// The most pixels of all its frames together, which take 96 MB.
  static let mostPixels: Int = 24_000_000
  /// A pointer that only passes over a cell starts no decoder.
  private static let restSeconds: Double = 0.15

  private let frames: ViewerTextures
  private let ticker: FrameTicker
  private let playback: Playback = Playback()
  private lazy var tracker: ChangeTracker = ChangeTracker { [weak self] in self?.ticker.start() }
  private weak var cell: PictureCell?
  private var need: ThumbnailNeed?
  private var secondsRested: Double = 0

  /// `widget` gives it its frames' times.
  init(frames: ViewerTextures, widget: Widget) {
    self.frames = frames
    ticker = FrameTicker(widget)
    ticker.step = { [weak self] in self?.step(by: $0) ?? false }
  }

  isolated deinit {
    frames.want([])
  }

  /// Says which cell the pointer is over, and what that shows.
  func hover(over hovered: PictureCell?, showing shown: ThumbnailNeed?) {
    let animation = shown?.original.facts.kind == .animation ? shown : nil
    guard
      animation != need || animation?.image != need?.image || (animation != nil && hovered !== cell)
    else { return }
    cell?.movingFrame = nil
    frames.want([])
    playback.rewind()
    (cell, need, secondsRested) = (hovered, animation, 0)
    if animation != nil { ticker.start() }
  }

  private func step(by seconds: Double) -> Bool {
    guard let need else { return false }
    secondsRested += seconds
    guard secondsRested >= Self.restSeconds else { return true }
    let request = ViewerTextures.Request(need.image, choice: .all, size: need.size)
    var loaded = frames.rendition(for: request)
    if loaded == nil {
      frames.want([request])
      tracker.track { loaded = frames.rendition(for: request) }
    }
    guard let loaded else { return false }
    playback.advance(by: seconds, delays: loaded.delays)
    let frame = loaded.frames[playback.index]
    let isEnlarged =
      frame.width == need.image.unturned.size.width
      && need.hasSquarePixels(atWidth: need.size.width)
    cell?.movingFrame = (PosedTexture(frame, holding: loaded.crop, as: need.image), isEnlarged)
    return true
  }
}

import Boards
import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Observation
import Scheduling

/// Keeps a `Sprite` for each picture of a board, and loads their thumbnails a few at a time. Memory follows the size of
/// the view, and not the number of pictures.
@MainActor @Observable
final class BoardTextures {
  /// A picture that was drawn without a texture that serves.
  struct Wish {
    let sprite: Sprite
    /// In pixels, after the turns.
    let width: Int
    let height: Int
  }

  /// Beyond this, the textures that were not drawn last are dropped, the longest unused first.
  private static let byteBudget: Int = 48 << 20
  /// A picture keeps one texture up to this width, so that zooming out again shows it at once.
  private static let keptWidth: Int = 48
  /// Small thumbnails are loaded together, up to so many pixels or pictures, so that the main thread wakes less often.
  private static let batchPixels: Int = 100_000
  private static let longestBatch: Int = 16

  /// Changes when textures arrive.
  private(set) var version: Int = 0
  /// Counts the frames, to tell which texture has been unused for longest.
  @ObservationIgnored private(set) var frame: Int = 0
  @ObservationIgnored private(set) var sprites: [PictureID: Sprite] = [:]

  private let sources: PictureSources
  private let decoding: BlockingQueue = BlockingQueue(width: BlockingQueue.coreCount)
  @ObservationIgnored private var source: (board: ObjectIdentifier, version: Int)?
  /// The next is last.
  @ObservationIgnored private var wishes: [Wish] = []
  @ObservationIgnored private var runningCount: Int = 0
  @ObservationIgnored private var bytesSinceTrim: Int = 0

  init(sources: PictureSources) {
    self.sources = sources
  }

  /// Nil lets go of everything.
  func beginFrame(of board: Board?) {
    frame += 1
    guard let board else {
      (sprites, wishes, source) = ([:], [], nil)
      return
    }
    guard source?.board != ObjectIdentifier(board) || source?.version != board.picturesVersion
    else { return }
    source = (ObjectIdentifier(board), board.picturesVersion)
    let old = sprites
    sprites = [:]
    for picture in board.content?.pictures ?? [] {
      old[picture.id]?.follow(picture)
      sprites[picture.id] = old[picture.id] ?? Sprite(picture)
    }
  }

  /// Says all that a frame has lacked, the most urgent last.
  func want(_ new: [Wish]) {
    wishes = new
    loadNext()
  }

  private func loadNext() {
    while runningCount < BlockingQueue.coreCount + 1, case let batch = takeBatch(), !batch.isEmpty {
      runningCount += 1
      let needs = batch.map(\.need)
      // The task is detached, so that the main thread wakes only for the results.
      let load = Task.detached {
        [cache = sources.thumbnails.cache, location = sources.location, decoding] in
        var results: [Result<Texture, any Error>] = []
        for need in needs {
          do {
            results.append(
              .success(
                try await need.load(from: cache, in: location, on: decoding, priority: .visible)))
          } catch {
            results.append(.failure(error))
          }
        }
        return results
      }
      Task { finish(batch, with: await load.value) }
    }
  }

  private func takeBatch() -> [(sprite: Sprite, need: ThumbnailNeed)] {
    var batch: [(sprite: Sprite, need: ThumbnailNeed)] = []
    var pixels = 0
    while pixels < Self.batchPixels, batch.count < Self.longestBatch, let wish = wishes.popLast() {
      guard !wish.sprite.isLoading, let image = wish.sprite.picture.image else { continue }
      let need = ThumbnailNeed(
        image, in: Rect(x: 0, y: 0, width: Double(wish.width), height: Double(wish.height)),
        scale: 1)
      guard !wish.sprite.levels.contains(where: { $0.width == need.size.width }) else { continue }
      wish.sprite.isLoading = true
      pixels += wish.width * wish.height
      batch.append((wish.sprite, need))
    }
    return batch
  }

  private func finish(
    _ batch: [(sprite: Sprite, need: ThumbnailNeed)], with results: [Result<Texture, any Error>]
  ) {
    runningCount -= 1
    for ((sprite, need), result) in zip(batch, results) {
      sprite.isLoading = false
      guard sprite.picture.image?.unturned == need.image.unturned else { continue }
      switch result {
      case .success(let texture):
        sprite.levels.append(
          Sprite.Level(texture: texture, width: need.size.width, lastFrame: frame))
        sprite.levels.sort { $0.width < $1.width }
        bytesSinceTrim += texture.byteCount
      case .failure(let error): sprite.failure = explain(error)
      }
    }
    if bytesSinceTrim > Self.byteBudget / 8 { trim() }
    version += 1
    loadNext()
  }

  private func trim() {
    bytesSinceTrim = 0
    var bytesByFrame: [Int: Int] = [:]
    for sprite in sprites.values {
      for level in sprite.levels {
        bytesByFrame[level.lastFrame, default: 0] += level.texture.byteCount
      }
    }
    var total = 0
    let firstDropped = bytesByFrame.keys.sorted(by: >).first {
      total += bytesByFrame[$0] ?? 0
      return total > Self.byteBudget && $0 < frame
    }
    guard let firstDropped else { return }
    for sprite in sprites.values where !sprite.levels.isEmpty {
      let kept = sprite.levels.last { $0.width <= Self.keptWidth }?.width
      sprite.levels.removeAll { $0.lastFrame <= firstDropped && $0.width != kept }
    }
  }
}

import GalleryModel
import Observation

/// Where an animation, a file of several pages or a video stands. An animation starts by itself, and
/// a video only when it is asked to.
@MainActor @Observable
package final class Playback {
  package enum VideoCommand: Equatable {
    case toggle
    case skip(seconds: Int)
  }

  private static let skipSeconds: Int = 5

  /// The animation's frame or the page, counted from 0.
  package private(set) var index: Int = 0
  package private(set) var isPaused: Bool = false
  /// For the video's player, which keeps its own position.
  package let videoCommands: Inbox<VideoCommand> = Inbox()

  @ObservationIgnored private var millisecondsInFrame: Double = 0

  package init() {}

  package func rewind() {
    index = 0
    isPaused = false
    millisecondsInFrame = 0
    _ = videoCommands.takeAll()
  }

  /// Lets time pass in an animation whose frames show for `delays` milliseconds.
  package func advance(by seconds: Double, delays: [Int]) {
    guard !isPaused, delays.count > 1 else { return }
    var frame = index % delays.count
    millisecondsInFrame += seconds * 1000
    while millisecondsInFrame >= Double(delays[frame]) {
      millisecondsInFrame -= Double(delays[frame])
      frame = (frame + 1) % delays.count
    }
    if frame != index { index = frame }
  }

  func toggle(_ facts: PictureFacts) {
    if facts.kind == .video { videoCommands.post(.toggle) } else { isPaused.toggle() }
  }

  /// A step back (-1) or on (1): by a frame, which pauses and goes round, by a page, or by some
  /// seconds of video.
  func step(_ direction: Int, in facts: PictureFacts) {
    switch facts.kind {
    case .video:
      videoCommands.post(.skip(seconds: direction * Self.skipSeconds))
    case .animation:
      isPaused = true
      millisecondsInFrame = 0
      index = (index + direction + facts.frameCount) % facts.frameCount
    case .picture:
      index = min(max(index + direction, 0), facts.pageCount - 1)
    }
  }
}

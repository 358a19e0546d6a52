import DragDrop
import GalleryFeatures
import GalleryModel
import GalleryStore
import GtkBridge
import Localization
import Texts

/// Plays the viewer's video once the user asks for it. Until then the viewer shows its poster.
@MainActor
final class VideoPane {
  /// The button on the poster, and the bar that takes its place.
  let start: Button
  let bar: Stack

  /// Called when there is something new to draw or to say.
  var didChange: @MainActor () -> Void = {}
  private(set) var problem: String?
  private(set) var player: VideoPlayer?

  private let location: LibraryLocation
  private let controls: VideoControls = VideoControls().expanding(horizontally: true)
    .skippedByFocus()
  private var original: Original?

  init(location: LibraryLocation, toggle: @escaping @MainActor () -> Void) {
    self.location = location
    start = Button(icon: "media-playback-start-symbolic", name: tr("Play Video"), clicked: toggle)
      .styled("osd", "circular", "video-start").aligned(.center, .center).skippedByFocus()
    bar = Stack(.horizontal, [controls]).styled("osd", "viewer-controls", "video-bar").aligned(
      .fill, .end)
  }

  /// `shown` is the viewer's original, of any kind.
  func show(_ shown: Original?, obeying commands: [Playback.VideoCommand] = []) {
    let video = shown?.facts.kind == .video ? shown : nil
    if video?.sha256 != original?.sha256 {
      stop()
      problem = nil
    }
    original = video
    commands.forEach(obey)
    if let player, player.failure != nil || player.lacksPictures {
      problem = Self.explanation(of: player.failure)
      stop()
    }
    start.isVisible = video != nil && player == nil
    bar.isVisible = player != nil
  }

  private func obey(_ command: Playback.VideoCommand) {
    switch (command, player) {
    case (.toggle, let player?): player.toggle()
    case (.skip(let seconds), _): player?.skip(seconds: seconds)
    case (.toggle, nil):
      guard let original else { return }
      problem = nil
      player = VideoPlayer(playing: location.path(of: original)) { [weak self] in self?.didChange()
      }
      controls.control(player)
    }
  }

  private func stop() {
    controls.control(nil)
    player.take()?.close()
  }

  private static func explanation(of failure: String?) -> String {
    let advice = tr(
      "The video did not play. That needs the packages libgtk-4-media-gstreamer, gstreamer1.0-plugins-good and gstreamer1.0-libav, and for AV1 gstreamer1.0-plugins-bad."
    )
    // GStreamer's further lines, and its path to the element that failed, are for its developers.
    let line = failure?.prefix { !$0.isNewline }
    let reason = line?.split(separator: ": ").last?.shortened(to: 200).asSentence
    return reason.map { sentences(advice, $0) } ?? advice
  }
}

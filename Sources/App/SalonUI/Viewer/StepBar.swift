import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// The viewer's buttons for an animation's frames or a file's pages.
@MainActor
final class StepBar {
  let root: Stack

  private let playback: Playback
  private let pause: Button
  private let position: Label = Label().styled("numeric").sized(width: 76)

  init(viewer: Viewer) {
    playback = viewer.playback
    pause = Button(icon: "media-playback-pause-symbolic", name: tr("Play or Pause")) {
      viewer.togglePlayback()
    }
    let back = Button(icon: "media-skip-backward-symbolic", name: tr("Previous Frame or Page")) {
      viewer.step(-1)
    }
    let forward = Button(icon: "media-skip-forward-symbolic", name: tr("Next Frame or Page")) {
      viewer.step(1)
    }
    root = Stack(.horizontal, [back, pause, position, forward]).styled(
      "toolbar", "osd", "viewer-controls"
    )
    .aligned(.center, .end).skippedByFocus()
  }

  func show(_ facts: PictureFacts?) {
    let count = facts.map { max($0.frameCount, $0.pageCount) } ?? 1
    root.isVisible = count > 1
    guard count > 1 else { return }
    pause.isVisible = facts?.kind == .animation
    pause.setIcon(
      playback.isPaused ? "media-playback-start-symbolic" : "media-playback-pause-symbolic")
    position.text = tr("\(grouped(playback.index + 1)) of \(grouped(count))")
  }
}

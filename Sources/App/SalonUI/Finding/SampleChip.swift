import GalleryFeatures
import GalleryModel
import GtkBridge
import Likeness
import Localization

/// The picture whose like is sought, beside the search field. A click takes it away.
@MainActor
final class SampleChip {
  private static let height: Int = 28

  let root: Button
  private let finding: Finding
  private let canvas: Canvas = Canvas()
  private let spinner: Spinner = Spinner(size: 16)
  private var shown: Example?

  init(finding: Finding) {
    self.finding = finding
    let face = Stack(
      .horizontal, spacing: 6,
      [canvas, spinner, Label(tr("Like This")), Icon("window-close-symbolic")])
    root = Button(content: face, clicked: finding.removeSample).styled("sample")
    root.named(tr("Remove the Example")).setTooltip(tr("Remove the Example"))
  }

  func update() {
    root.isVisible = finding.sample != nil || finding.isAwaitingSample
    spinner.isVisible = finding.isAwaitingSample
    canvas.isVisible = !finding.isAwaitingSample
    guard let (example, miniature) = finding.sample, example != shown else { return }
    shown = example
    let rgba = stride(from: 0, to: miniature.rgb.count, by: 3).flatMap {
      miniature.rgb[$0..<($0 + 3)] + [255]
    }
    let texture = Texture(rgba: rgba[...], width: Miniature.side, height: Miniature.side)
    let ratio = min(max(miniature.look.aspectRatio, 0.5), 2)
    canvas.sized(width: Int(Float(Self.height) * ratio), height: Self.height)
    canvas.draw = { painter, bounds in
      painter.clipped(to: bounds, radius: 4) { painter.draw(texture, in: bounds) }
    }
    canvas.redraw()
  }
}

import DragDrop
import GalleryFeatures
import GtkBridge
import Scheduling

/// A slide in small, drawn from its thumbnail.
@MainActor
final class SlidePreview {
  let root: Canvas = Canvas().expanding(horizontally: true, vertically: true).sized(
    width: 140, height: 100)
  var slide: Slideshow.Slide? { didSet { root.redraw() } }

  private let slideshow: Slideshow
  private let thumbnails: ThumbnailTextures
  private lazy var tracker: ChangeTracker = ChangeTracker { [weak self] in self?.root.redraw() }

  init(slideshow: Slideshow, thumbnails: ThumbnailTextures) {
    self.slideshow = slideshow
    self.thumbnails = thumbnails
    root.draw = { [weak self] painter, bounds in
      self?.tracker.track { self?.draw(with: painter, in: bounds) }
    }
  }

  isolated deinit {
    thumbnails.want([], for: self)
  }

  private func draw(with painter: Painter, in bounds: Rect) {
    painter.fill(bounds, Color(0))
    guard let slide else { return }
    let layout = SlideLayout(slide, of: slideshow, in: bounds)
    layout.drawText(with: painter)
    guard let subject = layout.subject else { return }
    let need = ThumbnailNeed(subject.image, in: subject.frame, scale: root.scale)
    thumbnails.want([need], for: self)
    painter.fill(subject.frame, Color(subject.image.facts.underlayColor))
    if let texture = thumbnails.texture(for: need) { painter.draw(texture, in: subject.frame) }
  }
}

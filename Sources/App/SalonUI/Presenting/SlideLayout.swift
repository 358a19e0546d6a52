import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// One slide as it is set in a view: its picture's room, and its text.
@MainActor
struct SlideLayout {
  let slide: Slideshow.Slide
  let picture: Picture?
  let bounds: Rect
  private let text: String?

  init(_ slide: Slideshow.Slide, of slideshow: Slideshow, in bounds: Rect) {
    self.slide = slide
    self.bounds = bounds
    picture = slideshow.picture(on: slide)
    switch slide {
    case .picture: text = slideshow.preferences.showsSlideCaptions ? picture?.slideCaption : nil
    case .title: text = slideshow.section(on: slide)?.displayName
    case .end: text = tr("End")
    }
  }

  /// What assistive technology calls it.
  var name: String { picture?.displayTitle ?? text ?? "" }

  /// Nil unless the slide has a picture that has been read.
  var subject: LargePictures.Subject? {
    guard let picture, let image = picture.image else { return nil }
    let room = Rect(
      x: bounds.x, y: bounds.y, width: bounds.width, height: bounds.height - captionHeight)
    return LargePictures.Subject(
      id: picture.id, image: image, room: room,
      frame: room.fitting(aspectRatio: Double(image.facts.aspectRatio)))
  }

  /// Type grows with the screen, so that it reads the same from the back of any room.
  private var unit: Double { min(bounds.height, bounds.width * 0.75) / 100 }

  /// A long caption gets smaller type. Its lines are reckoned generously from its length.
  private var captionType: (size: Double, lines: Int) {
    func lines(at size: Double) -> Int {
      let width = Double(text?.utf8.count ?? 0) * 0.6 * size
      return Int((width / max(bounds.width * 0.88, 1)).rounded(.up))
    }
    let size = (lines(at: 3.4 * unit) > 2 ? 2.6 : 3.4) * unit
    return (size, min(lines(at: size), 5))
  }

  private var captionHeight: Double {
    guard text != nil else { return 0 }
    let (size, lines) = captionType
    return (5 * unit + 1.2 * size * Double(lines)).rounded()
  }

  func drawText(with painter: Painter) {
    guard let text else { return }
    switch slide {
    case .picture:
      let run = painter.measure(
        text, size: captionType.size, width: bounds.width * 0.88, lines: captionType.lines + 1)
      let top = subject?.frame.maxY ?? bounds.maxY - captionHeight
      painter.draw(
        run, centeredOn: Point(x: bounds.center.x, y: top + captionHeight / 2), Color(0xEDEBE6))
    case .title:
      let run = painter.measure(
        text, size: 9 * unit, isBold: true, width: bounds.width * 0.8, lines: 4)
      let center = Point(x: bounds.center.x, y: bounds.center.y - 4 * unit)
      painter.draw(run, centeredOn: center, Color(0xFFFFFF))
      let rule = Point(x: center.x, y: center.y + run.height / 2 + 4 * unit)
      painter.fill(
        Rect(center: rule, width: 10 * unit, height: max(0.4 * unit, 1)).snapped(scale: 1),
        Color(0x8A8A8A))
    case .end:
      painter.draw(
        painter.measure(text, size: 2.6 * unit, width: bounds.width, lines: 1),
        centeredOn: bounds.center, Color(0x777777))
    }
  }
}

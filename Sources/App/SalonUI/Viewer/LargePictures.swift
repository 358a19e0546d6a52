import DragDrop
import GalleryFeatures
import GalleryModel
import GalleryStore
import GtkBridge
import Imaging
import PixelGeometry

/// Where pixels come from.
struct PictureSources {
  let thumbnails: ThumbnailTextures
  let location: LibraryLocation
  let decoders: DecoderPool
}

/// Loads and draws the pictures of the viewer or of a presentation, each with the best that is at
/// hand: its thumbnail, a rendition that fits its room, or the sharp part that is seen.
@MainActor
final class LargePictures {
  /// A picture in its room in a view.
  struct Subject {
    let id: PictureID
    let image: AdjustedImage
    let room: Rect
    /// Where it is drawn, which is larger than its room when it is zoomed.
    var frame: Rect
    var page: Int = 0
    /// The frame of an animation. Nil loads only the first.
    var animationFrame: Int?
    /// Without one, what lies under a see-through picture shows.
    var hasBackdrop: Bool = true

    var placement: ImagePlacement { ImagePlacement(image, in: frame) }
    fileprivate var key: SharpTextures.Subject { SharpTextures.Subject(picture: id, page: page) }
  }

  /// librsvg draws nothing larger than 32,767 pixels.
  private static let longestDrawing: Double = 16_000

  private let thumbnails: ThumbnailTextures
  private let fitted: ViewerTextures
  private let sharp: SharpTextures
  private let canvas: Canvas

  init(on canvas: Canvas, sources: PictureSources) {
    self.canvas = canvas
    thumbnails = sources.thumbnails
    fitted = ViewerTextures(location: sources.location, decoders: sources.decoders)
    sharp = SharpTextures(location: sources.location, decoders: sources.decoders)
  }

  isolated deinit {
    want([])
  }

  /// Says all that is needed now, and lets go of the rest. It reads what `draw` will, so a tracker
  /// around it hears of every texture that arrives.
  func want(_ shown: [Subject], ahead: [Subject] = []) {
    fitted.want(shown.map(request), ahead: ahead.map(request))
    sharp.want(shown.compactMap(sharpNeed))
    let needs = (shown + ahead).map { ThumbnailNeed($0.image, side: 256, scale: 1) }
    thumbnails.want(needs, for: self)
    for subject in shown { _ = texture(of: subject) }
  }

  func rendition(of subject: Subject) -> ViewerTextures.Rendition? {
    fitted.rendition(for: request(for: subject))
  }

  func failure(of subject: Subject) -> String? { fitted.failures[subject.image.original.sha256] }

  /// The whole picture, at no more than the size of its room.
  func texture(of subject: Subject) -> PosedTexture? {
    guard let rendition = rendition(of: subject) else {
      return thumbnails.texture(of: subject.image)
    }
    return PosedTexture(
      rendition.frame(subject.animationFrame), holding: rendition.crop, as: subject.image)
  }

  /// The colour that is drawn at a point. Nil beside the picture, and while only its thumbnail is there.
  func color(of subject: Subject, at point: Point) -> UInt32? {
    guard subject.frame.contains(point), subject.room.contains(point) else { return nil }
    let pixel = subject.placement.originalPoint(at: point)
    let seen = subject.placement.pixels(in: subject.room)
    let color = layers(of: subject, showing: seen).reversed().lazy.compactMap { texture, area in
      area.contains(pixel)
        ? texture.color(
          x: Int((pixel.x - area.x) * Double(texture.width) / area.width),
          y: Int((pixel.y - area.y) * Double(texture.height) / area.height)) : nil
    }
    return color.first
  }

  /// A `video` that has a frame is drawn in place of its poster. `clip` is for a room that is on its way.
  func draw(
    _ subject: Subject, within clip: Rect? = nil, video: VideoPlayer? = nil, with painter: Painter
  ) {
    let facts = subject.image.original.facts
    let frame = subject.frame.snapped(scale: canvas.scale)
    guard let visible = frame.intersection(clip ?? subject.room) else { return }
    let seen = subject.placement.pixels(in: visible)
    let layers = layers(of: subject, showing: seen)
    let backdrop = subject.hasBackdrop ? facts.backdropColor : nil
    let thumbnail = layers.isEmpty ? thumbnails.texture(of: subject.image) : nil
    painter.clipped(to: visible) {
      if let color = layers.isEmpty && thumbnail == nil ? facts.averageColor : backdrop {
        painter.fill(visible, Color(color))
      }
      if let thumbnail { painter.draw(thumbnail, in: frame) }
      painter.oriented(subject.image.adjustments.orientation, in: frame) { unturned in
        let flat = ImagePlacement(subject.image.unturned, in: unturned)
        if let video, video.hasFrame {
          return painter.draw(
            video, in: flat.viewRect(of: Rect(PixelArea(facts.size))),
            quarterTurns: facts.quarterTurns)
        }
        draw(
          layers, of: facts, on: backdrop, at: flat, within: flat.viewRect(of: Rect(seen)),
          with: painter)
      }
    }
  }

  private func draw(
    _ layers: [(texture: Texture, area: Rect)], of facts: PictureFacts, on backdrop: UInt32?,
    at flat: ImagePlacement,
    within seen: Rect, with painter: Painter
  ) {
    let hasSquares = facts.hasSquarePixels(atZoom: flat.pixelLength * canvas.scale)
    for (index, (texture, area)) in layers.enumerated() {
      // Edges between the screen's pixels would show as seams.
      let rect = flat.viewRect(of: area).snapped(scale: canvas.scale)
      if index > 0, let backdrop { painter.fill(rect, Color(backdrop)) }
      if hasSquares, Double(texture.width) == area.width {
        painter.drawSquarePixels(texture, in: rect, within: seen)
      } else {
        painter.draw(texture, in: rect)
      }
    }
  }

  /// The textures that are seen, from the bottom up, each with its area in pixels of the original.
  private func layers(of subject: Subject, showing seen: PixelArea) -> [(
    texture: Texture, area: Rect
  )] {
    var layers: [(texture: Texture, area: Rect)] = []
    let mosaic = sharp.mosaics[subject.key]
    if mosaic?.part.area.contains(seen) != true, let rendition = rendition(of: subject) {
      let area = Adjustments(crop: rendition.crop).area(of: subject.image.original.facts.size)
      layers.append(
        (rendition.frame(subject.animationFrame), Rect(area)))
    }
    guard let mosaic else { return layers }
    let part = Rect(mosaic.part.area)
    let (across, down) = (
      part.width / Double(mosaic.size.width), part.height / Double(mosaic.size.height)
    )
    for (tile, texture) in mosaic.tiles {
      let area = Rect(
        x: part.x + Double(tile.x) * across, y: part.y + Double(tile.y) * down,
        width: Double(tile.width) * across,
        height: Double(tile.height) * down)
      if area.intersects(Rect(seen)) { layers.append((texture, area)) }
    }
    return layers
  }

  /// An animation has no sharp part, so a zoomed one is decoded whole.
  private func request(for subject: Subject) -> ViewerTextures.Request {
    let plays = subject.animationFrame != nil && subject.image.facts.kind == .animation
    let room = PixelSize(
      width: Int(subject.room.width * canvas.scale), height: Int(subject.room.height * canvas.scale)
    ).scaled(by: 1)
    let size = plays && isZoomed(subject) ? subject.image.size : room
    return ViewerTextures.Request(
      subject.image, choice: plays ? .all : .page(subject.page),
      size: subject.image.adjustments.orientation.turning(size))
  }

  private func isZoomed(_ subject: Subject) -> Bool {
    subject.frame.width > subject.room.width + 1 || subject.frame.height > subject.room.height + 1
  }

  private func sharpNeed(of subject: Subject) -> SharpTextures.Need? {
    let facts = subject.image.original.facts
    let placement = subject.placement
    let greatest =
      facts.format == .svg ? Self.longestDrawing / Double(max(facts.width, facts.height)) : 1
    let zoom = min(placement.pixelLength * canvas.scale, greatest)
    let fittedZoom =
      subject.room.fitting(aspectRatio: Double(subject.image.facts.aspectRatio)).width
      * canvas.scale / Double(subject.image.size.width)
    let isStill = facts.kind != .animation || subject.animationFrame == nil
    guard isStill, isZoomed(subject), zoom > fittedZoom else { return nil }
    return SharpTextures.Need(
      subject: subject.key, image: subject.image, seen: placement.pixels(in: subject.room),
      zoom: zoom)
  }
}

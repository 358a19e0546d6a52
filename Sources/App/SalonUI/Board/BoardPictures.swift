import Boards
import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Imaging
import Localization
import Messages
import PixelGeometry
import Texts

/// Draws a board's pictures, each with the best that is at hand, and asks for what would be better.
@MainActor
final class BoardPictures {
  /// How the pictures are drawn in one frame.
  struct Look {
    let camera: Camera
    let view: Rect
    let isMirrored: Bool
    let isGrey: Bool
    /// The board's own colour, roughly.
    let background: UInt32
    /// What a drag has carried off, or a tag would go to.
    let faint: Set<BoardKey>
    /// While the sizes change, a texture that is about right will do.
    let isChanging: Bool
  }

  private struct Seen {
    let index: Int
    let id: PictureID
    let sprite: Sprite
    /// In the view, before its turn.
    let rect: Rect
    /// The pixels that its texture should have, after the picture's own turns.
    var width: Int
    var height: Int
    var large: LargePictures.Subject?
  }

  /// The shorter side from which no thumbnail is sharp, and the original is decoded.
  private static let largeSide: Double = 1100
  private static let mostLarge: Int = 4
  /// Pictures that lie under so many times the view's area of others get only a tiny texture.
  private static let deepestPile: Double = 8
  /// A picture that is drawn smaller than this has no badges.
  private static let leastBadgeSide: Double = 64

  let textures: BoardTextures

  private let canvas: Canvas
  private let thumbnails: ThumbnailTextures
  private let large: LargePictures
  /// The large pictures that were wanted when the sizes last rested.
  private var lastLarge: [LargePictures.Subject] = []

  init(on canvas: Canvas, sources: PictureSources) {
    self.canvas = canvas
    thumbnails = sources.thumbnails
    textures = BoardTextures(sources: sources)
    large = LargePictures(on: canvas, sources: sources)
  }

  /// Lets go of all textures.
  func stop() {
    textures.beginFrame(of: nil)
    lastLarge = []
    large.want([])
  }

  /// What the preview of a dragged picture shows.
  func texture(of id: PictureID?) -> PosedTexture? {
    guard let sprite = id.flatMap({ textures.sprites[$0] }), let level = sprite.level(for: 200)
    else { return nil }
    return PosedTexture(sprite.levels[level].texture, orientation: sprite.orientation)
  }

  func draw(_ items: [BoardItem], of board: Board, as look: Look, with painter: Painter) {
    textures.beginFrame(of: board)
    _ = textures.version
    let seen = seen(among: items, as: look)
    large.want(look.isChanging ? lastLarge : seen.compactMap(\.large))
    if !look.isChanging { lastLarge = seen.compactMap(\.large) }
    var urgent: [BoardTextures.Wish] = []
    var later: [BoardTextures.Wish] = []
    for one in seen {
      let wish = BoardTextures.Wish(sprite: one.sprite, width: one.width, height: one.height)
      let width = one.sprite.orientation.isSideways ? one.height : one.width
      let level = one.sprite.level(for: width)
      if let level {
        let had = one.sprite.levels[level].width
        one.sprite.levels[level].lastFrame = textures.frame
        let canWait = look.isChanging && 2 * had > width && had < 3 * width
        if !TextureFit(texture: had, drawn: width).isGood, !canWait, one.sprite.failure == nil {
          later.append(wish)
        }
      } else if one.sprite.averageColor != nil, one.sprite.failure == nil {
        urgent.append(wish)
      }
      draw(one, placed: items[one.index].placement, level: level, as: look, with: painter)
    }
    textures.want(later + urgent.reversed())
  }

  /// From the bottom up.
  private func seen(among items: [BoardItem], as look: Look) -> [Seen] {
    let (area, scale, sprites) = (
      look.camera.seenRect(in: look.view), canvas.scale, textures.sprites
    )
    var pixelsLeft = Self.deepestPile * look.view.width * look.view.height
    var largeCount = 0
    var seen: [Seen] = []
    for index in items.indices.reversed()
    where items[index].bounds.intersects(area) && !items[index].isHidden {
      guard let id = items[index].key.picture, let sprite = sprites[id] else { continue }
      let exact = look.camera.viewRect(items[index].box.rect, in: look.view)
      let rect = Self.onPixels(exact, scale: scale)
      let isLarge =
        min(rect.width, rect.height) * scale > Self.largeSide
        || max(rect.width, rect.height) * scale > 4 * Self.largeSide
      let isBuried = pixelsLeft < 0
      let share =
        isBuried
        ? min(32 / max(rect.width, rect.height), scale)
        : isLarge ? 768 / max(rect.width, rect.height) : scale
      var one = Seen(
        index: index, id: id, sprite: sprite, rect: rect,
        width: max(Int((rect.width * share).rounded()), 1),
        height: max(Int((rect.height * share).rounded()), 1))
      if isLarge, !isBuried, largeCount < Self.mostLarge {
        one.large = subject(of: one, angle: items[index].placement.angle, as: look)
        largeCount += 1
      }
      pixelsLeft -= Double(one.width * one.height) / (scale * scale)
      seen.append(one)
    }
    return seen.reversed()
  }

  /// Its size does not change as it moves, so that one texture fits it to the pixel all the way.
  private static func onPixels(_ rect: Rect, scale: Double) -> Rect {
    Rect(
      x: (rect.x * scale).rounded() / scale, y: (rect.y * scale).rounded() / scale,
      width: max((rect.width * scale).rounded(), 1) / scale,
      height: max((rect.height * scale).rounded(), 1) / scale)
  }

  private func subject(of one: Seen, angle: Double, as look: Look) -> LargePictures.Subject? {
    guard var image = one.sprite.picture.image, one.sprite.failure == nil else { return nil }
    if look.isMirrored {
      image.adjustments.orientation = image.adjustments.orientation.followed(by: .mirrored)
    }
    var room = Box(one.rect, angle: angle).unturnedBounds(of: look.view)
    // A size that wavered in its last digits would have the picture decoded anew in every frame.
    (room.width, room.height) = ((room.width + 0.1).rounded(.up), (room.height + 0.1).rounded(.up))
    return room.intersects(one.rect)
      ? LargePictures.Subject(id: one.id, image: image, room: room, frame: one.rect) : nil
  }

  private func draw(
    _ one: Seen, placed placement: Placement, level: Int?, as look: Look, with painter: Painter
  ) {
    let isFaint = !look.faint.isEmpty && look.faint.contains(.picture(one.id))
    let hasBadges = min(one.rect.width, one.rect.height) >= Self.leastBadgeSide
    let isRejected = one.sprite.picture.marks.flag == .reject
    painter.rotated(by: placement.angle, around: one.rect.center) {
      painter.faded(to: placement.opacity * (isFaint || isRejected ? 0.35 : 1)) {
        painter.greyed(look.isGrey || placement.isGrey) {
          drawPixels(of: one, level: level, as: look, with: painter)
        }
      }
      guard hasBadges else { return }
      let badges = Badges(painter: painter, bounds: one.rect)
      badges.draw(one.sprite.picture.marks)
      if let facts = one.sprite.picture.original?.facts { badges.drawKind(of: facts) }
      if level == nil { drawStatus(of: one.sprite, in: one.rect, with: painter) }
    }
  }

  private func drawPixels(of one: Seen, level: Int?, as look: Look, with painter: Painter) {
    let backdrop =
      one.sprite.hasAlpha
      ? one.sprite.picture.original?.facts.backdropColor(onBoardOf: look.background) : nil
    if var subject = one.large, large.rendition(of: subject) != nil {
      subject.hasBackdrop = backdrop != nil
      return large.draw(subject, with: painter)
    }
    let orientation =
      look.isMirrored ? one.sprite.orientation.followed(by: .mirrored) : one.sprite.orientation
    if let level {
      if let backdrop { painter.fill(one.rect, Color(backdrop)) }
      return painter.oriented(orientation, in: one.rect) {
        painter.draw(one.sprite.levels[level].texture, in: $0)
      }
    }
    // What the grid has just shown stands in, so that the pictures do not blink as the board takes its place.
    if one.width > 64, let image = one.sprite.picture.image,
      let posed = thumbnails.texture(of: image), !look.isMirrored
    {
      return painter.draw(posed, in: one.rect)
    }
    let color = one.sprite.failure == nil ? one.sprite.averageColor : nil
    painter.fill(one.rect, color ?? Color(0x808080, alpha: 0.25))
  }

  private func drawStatus(of sprite: Sprite, in rect: Rect, with painter: Painter) {
    let problem = sprite.picture.failureExplanation ?? sprite.failure
    guard problem != nil || sprite.picture.state == .loading else { return }
    let text = [sprite.picture.displayTitle.shortened(to: 60), problem ?? tr("Loading")].joined(
      separator: "\n")
    let lines = Int(min(rect.height / 24, 6))
    painter.clipped(to: rect) {
      painter.draw(
        painter.measure(text, size: 13, width: min(rect.width - 16, 400), lines: lines),
        centeredOn: rect.center, Color(0x808080))
    }
  }
}

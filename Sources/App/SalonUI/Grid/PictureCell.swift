import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// A recycled cell of the grid: a picture, a placeholder, a failed download, a heading or the gap.
@MainActor
final class PictureCell: FlowCell {
  let child: FlowBoxChild
  /// The frame of its animation that is drawn in place of the thumbnail.
  var movingFrame: (texture: PosedTexture, hasSquarePixels: Bool)? {
    didSet { if movingFrame?.texture != oldValue?.texture { canvas.redraw() } }
  }

  private let canvas: Canvas = Canvas()
  private let overlay: Overlay
  private let actions: CellActions
  private var look: CellState.Look = CellState.Look()
  private var texture: PosedTexture?
  private var name: String?
  private var marks: Marks = Marks()
  private var number: Int?
  // The status and the views below are made only for the cells that need them.
  private var status: CellStatus?
  private var count: Label?
  private var caption: Label?
  private var shelfMark: Widget?
  private var heading: SectionHeading?

  init(actions: CellActions) {
    self.actions = actions
    overlay = Overlay(canvas)
    child = FlowBoxChild(content: overlay)
    canvas.draw = { [weak self] in self?.draw(with: $0, in: $1) }
  }

  func show(_ state: CellState, texture newTexture: PosedTexture?, isInView: Bool, size: Rect) {
    if state.name != name {
      name = state.name
      child.setName(state.name)
    }
    let dragState = state.look.dragState
    if state.status != nil, status == nil { status = CellStatus(over: overlay, actions: actions) }
    // A status out of view is hidden, since its spinner would cost time in every frame.
    status?.show(dragState == .landing || !isInView ? nil : state.status, of: state, in: size)
    child.setStyle("blank", state.status != nil && state.slot != nil && dragState != .gap)
    showCaption(state.caption)
    showHeading(of: state, in: size)
    guard
      state.look != look || newTexture != texture || state.marks != marks || state.number != number
    else { return }
    marks = state.marks
    number = state.number
    look = state.look
    texture = newTexture
    child.setStyle("gap", dragState == .gap && look.facts == nil)
    child.setStyle("carried", look.isCarried)
    showCount(look.gapCount)
    showShelfMark(look.isOnShelf)
    shelfMark?.setStyle("beside-check", look.isSelected)
    canvas.redraw()
  }

  private func showHeading(of state: CellState, in frame: Rect) {
    if state.heading != nil, heading == nil {
      let made = SectionHeading(actions: actions)
      overlay.add(layer: made.root.clipped())
      heading = made
    }
    guard let heading else { return }
    heading.root.isVisible = state.heading != nil
    canvas.opacity = state.heading == nil ? 1 : 0
    heading.show(state, in: frame)
  }

  private func showCaption(_ text: String?) {
    if text != nil, caption == nil {
      let label = Label().ellipsized().centered().styled("caption", "cell-caption").aligned(
        .fill, .end)
      overlay.add(layer: label)
      caption = label
    }
    caption?.text = text ?? ""
    caption?.isVisible = text != nil
  }

  private func showCount(_ number: Int) {
    if number > 1, count == nil {
      let label = Label().styled("count").aligned(.start, .start)
      overlay.add(layer: label)
      count = label
    }
    count?.text = grouped(number)
    count?.isVisible = number > 1
  }

  private func showShelfMark(_ isShown: Bool) {
    if isShown, shelfMark == nil {
      let mark = Icon(ShelfView.iconName, size: 12).styled("shelf-mark").aligned(.end, .start)
      overlay.add(layer: mark.named(tr("On the Shelf")))
      shelfMark = mark
    }
    shelfMark?.isVisible = isShown
  }

  /// A ghost is a picture that is in the air, shown faintly where it was or will land.
  private func opacity(isGhost: Bool) -> Double {
    if look.isFaint { return 0.16 }
    if isGhost { return 0.28 }
    if look.isRejected { return 0.4 }
    return look.isDimmed ? 0.55 : 1
  }

  private func draw(with painter: Painter, in cell: Rect) {
    let bounds: Rect = look.facts == nil ? cell : look.geometry.pictureArea(of: cell)
    guard look.dragState != .landing else { return }
    let isPage: Bool = look.geometry.isPage
    let radius: Double = isPage ? 0 : CellGeometry.cornerRadius
    let frame: Rect = look.facts == nil ? cell : look.geometry.pictureFrame(look.facts, in: cell)
    let isGhost: Bool =
      !look.isCarried && (look.dragState == .lifted || look.dragState == .gap)
    if frame != bounds {
      painter.fill(
        bounds, radius: radius, isPage && !isGhost ? Color(0xFFFFFF) : Color(0x808080, alpha: 0.12))
    }
    painter.faded(to: opacity(isGhost: isGhost)) {
      painter.clipped(to: bounds, radius: radius) {
        if let color = texture == nil ? look.color : look.facts?.backdropColor {
          painter.greyed(look.isGrey) { painter.fill(frame, Color(color)) }
        }
        drawPicture(with: painter, in: frame)
      }
    }
    let badges = Badges(painter: painter, bounds: bounds)
    badges.draw(marks)
    if let facts = look.facts, look.dragState == .none { badges.drawKind(of: facts) }
    if let number { badges.draw(number: number) }
    if look.isTargeted { painter.fill(bounds, radius: radius, painter.foreground.faded(to: 0.35)) }
    if look.dragState == .gap, !look.isCarried {
      painter.outline(bounds, radius: radius, width: 2, painter.foreground.faded(to: 0.7))
    } else if look.isSelected || look.isTargeted, !isGhost {
      painter.outline(bounds, radius: radius, width: 3, painter.foreground)
      if look.isSelected, look.facts != nil { badges.drawCheckMark() }
    } else if texture != nil, !isGhost {
      // A white picture needs an edge on a white page.
      painter.outline(bounds, radius: radius, width: 1, Color(0x808080, alpha: isPage ? 0.4 : 0.16))
    }
  }

  /// A thumbnail comes with its squares already enlarged.
  private func drawPicture(with painter: Painter, in frame: Rect) {
    guard let shown = movingFrame?.texture ?? texture else { return }
    painter.draw(
      shown.greyed(look.isGrey), in: frame, hasSquarePixels: movingFrame?.hasSquarePixels == true)
  }
}

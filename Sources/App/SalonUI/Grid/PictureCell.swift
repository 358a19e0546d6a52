import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// A recycled cell of the grid: a picture, a placeholder, a failed download or the gap.
@MainActor
final class PictureCell: FlowCell {
  /// What is drawn on the canvas.
  struct Look: Equatable {
    var facts: PictureFacts?
    var color: UInt32?
    var texture: Texture?
    var isSelected: Bool = false
    var dragState: CollectionCell.DragState = .none
    /// The number of pictures that the keyboard carries, if this is their gap.
    var carriedCount: Int = 0
    /// The other pictures step back while the keyboard carries some.
    var isDimmed: Bool = false
    /// Only a hint of the picture lies behind the status.
    var isFaint: Bool = false
    var hasCaption: Bool = false
  }

  let child: FlowBoxChild
  private(set) var slot: SlotID?

  private let canvas: Canvas = Canvas()
  private let overlay: Overlay
  private let grid: Grid
  private var look: Look = Look()
  private var name: String?
  /// Made for the few cells that need them.
  private var status: CellStatus?
  private var count: Label?
  private var caption: Label?

  init(grid: Grid) {
    self.grid = grid
    overlay = Overlay(canvas)
    child = FlowBoxChild(content: overlay)
    canvas.draw = { [weak self] in self?.draw(with: $0, in: $1) }
  }

  func show(
    _ slot: SlotID?, name newName: String, look new: Look, status state: CellStatus.State?,
    isInView: Bool, size: Rect
  ) {
    self.slot = slot
    if newName != name {
      name = newName
      child.named(newName)
    }
    if state != nil, status == nil {
      status = CellStatus(over: overlay, grid: grid) { [weak self] in self?.slot }
    }
    status?.show(new.dragState == .landing || !isInView ? nil : state, in: size)
    child.setStyle("blank", state != nil && slot != nil && new.dragState != .gap)
    showCaption(new.hasCaption && state == nil && new.dragState == .none ? newName : nil)
    guard new != look else { return }
    look = new
    child.setStyle("gap", new.dragState == .gap && new.facts == nil)
    child.setStyle("carried", new.carriedCount > 0)
    showCount(new.carriedCount)
    canvas.redraw()
  }

  private func showCaption(_ text: String?) {
    if text != nil, caption == nil {
      let label = Label().ellipsized().styled("caption", "cell-caption").aligned(.fill, .end)
      overlay.add(layer: label)
      caption = label
    }
    caption?.text = text ?? ""
    caption?.isVisible = text != nil
  }

  private func showCount(_ number: Int) {
    if number > 1, count == nil {
      let label = Label().styled("count").aligned(.end, .start)
      overlay.add(layer: label)
      count = label
    }
    count?.text = grouped(number)
    count?.isVisible = number > 1
  }

  private func draw(with painter: Painter, in cell: Rect) {
    let bounds: Rect = look.facts == nil ? cell : grid.pictureArea(of: cell)
    guard look.dragState != .landing else { return }
    let radius: Double = Grid.cornerRadius
    let frame: Rect = look.facts == nil ? cell : grid.pictureFrame(look.facts, in: cell)
    let isGhost: Bool =
      look.carriedCount == 0 && (look.dragState == .lifted || look.dragState == .gap)
    if frame != bounds {
      painter.clipped(to: bounds, radius: radius) {
        painter.fill(bounds, Color(0x808080, alpha: 0.12))
      }
    }
    painter.faded(to: look.isFaint ? 0.16 : isGhost ? 0.28 : look.isDimmed ? 0.55 : 1) {
      painter.clipped(to: bounds, radius: radius) {
        if let color = look.texture == nil ? look.color : look.facts?.backdropColor {
          painter.fill(frame, Color(color))
        }
        if let texture = look.texture { painter.draw(texture, in: frame) }
      }
    }
    if look.dragState == .gap, look.carriedCount == 0 {
      painter.outline(bounds, radius: radius, width: 2, painter.foreground.faded(to: 0.7))
    } else if look.isSelected, !isGhost {
      // The white line keeps the ring visible on a picture of the accent's own colour.
      painter.outline(
        bounds.inset(by: 2), radius: radius - 2, width: 3, Color(0xFFFFFF, alpha: 0.9))
      painter.outline(bounds, radius: radius, width: 3, painter.foreground)
    } else if look.texture != nil, !isGhost {
      // A white picture needs an edge on a white page.
      painter.outline(bounds, radius: radius, width: 1, Color(0x808080, alpha: 0.16))
    }
  }
}

import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// A recycled row of the sidebar: a gallery's cover, name and count, or the gap for a new gallery.
@MainActor
final class GalleryRow: FlowCell {
  static let coverSide: Double = 40

  let child: FlowBoxChild
  /// Takes the name's place while the gallery is renamed.
  let field: TextField = TextField(placeholder: tr("Name")).named(tr("Gallery Name")).aligned(
    .fill, .center
  ).expanding(horizontally: true)

  private let cover: Canvas = Canvas().sized(width: Int(coverSide), height: Int(coverSide)).aligned(
    .center, .center)
  private let name: Label = Label().ellipsized().yielding().leading().expanding(horizontally: true)
  private let count: Label = Label().styled("dim-label", "numeric", "caption")
  private var picture: (texture: Texture?, facts: PictureFacts?)

  init() {
    child = FlowBoxChild(content: Stack(.horizontal, spacing: 10, [cover, name, field, count]))
    cover.draw = { [weak self] in self?.drawCover(with: $0, in: $1) }
  }

  func show(
    _ gallery: Gallery?, as model: CollectionCell, cover texture: Texture?, facts: PictureFacts?,
    isSelected: Bool, isRenaming: Bool
  ) {
    name.text = gallery?.displayName ?? (model.frame.height < 40 ? tr("New Gallery") : "")
    count.text = gallery.map { grouped($0.count) } ?? ""
    child.named(name.text)
    cover.isVisible = gallery != nil
    name.isVisible = !isRenaming
    field.isVisible = isRenaming
    count.isVisible = !isRenaming
    child.setStyle("selected", isSelected)
    child.setStyle("gap", model.dragState == .gap)
    child.setStyle("lifted", model.dragState == .lifted)
    child.setStyle("drop-target", model.dragState == .dropTarget)
    child.setStyle("springing", model.springLoadingState == .activating)
    guard picture != (texture, facts) else { return }
    picture = (texture, facts)
    cover.redraw()
  }

  private func drawCover(with painter: Painter, in bounds: Rect) {
    painter.clipped(to: bounds, radius: CellGeometry.cornerRadius) {
      painter.fill(
        bounds,
        picture.facts.map { Color($0.underlayColor) }
          ?? Color(0x808080, alpha: 0.2))
      guard let texture = picture.texture else { return }
      let scale: Double = bounds.width / Double(min(texture.width, texture.height))
      painter.draw(
        texture,
        in: Rect(
          center: bounds.center, width: Double(texture.width) * scale,
          height: Double(texture.height) * scale))
    }
  }
}

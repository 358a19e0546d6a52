import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages

/// A recycled row of the sidebar: a gallery, a tag, one of the library's views, or the gap for a new
/// gallery.
@MainActor
final class GalleryRow: FlowCell {
  let child: FlowBoxChild
  /// Takes the name's place while the row is renamed.
  let field: TextField = TextField(placeholder: tr("Name")).aligned(.fill, .center).expanding(
    horizontally: true)

  private let list: GalleryList
  private let cover: Canvas = Canvas().sized(
    width: Int(GalleryList.coverSide), height: Int(GalleryList.coverSide)
  ).aligned(.center, .center)
  private let name: Label = Label().ellipsized().yielding().leading().expanding(horizontally: true)
  private let count: Label = Label().styled("dim-label", "numeric", "caption")
  private let content: Stack
  /// Made only for a row that needs it.
  private var expander: Button?
  private var gallery: GalleryID?
  private var look: (texture: PosedTexture?, facts: PictureFacts?, icon: String?, hasTile: Bool) = (
    nil, nil, nil, false
  )

  init(list: GalleryList) {
    self.list = list
    content = Stack(.horizontal, spacing: 8, [cover, name, field, count])
    child = FlowBoxChild(content: content)
    cover.draw = { [weak self] in self?.drawCover(with: $0, in: $1) }
  }

  func show(
    _ model: CollectionCell, cover texture: PosedTexture?, facts: PictureFacts?, isRenaming: Bool
  ) {
    let row: SidebarRow? = list[model.slot?.id]
    let isSelected: Bool = row != nil && row?.id == list.selected
    gallery = row?.gallery?.id
    name.text = row?.title ?? tr("New Gallery")
    count.text = row.flatMap(list.count).map(grouped) ?? ""
    child.setName(name.text)
    if isRenaming { field.named(row?.tag == nil ? tr("Gallery Name") : tr("Tag Name")) }
    cover.isVisible = row != nil && row != .tagsHeading
    cover.setMargins(
      start: GalleryList.indent(atDepth: gallery.map(list.galleries.tree.depth) ?? 0))
    name.isVisible = !isRenaming
    field.isVisible = isRenaming
    count.isVisible = !isRenaming
    showExpander(isExpanded: isRenaming ? nil : gallery.flatMap(list.isExpanded))
    child.setStyle("title", row == .tagsHeading)
    child.setStyle("selected", isSelected)
    child.setStyle("gap", model.dragState == .gap)
    child.setStyle("lifted", model.dragState == .lifted)
    child.setStyle("drop-target", row != nil && row?.id == list.target)
    child.setStyle("springing", model.springLoadingState == .activating)
    child.setAccessibleState(
      isSelected: isSelected, position: model.index.value + 1, count: list.collection.cellCount,
      detail: row.map(spokenDetail) ?? "")
    let newLook = (texture, facts, row.flatMap(Self.icon), gallery != nil)
    guard look != newLook else { return }
    look = newLook
    cover.redraw()
  }

  private static func icon(of row: SidebarRow) -> String? {
    switch row {
    case .everything: "view-grid-symbolic"
    case .recent: "document-open-recent-symbolic"
    case .gallery(let gallery): gallery.isSmart ? "folder-saved-search-symbolic" : nil
    case .tagsHeading: nil
    case .tag: "salon-tag-symbolic"
    }
  }

  private func spokenDetail(of row: SidebarRow) -> String {
    guard let gallery = row.gallery else { return row.tag == nil ? "" : tr("Tag") }
    let parent: String? = gallery.parent.flatMap { list.galleries[$0] }.map {
      tr("Inside “\($0.displayName)”")
    }
    let expansion: String? = list.isExpanded(gallery.id).map {
      $0 ? tr("Expanded") : tr("Collapsed")
    }
    let size: String? = list.count(of: row).map(pictureCount)
    return [gallery.isSmart ? tr("Smart gallery") : nil, size, parent, expansion].compactMap { $0 }
      .joined(separator: ", ")
  }

  private func showExpander(isExpanded: Bool?) {
    if isExpanded != nil, expander == nil {
      let button = Button(icon: "pan-down-symbolic", name: tr("Expand or Collapse")) {
        [weak self] in
        if let self, let gallery { list.setExpanded(list.isExpanded(gallery) == false, gallery) }
      }
      content.append(
        button.styled("flat", "circular", "expander").aligned(.end, .center).skippedByFocus())
      expander = button
    }
    expander?.isVisible = isExpanded != nil
    if let isExpanded { expander?.setIcon(isExpanded ? "pan-down-symbolic" : "pan-end-symbolic") }
  }

  private func drawCover(with painter: Painter, in bounds: Rect) {
    painter.clipped(to: bounds, radius: CellGeometry.cornerRadius) {
      if look.hasTile {
        painter.fill(
          bounds,
          look.facts.map { Color($0.underlayColor) }
            ?? Color(0x808080, alpha: 0.2))
      }
      if let icon = look.icon {
        painter.draw(icon: icon, in: bounds.inset(by: 8), painter.foreground)
      }
      guard let texture = look.texture, let ratio = look.facts.map({ Double($0.aspectRatio) })
      else { return }
      painter.draw(
        texture,
        in: Rect(
          center: bounds.center, width: bounds.width * max(ratio, 1),
          height: bounds.height / min(ratio, 1)))
    }
  }
}

import DragDrop
import GalleryFeatures
import GtkBridge

/// Gives the cells of a grid or a filmstrip their states and thumbnails.
@MainActor
struct CellBinder {
  let cells: GridCells
  let collection: CollectionView
  let textures: ThumbnailTextures
  let view: Widget

  /// Returns the thumbnails that the cells need, those in the middle of the view first.
  func configure(_ shown: [(view: PictureCell, model: CollectionCell)]) -> [ThumbnailNeed] {
    cells.willDisplay(shown.map(\.model))
    let middle = collection.scrollOffset + collection.height / 2
    let nearestFirst = shown.sorted {
      abs($0.model.frame.center.y - middle) < abs($1.model.frame.center.y - middle)
    }
    return nearestFirst.compactMap { configure($0.view, as: $0.model) }
  }

  func need(of model: CollectionCell) -> ThumbnailNeed? {
    cells.thumbnail(of: model).map { ThumbnailNeed($0.image, in: $0.frame, scale: view.scale) }
  }

  /// What the preview of a dragged cell shows.
  func texture(for item: DragItem) -> PosedTexture? {
    cells.image(in: item.sourceID).flatMap { textures.texture(of: $0) }?.greyed(cells.study.isGrey)
  }

  private func configure(_ cell: PictureCell, as model: CollectionCell) -> ThumbnailNeed? {
    let need = need(of: model)
    let texture = need.flatMap(textures.texture(for:))
    let failure = texture == nil ? need.flatMap { textures.failure(of: $0.original) } : nil
    let state = cells.state(of: model, thumbnailFailure: failure)
    let top = collection.scrollOffset
    let isInView = model.frame.maxY > top && model.frame.y < top + collection.height
    cell.show(state, texture: texture, isInView: isInView, size: model.frame)
    let (position, count) = cells.position(of: model)
    cell.child.setAccessibleState(
      isSelected: state.look.isSelected, position: position, count: count,
      detail: state.spokenDetail)
    return need
  }
}

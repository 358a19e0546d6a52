import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge

/// Gives the cells of a grid or a filmstrip their states and thumbnails.
@MainActor
struct CellBinder {
  let cells: GridCells
  let collection: CollectionView
  let textures: ThumbnailTextures
  let view: Widget
  var previews: EarlyPreviews?

  /// Returns the thumbnails that the cells need, those in the middle of the view first.
  func configure(_ shown: [(view: PictureCell, model: CollectionCell)]) -> [ThumbnailNeed] {
    cells.willDisplay(shown.map(\.model))
    let middle = collection.scrollOffset + collection.height / 2
    let nearestFirst = shown.sorted {
      abs($0.model.frame.center.y - middle) < abs($1.model.frame.center.y - middle)
    }
    var (loading, bare) = ([PictureID](), Set<PictureID>())
    let needs: [ThumbnailNeed] = nearestFirst.compactMap { cell, model in
      let (need, hasTexture) = configure(cell, as: model)
      if !hasTexture, let id = model.slot?.id.picture {
        bare.insert(id)
        if model.slot?.isPlaceholder == true, isInView(model) { loading.append(id) }
      }
      return need
    }
    previews?.want(loading: loading, bare: bare)
    return needs
  }

  func need(of model: CollectionCell) -> ThumbnailNeed? {
    cells.thumbnail(of: model).map { ThumbnailNeed($0.image, in: $0.frame, scale: view.scale) }
  }

  /// What the preview of a dragged cell shows.
  func texture(for item: DragItem) -> PosedTexture? {
    cells.image(in: item.sourceID).flatMap { textures.texture(of: $0) }?.greyed(cells.study.isGrey)
  }

  private func isInView(_ model: CollectionCell) -> Bool {
    let top = collection.scrollOffset
    return model.frame.maxY > top && model.frame.y < top + collection.height
  }

  private func configure(_ cell: PictureCell, as model: CollectionCell) -> (
    need: ThumbnailNeed?, hasTexture: Bool
  ) {
    let need = need(of: model)
    let texture = need.flatMap(textures.texture(for:))
    let failure = texture == nil ? need.flatMap { textures.failure(of: $0.original) } : nil
    var state = cells.state(of: model, thumbnailFailure: failure)
    let preview =
      texture == nil && state.awaitsPicture ? model.slot?.id.picture.flatMap { previews?[$0] } : nil
    if let preview { state.showPreview(of: preview.facts) }
    cell.show(
      state, texture: texture ?? preview?.texture, isInView: isInView(model), size: model.frame)

    let (position, count) = cells.position(of: model)
    cell.child.setAccessibleState(
      isSelected: state.look.isSelected, position: position, count: count,
      detail: state.spokenDetail)
    return (need, texture != nil)
  }
}

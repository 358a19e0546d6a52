import DragDrop
import GalleryModel
import Localization

/// Decides what the grid's cells show.
@MainActor
package struct GridCells {
  let viewport: GridViewport
  let selection: SelectionModel
  let details: PictureDetails
  let imports: ImportMonitor
  let shelf: Shelf

  package var contents: GalleryContents { selection.contents }

  /// The cell that has the keyboard's focus when the grid has it.
  package var focusedSlot: SlotID? {
    viewport.collection.carriedCell?.slot?.id ?? selection.cursor?.slot
  }

  /// Whether the cells' sizes will change again soon, under a drag or during an import.
  package var areSizesChanging: Bool { viewport.collection.hasActiveDrop || imports.isLoading }

  /// Prepares the cells that are about to be drawn.
  package func willDisplay(_ cells: [CollectionCell]) {
    viewport.scrollToAwaitedOffset()
    prefetch(cells)
    imports.prefer(cells.compactMap(\.slot).filter(\.isPlaceholder).pictures)
  }

  package func prefetch(_ cells: [CollectionCell]) {
    details.prefetch(cells.compactMap(\.slot).pictures)
  }

  /// The original whose thumbnail a cell needs, and where in the cell that is drawn.
  package func thumbnail(of cell: CollectionCell) -> (original: Original, frame: Rect)? {
    guard let slot = cell.slot, !slot.isPlaceholder, let original = original(in: slot.id) else {
      return nil
    }
    return (original, viewport.geometry.pictureFrame(original.facts, in: cell.frame))
  }

  package func original(in slot: SlotID?) -> Original? {
    slot?.picture.flatMap { details[$0]?.original }
  }

  /// `thumbnailFailure` says why the cell's thumbnail could not be made, if it could not.
  package func state(of cell: CollectionCell, thumbnailFailure: String? = nil) -> CellState {
    guard let slot = cell.slot else {
      let look = look(of: cell, id: nil)
      return CellState(
        name: tr("Drop here"), look: look, status: look.gapCount > 0 ? nil : .arriving)
    }
    let id = slot.id.picture
    let picture = id.flatMap { details[$0] }
    let title = picture?.displayTitle
    var state = CellState(slot: slot.id, name: title ?? tr("Loading"), look: look(of: cell, id: id))
    state.offersActions = !contents.source.holdsTrash
    if slot.isPlaceholder {
      state.status = placeholderStatus(of: slot.id, title: title ?? "")
    } else if let reason = picture?.failureExplanation {
      state.status = .failed(reason: reason)
    } else if let original = picture?.original {
      state.look.facts = original.facts
      state.look.isFaint = details.isMissing(original)
      let reason = state.look.isFaint ? tr("The original is missing") : thumbnailFailure
      state.status = reason.map(CellState.Status.unreadable)
      if reason != nil { state.look.color = nil }
    }
    return state
  }

  private func look(of cell: CollectionCell, id: PictureID?) -> CellState.Look {
    var look = CellState.Look()
    look.geometry = viewport.geometry
    look.dragState = cell.dragState
    look.color = id.flatMap(contents.averageColor)
    look.isSelected = id.map(selection.contains) ?? false
    look.gapCount = cell.dragState == .gap ? viewport.collection.gapItemCount : 0
    look.isOnShelf = cell.dragState == .none && contents.source != .shelf && shelf.holds(id)
    if viewport.collection.keyboardDrag != nil {
      look.isCarried = cell.dragState == .gap
      look.isDimmed = cell.dragState != .gap
    }
    return look
  }

  private func placeholderStatus(of slot: SlotID, title: String) -> CellState.Status {
    if slot.picture != nil, let cause = imports.pauseCause { return .failed(reason: cause) }
    return .loading(title: title, progress: contents.slots.placeholder(slot)?.progress)
  }
}

import DragDrop
import GalleryModel
import Scheduling

/// The column of small pictures beside the viewer. It is a second view of the grid's list, so its
/// drags and drops are the grid's.
@MainActor
package final class Filmstrip {
  package static let width: Double = 132

  package let cells: GridCells
  package var collection: CollectionView { cells.viewport.collection }

  private let viewer: Viewer
  /// The empty list that it starts with.
  private let nothing: GalleryContents
  private var dragSource: GridDragSource?
  private var reaction: Reaction?
  private var revealed: PictureID?
  /// A press that becomes a click if it is released where it began.
  private var pressed: Point?

  /// The viewport of `cells` must be a filmstrip's, and show an empty list.
  init(cells: GridCells, viewer: Viewer, handOuts: HandOuts, dropTarget: GridDropTarget) {
    self.cells = cells
    nothing = cells.viewport.contents
    self.viewer = viewer
    dragSource = GridDragSource(
      selection: cells.selection, viewport: cells.viewport, details: cells.details,
      handOuts: handOuts
    ) { [weak self] in self?.cancelPress() }
    collection.dragDelegate = dragSource
    collection.dropDelegate = dropTarget
    reaction = Reaction { [weak self] in self?.followGrid() }
  }

  package func press(at point: Point) {
    pressed = point
  }

  package func movePress(to point: Point) {
    if let pressed, pressed.distance(to: point) > GridPointer.longestTap { cancelPress() }
  }

  package func release() {
    if let point = pressed.take() { openPicture(at: point) }
  }

  package func cancelPress() {
    pressed = nil
  }

  package func openPicture(at point: Point) {
    if let id = collection.cell(at: point)?.slot?.id.picture { viewer.open(id) }
  }

  /// Brings a new current picture into the middle, so that its neighbours show. Call it before cells
  /// are drawn, when the view has its size.
  package func followViewer() {
    guard let id = viewer.current, id != revealed, collection.height > 0,
      collection.slots[id.slot] != nil
    else { return }
    let isFirst = revealed == nil
    revealed = id
    guard !collection.hasActiveDrag, let frame = collection.cell(for: id.slot)?.frame else {
      return
    }
    let margin = isFirst ? collection.height / 2 : min(1.5 * Self.width, collection.height / 2)
    let middle = frame.center.y
    collection.scrollOffset = min(
      max(collection.scrollOffset, middle + margin - collection.height), middle - margin)
  }

  /// While the viewer is closed it has an empty list, and so costs the grid's drags nothing.
  private func followGrid() {
    let contents = viewer.current == nil ? nothing : cells.contents
    guard collection.slots !== contents.slots else { return }
    revealed = nil
    cells.viewport.show(contents)
  }
}

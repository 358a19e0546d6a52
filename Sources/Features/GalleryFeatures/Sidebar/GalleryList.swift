import DragDrop
import FlowLayout
import GalleryModel

/// One window's list of galleries: a table on the same core as the grid.
@MainActor
package final class GalleryList {
  package let collection: CollectionView
  package let grid: Grid

  private lazy var delegate: GalleryListDelegate = GalleryListDelegate(list: self)

  package init(grid: Grid) {
    self.grid = grid
    let layout = FlowLayout(
      style: FlowStyle(arrangement: .list, cellSize: 52, spacing: 2, margin: 6))
    collection = CollectionView(slots: SlotList(), layout: layout, router: grid.session.router)
    (collection.dragDelegate, collection.dropDelegate) = (delegate, delegate)
    grid.session.didChange.observe(self) { $0.update() }
    grid.session.preferences.didChange.observe(self) {
      $0.collection.reorderingCadence = $0.grid.session.preferences.cadence
    }
    collection.reorderingCadence = grid.session.preferences.cadence
    update()
  }

  /// The row of the gallery in the grid. None while the grid shows the trash or a search.
  package var selected: SlotID? { grid.contents.gallery?.slot }

  package func gallery(in slot: SlotID?) -> Gallery? {
    slot.flatMap { grid.session.gallery(GalleryID($0.rawValue)) }
  }

  package func select(_ slot: SlotID) {
    guard let gallery = gallery(in: slot) else { return }
    grid.show(gallery.id)
    collection.reveal(slot)
  }

  /// False if the key means nothing here now.
  package func handle(_ key: GridKey) -> Bool {
    let isCarrying: Bool = collection.keyboardDrag != nil
    switch key {
    case .move(let move) where isCarrying: collection.carry(move)
    case .move(let move): collection.slot(from: grid.home.slot, moving: move).map(select)
    case .space, .enter:
      guard isCarrying else { return key == .space && collection.lift(grid.home.slot) }
      collection.dropKeyboardDrag()
    case .escape:
      collection.cancelKeyboardDrag()
      return isCarrying
    case .delete:
      if !isCarrying, let gallery = grid.contents.gallery { grid.session.trashGallery(gallery) }
    }
    return true
  }

  private func update() {
    collection.slots.reload(grid.session.galleries.map { Slot(id: $0.id.slot) })
  }
}

extension GalleryID {
  package var slot: SlotID { SlotID(rawValue) }
}

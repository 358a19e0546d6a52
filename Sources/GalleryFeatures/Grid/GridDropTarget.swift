import DragDrop
import GalleryModel
import Importing

/// What a drop on the grid means.
@MainActor
final class GridDropTarget: CollectionDropDelegate {
  private unowned let grid: Grid

  init(grid: Grid) {
    self.grid = grid
  }

  func collectionView(_ view: CollectionView, canHandle session: DropSession) -> Bool {
    session.localDragSession == nil
      ? OfferType.mayHoldPictures(session.offeredTypes) : session.pictureDrag != nil
  }

  func collectionView(_ view: CollectionView, gapAspectRatioFor session: DropSession) -> Float {
    Tile.loadingAspectRatio
  }

  func collectionView(
    _ view: CollectionView, dropSessionDidUpdate session: DropSession, destination: DropDestination
  ) -> DropProposal {
    guard let drag = session.pictureDrag else { return DropProposal(.copy, intent: .insertAt) }
    return drag.gallery == grid.contents.id
      ? DropProposal(.move, intent: .insertAt) : DropProposal(.forbidden)
  }

  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator) {
    guard coordinator.session.pictureDrag != nil else {
      return grid.session.imports.add(dropOf: coordinator, to: grid.contents)
    }
    grid.session.move(
      coordinator.session.pictureIDs, in: grid.contents, before: coordinator.destination.before)
    for item in coordinator.items {
      if let id = item.sourceID { coordinator.drop(item, toItem: id) }
    }
  }
}

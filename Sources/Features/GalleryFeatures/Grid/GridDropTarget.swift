import DragDrop
import GalleryModel

/// What a drop on the grid means.
@MainActor
final class GridDropTarget: CollectionDropDelegate {
  private unowned let grid: Grid

  init(grid: Grid) {
    self.grid = grid
  }

  func collectionView(_ view: CollectionView, canHandle session: DropSession) -> Bool {
    session.mayHoldPictures
  }

  func collectionView(_ view: CollectionView, dropSessionDidEnter session: DropSession) {
    if session.localDragSession == nil { grid.session.thumbnails.decoders.warmUp(count: 1) }
  }

  func collectionView(_ view: CollectionView, gapAspectRatioFor session: DropSession) -> Float {
    Tile.loadingAspectRatio
  }

  func collectionView(
    _ view: CollectionView, dropSessionDidUpdate session: DropSession, destination: DropDestination
  ) -> DropProposal {
    // The order of the trash and of a search is not the user's.
    guard let gallery = grid.contents.gallery else { return DropProposal(.forbidden) }
    return DropProposal(Transfer(session, to: gallery)?.operation ?? .copy, intent: .insertAt)
  }

  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator) {
    let (session, contents): (LibrarySession, GalleryContents) = (grid.session, grid.contents)
    guard let gallery = contents.gallery else { return }
    guard let transfer = Transfer(coordinator.session, to: gallery) else {
      return session.imports.add(dropOf: coordinator, to: contents)
    }
    if transfer.origin == contents.scope {
      session.move(transfer.ids, in: contents, before: coordinator.destination.before)
    } else {
      // It holds the gap open for the moment that the library needs.
      let place: PlaceholderContext = coordinator.drop(
        toPlaceholder: session.imports.nextUnsavedID())
      session.send(transfer, to: gallery, before: contents.anchor(at: place.id)) {
        [weak grid] ids in
        place.deletePlaceholder()
        if grid?.contents === contents { grid?.reveal(ids, in: gallery) }
      }
    }
    for item in coordinator.items where transfer.moves {
      if let id = item.localObject as? PictureID { coordinator.drop(item, toItem: id.slot) }
    }
  }
}

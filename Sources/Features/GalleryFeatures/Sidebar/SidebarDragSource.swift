import DragDrop
import GalleryModel
import GalleryStore

/// What drags from the sidebar carry: a gallery with those inside it, or a tag.
@MainActor
final class SidebarDragSource: CollectionDragDelegate {
  private let list: GalleryList
  private let handOuts: HandOuts
  private let isMirrored: Bool

  init(list: GalleryList, handOuts: HandOuts, isMirrored: Bool) {
    self.list = list
    self.handOuts = handOuts
    self.isMirrored = isMirrored
  }

  /// Other applications get a gallery as a folder of its own pictures.
  func collectionView(_ view: CollectionView, itemsForBeginning drag: DragSession, at id: SlotID)
    -> [DragItem]
  {
    if let tag = list[id]?.tag {
      return [DragItem(named: tag.name, provider: ItemProvider(), localObject: tag, sourceID: id)]
    }
    guard let gallery = list.gallery(in: id) else { return [] }
    drag.companions = list.galleries.tree.subtree(of: gallery.id).dropFirst().map(\.id.slot)
    let provider = handOuts.begin().folderProvider(named: gallery.name) { library in
      guard gallery.isSmart else { return try library.pictures.all(in: gallery.id) }
      return try library.pictures.all(library.find(in: .gallery(gallery.id)).tiles.map(\.id))
    }
    guard list.galleries.cover(of: gallery) == nil else {
      return [DragItem(itemProvider: provider, localObject: gallery.id, sourceID: id)]
    }
    return [
      DragItem(named: gallery.name, provider: provider, localObject: gallery.id, sourceID: id)
    ]
  }

  /// A gallery is shown by its cover alone, if it has one.
  func collectionView(_ view: CollectionView, dragPreviewParametersFor id: SlotID, in bounds: Rect)
    -> DragPreviewParameters
  {
    if let gallery = list.gallery(in: id), list.galleries.cover(of: gallery) != nil {
      return DragPreviewParameters(
        visibleRect: list.coverFrame(of: id, isMirrored: isMirrored),
        cornerRadius: CellGeometry.cornerRadius)
    }
    return DragPreviewParameters(
      name: list[id]?.title ?? "", in: bounds, inset: 28, height: bounds.height,
      isMirrored: isMirrored)
  }

  func collectionView(
    _ view: CollectionView, dragSessionIsRestrictedToDraggingApplication session: DragSession
  ) -> Bool {
    session.items.first?.localObject is Tag
  }
}

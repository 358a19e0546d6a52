import DragDrop

/// A list of songs that can be put in order by dragging.
@MainActor
final class Playlist: CollectionDragDelegate, CollectionDropDelegate {
  let slots: SlotList
  private let titles: [SlotID: String]

  init(_ songs: [String]) {
    let ids = songs.indices.map { SlotID(Int64($0)) }
    slots = SlotList(ids.map { Slot(id: $0) })
    titles = Dictionary(uniqueKeysWithValues: zip(ids, songs))
  }

  var songs: [String] { slots.itemIDs.compactMap { titles[$0] } }

  func collectionView(
    _ view: CollectionView, itemsForBeginning session: DragSession, at id: SlotID
  ) -> [DragItem] {
    let provider = ItemProvider()
    provider.register("text/plain") { [titles] in Array(titles[id, default: ""].utf8) }
    return [DragItem(itemProvider: provider, sourceID: id)]
  }

  func collectionView(_ view: CollectionView, canHandle session: DropSession) -> Bool {
    view.isSource(of: session)
  }

  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator) {
    slots.move(coordinator.items.compactMap(\.sourceID), before: coordinator.destination.before)
    for item in coordinator.items {
      if let id = item.sourceID { coordinator.drop(item, toItem: id) }
    }
  }
}

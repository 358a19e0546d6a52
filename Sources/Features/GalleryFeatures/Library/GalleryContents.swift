import DragDrop
import GalleryModel
import GalleryStore

/// What a grid can show.
package enum Scope: Hashable, Sendable {
  case gallery(GalleryID)
  case trash
  case search(String)
}

/// The order of a gallery, the trash or a search in memory, shared by every view of it.
@MainActor
package final class GalleryContents {
  package let scope: Scope
  package let slots: SlotList = SlotList()
  /// False until the library has answered. An empty gallery is not shown as such before.
  package private(set) var isLoaded: Bool = false

  var isReloading: Bool = false
  /// It changed again while it was being read.
  var isStale: Bool = false

  private var colors: [PictureID: UInt32] = [:]

  init(scope: Scope) {
    self.scope = scope
  }

  /// Nil for the trash and a search, whose order is not the user's.
  package var gallery: GalleryID? {
    if case .gallery(let id) = scope { id } else { nil }
  }

  /// What a cell is painted with until its thumbnail is there.
  package func averageColor(of id: PictureID) -> UInt32? { colors[id] }

  /// The pictures among `ids`, in display order.
  package func ordered(_ ids: Set<PictureID>) -> [PictureID] {
    guard ids.count > 1 else { return ids.filter { slots[$0.slot] != nil } }
    return slots.slots.pictures(among: ids)
  }

  /// The first saved picture at or after a slot, for an edit to name as its destination.
  func anchor(at slot: SlotID?, skipping moved: Set<PictureID> = []) -> PictureID? {
    guard let start = slot.flatMap(slots.position(of:)) else { return nil }
    return slots.slots[start...].lazy.compactMap(\.id.picture).first { !moved.contains($0) }
  }

  /// Puts newly saved pictures where their drop's placeholder is. The library's order is the same
  /// either way, but it does not know the placeholders of other drops that lie between.
  func place(_ ids: [PictureID], at placeholder: SlotID) {
    guard let first = ids.first, slots[placeholder] != nil, anchor(at: placeholder) == first else {
      return
    }
    slots.move(ids.slots, before: placeholder)
  }

  /// Ends the loading of a picture, wherever its placeholder is by now.
  func commit(_ picture: Picture) {
    let facts: PictureFacts? = picture.original?.facts
    slots.placeholder(picture.id.slot)?.commitInsertion(aspectRatio: facts?.aspectRatio ?? 1) { _ in
      colors[picture.id] = facts?.averageColor
    }
  }

  func apply(_ change: TileChange) {
    switch change {
    case .all(let galleries):
      if let tiles = gallery.flatMap({ galleries[$0] }) { replace(with: tiles) }
    case .some(let removed, let placed):
      let own: [PlacedTile] = placed.filter { $0.gallery == gallery }
      let staying: Set<PictureID> = Set(
        own.filter { slots[$0.tile.id.slot] == $0.tile.slot }.map(\.tile.id))
      slots.remove(removed.filter { !staying.contains($0) }.map(\.slot))
      for entry in own {
        colors[entry.tile.id] = entry.tile.averageColor
        if staying.contains(entry.tile.id) {
          slots.move([entry.tile.id.slot], before: entry.before?.slot)
        } else {
          slots.insert([entry.tile.slot], before: entry.before?.slot)
        }
      }
    }
  }

  func replace(with tiles: [Tile]) {
    let unsaved: [(slots: [Slot], before: SlotID?)] = slots.slots.unsaved
      .map { ([$0], anchor(at: $0.id)?.slot) }
    let contexts: [Slot] = unsaved.flatMap(\.slots)
    colors = Dictionary(minimumCapacity: tiles.count)
    for tile in tiles { colors[tile.id] = tile.averageColor }
    let wasLoaded: Bool = isLoaded
    isLoaded = true
    slots.reload(tiles.slots + contexts)
    if !unsaved.isEmpty { slots.move(unsaved.map { ($0.slots.map(\.id), $0.before) }) }
    if !wasLoaded { slots.didChange.send() }
  }
}

import DragDrop
import GalleryModel
import GalleryStore
import Observation

/// The order of a source's pictures in memory, shared by every view of it.
@MainActor @Observable
package final class GalleryContents: SlotListObserver {
  package let source: Source
  /// False until the library has answered. An empty gallery is not shown as such before.
  package private(set) var isLoaded: Bool = false

  /// Search results that have been edited, and stay in view even if they no longer match.
  @ObservationIgnored var keptInView: Set<PictureID> = []

  private let list: SlotList = SlotList()
  /// Stands for `list` in Observation, since a `SlotList` reports its changes directly.
  private var listVersion: Int = 0
  @ObservationIgnored private var colors: [PictureID: UInt32] = [:]

  init(source: Source) {
    self.source = source
    list.addObserver(self)
  }

  package var slots: SlotList {
    _ = listVersion
    return list
  }

  package var isEmpty: Bool { isLoaded && slots.slots.isEmpty }

  /// What a cell is painted with until its thumbnail is there.
  func averageColor(of id: PictureID) -> UInt32? { colors[id] }

  /// The pictures among `ids`, in display order.
  func ordered(_ ids: Set<PictureID>) -> [PictureID] {
    ids.count > 1 ? slots.slots.pictures(among: ids) : ids.filter { slots[$0.slot] != nil }
  }

  /// The first saved picture at or after a slot, for an edit to name as its destination.
  func anchor(at slot: SlotID?, skipping moved: Set<PictureID> = []) -> PictureID? {
    guard let start = slot.flatMap(list.position(of:)) else { return nil }
    return list.slots[start...].lazy.compactMap(\.id.picture).first { !moved.contains($0) }
  }

  /// Puts newly saved pictures where their drop's placeholder is. The library's order is the same
  /// either way, but it does not know the placeholders of other drops that lie between.
  func place(_ ids: [PictureID], at placeholder: SlotID) {
    guard let first = ids.first, anchor(at: placeholder) == first else { return }
    list.move(ids.slots, before: placeholder)
  }

  package func slotsDidChange() {
    listVersion += 1
  }

  // MARK: Following the library

  /// Placeholders without rows keep their places among the new tiles.
  func replace(with tiles: [Tile]) {
    let unsaved = list.slots.unsaved
    let unsavedPlaces = unsaved.map { (ids: [$0.id], before: anchor(at: $0.id)?.slot) }
    colors = tiles.averageColors
    list.batch(alwaysNotifying: !isLoaded) {
      isLoaded = true
      list.reload(tiles.slots + unsaved)
      if !unsaved.isEmpty { list.move(unsavedPlaces) }
    }
  }

  func apply(_ rows: ChangeSet.PictureRows) {
    let placed = rows.placedTiles.filter { $0.gallery == source.gallery }
    list.batch {
      list.remove(Array(rows.changedTiles.subtracting(placed.map(\.tile.id))).slots)
      let new = placed.map(\.tile).filter { !updateInPlace($0) }
      if !new.isEmpty {
        list.remove(new.map(\.id.slot))
        list.insert(new.slots, before: nil)
      }
      if !placed.allSatisfy(isInPlace) { list.move(Self.runs(of: placed)) }
    }
  }

  /// False if the tile has no slot, or one that cannot become the right one.
  private func updateInPlace(_ tile: Tile) -> Bool {
    colors[tile.id] = tile.averageColor
    guard !tile.isLoading, let placeholder = list.placeholder(tile.id.slot) else {
      return list[tile.id.slot] == tile.slot
    }
    return placeholder.commitInsertion(aspectRatio: tile.aspectRatio) { _ in }
  }

  private func isInPlace(_ placed: ChangeSet.PlacedTile) -> Bool {
    anchor(at: placed.tile.id.slot, skipping: [placed.tile.id]) == placed.before
  }

  /// Groups tiles that stand side by side, each group in front of a picture that has not moved.
  private static func runs(of placed: [ChangeSet.PlacedTile]) -> [(ids: [SlotID], before: SlotID?)]
  {
    var runs: [(ids: [SlotID], before: SlotID?)] = []
    for entry in placed {
      let slot = entry.tile.id.slot
      let earlier = runs.last?.before == slot ? runs.removeLast().ids : []
      runs.append((earlier + [slot], entry.before?.slot))
    }
    return runs
  }
}

import DragDrop
import GalleryModel
import GalleryStore

/// A `TileList` in the form that `GalleryContents` keeps. It is made off the main thread, since it can be very long.
struct ShownList: Sendable {
  /// It has its tiles only if it has their positions.
  private(set) var read: TileList
  let slots: [Slot]
  let colors: AverageColors
  let hasTiles: Bool
  /// Whether it is only the start of a large gallery.
  let isPartial: Bool

  init(_ list: TileList, of source: Source, isPartial: Bool = false) {
    read = list
    slots = list.slots(isFiltered: source.isFiltered)
    colors = AverageColors(of: list.tiles)
    hasTiles = !list.tiles.isEmpty
    self.isPartial = isPartial
    if list.positions.isEmpty { read.tiles = [] }
  }
}

import DragDrop
import GalleryModel

/// Where everything on a board lies. The window and the exports draw from it.
package struct BoardScene: Sendable {
  /// A section's frame, which lies around its pictures.
  package struct Frame: Sendable {
    package let section: Section
    package let pictureCount: Int
    package let rect: Rect
    /// The room for its label, above it.
    package var labelHeight: Double = 0
  }

  /// The pictures from the bottom up, and then the notes, which so are never lost under one.
  package private(set) var items: [BoardItem] = []
  package private(set) var frames: [Frame] = []
  /// The median height of the pictures, which gaps and labels go by.
  package private(set) var unit: Double = 200

  private var indices: [BoardKey: Int] = [:]
  private var emptyFrames: [SectionID: BoardItem] = [:]

  package init() {}

  /// What has no placement is left out, and only the pictures that `isShown` takes are seen.
  package init(_ content: BoardContent, isShown: (PictureID) -> Bool = { _ in true }) {
    var pictures: [BoardItem] = []
    for (section, run) in content.runs {
      for picture in run {
        guard let placement = content.placements[.picture(picture.id)] else { continue }
        var item = BoardItem(
          .picture(picture.id), at: placement, aspectRatio: picture.aspectRatio, in: section?.id)
        item.isHidden = !isShown(picture.id)
        pictures.append(item)
      }
      guard let section else { continue }
      frames.append(Frame(section: section, pictureCount: run.count, rect: .zero))
      if run.isEmpty, let placement = content.placements[.frame(section.id)] {
        emptyFrames[section.id] = BoardItem(
          .frame(section.id), at: placement, aspectRatio: BoardItem.emptyFrameRatio)
      }
    }
    let notes = content.placements.filter(\.key.isNote).map(BoardItem.init(note:at:))
    items =
      pictures.sorted { $0.placement.layer < $1.placement.layer }
      + notes.sorted {
        ($0.placement.layer, $0.placement.y, $0.placement.x) < (
          $1.placement.layer, $1.placement.y, $1.placement.x
        )
      }
    indices = Dictionary(uniqueKeysWithValues: zip(items.lazy.map(\.key), 0...))
    unit = pictures.usualHeight ?? unit
    fitFrames()
  }

  package subscript(key: BoardKey) -> BoardItem? { indices[key].map { items[$0] } }

  /// What is left between pictures that are laid side by side.
  package var gap: Double { unit / 20 }

  package var notes: ArraySlice<BoardItem> {
    items[(items.lastIndex { !$0.key.isNote }.map { $0 + 1 } ?? 0)...]
  }

  package var shownItems: [BoardItem] { items.filter { !$0.isHidden } }

  /// Around all that is seen. Nil if there is nothing.
  package var extent: Rect? { (shownItems.map(\.bounds) + frames.map(\.rect)).union }

  /// The layer of something that is to lie on top.
  package var nextLayer: Int { (items.lazy.map(\.placement.layer).max() ?? 0) + 1 }

  /// The scene in the middle of a gesture, which changes no text. What it gives another layer comes to the top.
  package func moving(_ change: BoardChange) -> BoardScene {
    var moved = self
    var raised: Set<Int> = []
    for case (let key, let placement?) in change {
      if case .frame(let id) = key { moved.emptyFrames[id]?.placement = placement }
      guard let index = indices[key] else { continue }
      moved.items[index].placement = placement
      if placement.layer != items[index].placement.layer, !key.isNote { raised.insert(index) }
    }
    if !raised.isEmpty {
      let pictures = items.indices.dropLast(notes.count)
      let order = pictures.filter { !raised.contains($0) } + raised.sorted() + notes.indices
      moved.items = order.map { moved.items[$0] }
      moved.indices = Dictionary(uniqueKeysWithValues: zip(moved.items.lazy.map(\.key), 0...))
    }
    moved.fitFrames()
    return moved
  }

  /// Whether any of these pictures lies under one that is not among them.
  package func isCovered(_ keys: Set<BoardKey>) -> Bool {
    var lower: [BoardItem] = []
    for item in items where !item.isHidden && !item.key.isNote {
      if keys.contains(item.key) {
        lower.append(item)
      } else if lower.contains(where: { $0.bounds.intersects(item.bounds.inset(by: gap / 4)) }) {
        return true
      }
    }
    return false
  }

  /// The topmost that is seen at a point.
  package func item(at point: Point) -> BoardItem? {
    items.last { $0.bounds.contains(point) && !$0.isHidden && $0.box.contains(point) }
  }

  package func items(touching rect: Rect) -> [BoardItem] {
    items.filter { !$0.isHidden && $0.box.intersects(rect) }
  }

  /// The smallest frame around a point.
  package func frame(at point: Point) -> Frame? {
    frames.filter { $0.rect.contains(point) }.min {
      $0.rect.width * $0.rect.height < $1.rect.width * $1.rect.height
    }
  }

  /// What moves with a frame: its pictures, and the notes that lie in it.
  package func load(of section: SectionID) -> [BoardItem] {
    let own = items.filter {
      $0.key.isNote ? frame(at: $0.placement.center)?.section.id == section : $0.section == section
    }
    return own + [emptyFrames[section]].compactMap { $0 }
  }

  private mutating func fitFrames() {
    guard !frames.isEmpty else { return }
    var extents: [SectionID: Rect] = [:]
    for item in items {
      if let section = item.section {
        extents[section] = extents[section]?.union(item.bounds) ?? item.bounds
      }
    }
    let padding = 0.8 * gap
    frames = frames.compactMap { frame in
      let id = frame.section.id
      let rect = extents[id]?.inset(by: -padding) ?? emptyFrames[id]?.bounds
      return rect.map {
        Frame(
          section: frame.section, pictureCount: frame.pictureCount, rect: $0, labelHeight: unit / 5)
      }
    }
  }
}

import DragDrop
import FlowLayout
import GalleryModel

/// Finds places for what has none on a board. A board on which no picture has been placed is laid out as the grid is.
package struct BoardStart: Sendable {
  private let style: FlowStyle
  private let width: Double

  /// The grid's style and width. The defaults are those of a new window.
  package init(style: FlowStyle = FlowStyle(), width: Double = 950) {
    self.style = style
    self.width = width
  }

  /// They lie clear of all that is placed already.
  package func placements(lackingIn content: BoardContent) -> [BoardKey: Placement] {
    let scene = BoardScene(content)
    guard scene.items.usualHeight == nil else { return newcomers(in: content, beside: scene) }
    let shift = scene.extent.map { Point(x: $0.x - style.margin, y: $0.maxY) } ?? .zero
    return asInGrid(content).filter { content.placements[$0.key] == nil }.mapValues {
      $0.moved(by: shift)
    }
  }

  /// A placement for every picture and every empty section.
  package func asInGrid(_ content: BoardContent) -> [BoardKey: Placement] {
    var cells: [(key: BoardKey?, ratio: Double)] = []
    for (section, pictures) in content.runs {
      if let section {
        cells.append(
          (pictures.isEmpty ? .frame(section.id) : nil, Double(Slot.Heading.open.rawValue)))
      }
      cells += pictures.map { (.picture($0.id), $0.aspectRatio) }
    }
    var placements: [BoardKey: Placement] = [:]
    for case ((let key?, let ratio), var frame) in zip(
      cells, style.frames(of: cells.map { Float($0.ratio) }, width: width))
    {
      if key.picture == nil {
        let height = style.emptySectionHeight
        frame = Rect(
          x: frame.x, y: frame.maxY - height, width: height * BoardItem.emptyFrameRatio,
          height: height)
      } else {
        frame.height -= style.captionHeight
        frame = frame.fitting(aspectRatio: ratio)
      }
      placements[key] = Placement(filling: frame, layer: placements.count)
    }
    return placements
  }

  /// Places for the pictures of a drop, whose shapes are not known yet. The first lies on the point.
  package static func cluster(of count: Int, like first: Placement) -> [Placement] {
    let columns = max(Int(Double(count).squareRoot().rounded(.up)), 1)
    return (0..<count).map { index in
      var placement = first.moved(
        by: Point(x: Double(index % columns), y: Double(index / columns)) * (1.05 * first.size))
      placement.layer += index
      return placement
    }
  }

  /// Those of a section that has a frame go to the right of it, so that it stretches over as little as it can.
  /// The rest go below everything.
  private func newcomers(in content: BoardContent, beside scene: BoardScene) -> [BoardKey:
    Placement]
  {
    var placements: [BoardKey: Placement] = [:]
    var taken = scene.items.map(\.bounds) + scene.frames.map(\.rect)
    let firstLayer = scene.nextLayer
    for (section, pictures) in content.runs {
      var cells: [(key: BoardKey, ratio: Double)] = pictures.map {
        (.picture($0.id), $0.aspectRatio)
      }
      if let section, pictures.isEmpty { cells = [(.frame(section.id), BoardItem.emptyFrameRatio)] }
      cells.removeAll { content.placements[$0.key] != nil }
      guard !cells.isEmpty, let all = taken.union else { continue }
      let frames: [Rect]
      if let section, let own = scene.items.filter({ $0.section == section.id }).extent {
        let right =
          taken.filter { $0.y < own.maxY && $0.maxY > own.y }.map(\.maxX).max() ?? own.maxX
        let height = min(scene.unit, own.height)
        let rowCount = ((own.height + scene.gap) / (height + scene.gap)).rounded(.down)
        let length = cells.reduce(0) { $0 + $1.ratio * height + scene.gap }
        frames = Self.rows(
          of: cells.map(\.ratio),
          in: Rect(
            x: right + scene.gap, y: own.y, width: length / max(rowCount, 1), height: height),
          gap: scene.gap)
      } else {
        let height = pictures.isEmpty ? scene.unit / 3 : scene.unit
        let width = max(all.width - height, 1.2 * Double(cells.count).squareRoot() * height)
        let top = all.maxY + (content.headings.isEmpty ? 1 : 6) * scene.gap
        frames = Self.rows(
          of: cells.map(\.ratio), in: Rect(x: all.x, y: top, width: width, height: height),
          gap: scene.gap)
      }
      for (cell, frame) in zip(cells, frames) {
        placements[cell.key] = Placement(filling: frame, layer: firstLayer + placements.count)
      }
      taken += frames
    }
    return placements
  }

  /// `first` is the first row. A row ends with the picture that reaches its width.
  private static func rows(of ratios: [Double], in first: Rect, gap: Double) -> [Rect] {
    var corner = Point(x: first.x, y: first.y)
    return ratios.map { ratio in
      if corner.x >= first.maxX { corner = Point(x: first.x, y: corner.y + first.height + gap) }
      let cell = Rect(
        x: corner.x, y: corner.y, width: min(ratio, 5) * first.height, height: first.height)
      corner.x = cell.maxX + gap
      return cell.fitting(aspectRatio: ratio)
    }
  }
}

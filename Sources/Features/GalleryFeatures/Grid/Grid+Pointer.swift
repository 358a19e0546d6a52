import DragDrop
import GalleryModel

package struct Modifiers: OptionSet, Sendable {
  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }

  package static let control: Modifiers = Modifiers(rawValue: 1)
  package static let shift: Modifiers = Modifiers(rawValue: 2)
}

/// What the held button is doing.
enum Press {
  /// It becomes a click if it is released before a drag begins.
  case picture(PictureID, Modifiers)
  /// `start` is in content coordinates and `pointer` in the view's. `kept` stays selected.
  case band(start: Point, pointer: Point, kept: Set<PictureID>, scroller: AutoScroller)
}

extension Grid {
  /// In content coordinates.
  package var rubberBand: Rect? {
    guard case .band(let start, let pointer, _, _) = press else { return nil }
    return Rect(corner: start, opposite: collection.contentPoint(pointer))
  }

  package func picture(at point: Point) -> PictureID? {
    collection.cell(at: point)?.slot?.id.picture
  }

  package func press(at point: Point, modifiers: Modifiers) {
    collection.cancelKeyboardDrag()
    guard let id = picture(at: point) else {
      if modifiers.isEmpty { selection.replace(with: []) }
      press = .band(
        start: collection.contentPoint(point), pointer: point, kept: selection.ids,
        scroller: AutoScroller())
      return
    }
    // A selection is narrowed only at the release, so that it can be dragged by any of its pictures.
    if modifiers.isEmpty, !selection.ids.contains(id) { selection = Selection([id]) }
    press = .picture(id, modifiers)
  }

  package func movePress(to point: Point) {
    guard case .band(let start, _, let kept, var scroller) = press else { return }
    scroller.aim(y: point.y, viewHeight: collection.height)
    press = .band(start: start, pointer: point, kept: kept, scroller: scroller)
    selectBand(keeping: kept)
  }

  package func release() {
    if case .picture(let id, let modifiers) = press {
      select(id, modifiers: modifiers, toggles: true)
    }
    press = nil
  }

  /// A drag or a scroll has taken the press over.
  package func cancelPress() {
    press = nil
  }

  /// A context menu is about the selection if it opens on it, and else about what it opens on.
  package func prepareMenu(at point: Point) {
    collection.cancelKeyboardDrag()
    guard let id = picture(at: point) else { return selection.replace(with: []) }
    if selection.ids.contains(id) {
      selection.moveCursor(to: id)
    } else {
      selection = Selection([id])
    }
  }

  /// Scrolls while the rubber band is held near an edge. False when there is no need to call again.
  package func advanceRubberBand(by seconds: Double) -> Bool {
    guard case .band(let start, let pointer, let kept, var scroller) = press,
      scroller.direction != 0
    else { return false }
    collection.scrollOffset += scroller.advance(by: seconds)
    press = .band(start: start, pointer: pointer, kept: kept, scroller: scroller)
    selectBand(keeping: kept)
    return true
  }

  func select(_ id: PictureID, modifiers: Modifiers, toggles: Bool) {
    let slots: SlotList = contents.slots
    if modifiers.contains(.shift), let from = slots.position(of: (selection.anchor ?? id).slot),
      let to = slots.position(of: id.slot)
    {
      let range: [PictureID] = slots.slots[min(from, to)...max(from, to)].compactMap(\.id.picture)
      selection.extend(to: id, range: range, adding: modifiers.contains(.control))
    } else if !modifiers.contains(.control) {
      selection = Selection([id])
    } else if toggles {
      selection.toggle(id)
    } else {
      selection.moveCursor(to: id)
    }
  }

  private func selectBand(keeping kept: Set<PictureID>) {
    guard let rubberBand else { return }
    let touched: [PictureID] = collection.slotIDs(in: rubberBand).compactMap(\.picture)
    selection.replace(with: kept.union(touched))
    if let first = touched.first { selection.moveCursor(to: first) }
  }
}

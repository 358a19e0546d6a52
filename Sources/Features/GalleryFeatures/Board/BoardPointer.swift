import Boards
import DragDrop
import GalleryModel
import Localization
import Messages
import Observation
import Texts

/// What the pointer or a finger does on a board short of a drag: clicks, taps, the handles, the rubber band and
/// panning. Its points are the view's.
@MainActor @Observable
package final class BoardPointer {
  enum Hit {
    case handle(BoardHandles.Handle)
    case item(BoardItem)
    case label(BoardScene.Frame)
    case nothing
  }

  private enum Press {
    /// It becomes a click if it is released before a drag begins.
    case click(BoardKey, Modifiers)
    /// A finger selects nothing until it is lifted, since it may be about to pan.
    case touch(start: Point)
    case pan(last: Point)
    case handle(HandleDrag)
    /// `start` is the board's, and `kept` was selected before.
    case band(start: Point, kept: [BoardKey])
  }

  /// In the view's points, whatever the zoom.
  private static let labelHeights: ClosedRange<Double> = 16...26

  /// In the board's coordinates, while one is being drawn.
  package private(set) var rubberBand: Rect?
  /// While it is held, a press pans.
  package var isSpaceHeld: Bool = false
  /// Whether a press on empty space pans, and needs a key to draw the rubber band.
  @ObservationIgnored package var pansOnEmptySpace: Bool = false
  /// Nil while the pointer is elsewhere.
  @ObservationIgnored package var hoverPoint: Point?

  private let shown: ShownBoard
  private let selection: BoardSelection
  private let camera: BoardCamera
  private let commands: BoardCommands
  private let notes: NoteEditor
  private let viewer: Viewer
  private let prompting: Prompting
  @ObservationIgnored private var press: Press?

  init(commands: BoardCommands, notes: NoteEditor, viewer: Viewer, prompting: Prompting) {
    shown = commands.shown
    selection = commands.selection
    camera = commands.camera
    self.commands = commands
    self.notes = notes
    self.viewer = viewer
    self.prompting = prompting
  }

  /// Whether the press is the pointer's own, and so begins no drag.
  var ownsPress: Bool {
    switch press {
    case .pan, .handle, .band: true
    case .click, .touch, nil: false
    }
  }

  /// The CSS name of the pointer's shape at a point.
  package func cursor(at point: Point) -> String? {
    guard !isSpaceHeld else { return "grab" }
    guard let handles, let handle = handles.handle(at: point, reach: Self.reach(isTouch: false))
    else { return nil }
    guard handle != .knob else { return "crosshair" }
    let offset = point - handles.box.rect.center
    return offset.x * offset.y > 0 ? "nwse-resize" : "nesw-resize"
  }

  package func press(at point: Point, modifiers: Modifiers, isTouch: Bool = false) {
    cancelPress()
    notes.finish()
    let hit = hit(at: point, isTouch: isTouch)
    if isSpaceHeld {
      press = .pan(last: point)
    } else if case .handle(let handle) = hit, let handles {
      let items = selection.items(in: shown.scene)
      press = .handle(
        HandleDrag(of: handle, among: handles, items: items, at: point, camera: camera))
    } else if isTouch {
      press = .touch(start: point)
    } else {
      press(on: hit, at: point, modifiers: modifiers)
    }
  }

  package func movePress(to point: Point, modifiers: Modifiers = []) {
    switch press {
    case .touch(let start) where point.distance(to: start) > GridPointer.longestTap:
      press = .pan(last: start)
      movePress(to: point)
    case .pan(let last):
      camera.pan(by: point - last)
      press = .pan(last: point)
    case .handle(let drag):
      let change = drag.change(at: camera.boardPoint(point), inSteps: modifiers.contains(.shift))
      shown.gesture = ShownBoard.Gesture(change: change, isResizing: true)
    case .band(let start, let kept):
      let band = Rect(corner: start, opposite: camera.boardPoint(point))
      rubberBand = band
      selection.select(kept + shown.scene.items(touching: band).map(\.key))
    case .touch, .click, nil: break
    }
  }

  package func release() {
    switch press {
    case .click(let key, let modifiers):
      if modifiers.isEmpty { selection.select([key]) } else { selection.toggle(key) }
    case .touch(let start): tap(at: start)
    case .handle: commands.commit(shown.gesture.change)
    case .pan, .band, nil: break
    }
    cancelPress()
  }

  /// A drag, a pinch or Escape has taken the press over. Returns whether there was one.
  @discardableResult
  package func cancelPress() -> Bool {
    if rubberBand != nil { rubberBand = nil }
    guard let cancelled = press.take() else { return false }
    if case .handle = cancelled { shown.gesture = ShownBoard.Gesture() }
    return true
  }

  package func doubleClick(at point: Point) {
    cancelPress()
    switch hit(at: point, takesHandles: false) {
    case .item(let item):
      if let id = item.key.picture { viewer.open(id) } else { notes.edit(item.key) }
    case .label(let frame):
      selection.select(frame: frame.section.id)
      prompting.renameSection()
    case .nothing, .handle: notes.begin(at: point)
    }
  }

  /// A context menu is about the selection if it opens on it, and else about what it opens on.
  package func prepareMenu(at point: Point) {
    cancelPress()
    notes.finish()
    notes.menuPoint = point
    switch hit(at: point, takesHandles: false) {
    case .item(let item):
      if selection.contains(item.key) {
        selection.add(item.key)
      } else {
        selection.select([item.key])
      }
    case .label(let frame): selection.select(frame: frame.section.id)
    case .nothing, .handle: selection.select([])
    }
  }

  func hit(at point: Point, isTouch: Bool = false, takesHandles: Bool = true) -> Hit {
    if takesHandles, let handle = handles?.handle(at: point, reach: Self.reach(isTouch: isTouch)) {
      return .handle(handle)
    }
    let scene = shown.scene
    let item = scene.item(at: camera.boardPoint(point))
    if item?.key.isNote != true,
      let frame = scene.frames.last(where: {
        Self.label(of: $0, camera: camera)?.contains(point) == true
      })
    {
      return .label(frame)
    }
    return item.map(Hit.item) ?? .nothing
  }

  /// Where a frame's label stands in the view. Nil if the frame is out of view, or too small for one.
  package static func label(of frame: BoardScene.Frame, camera: BoardCamera) -> Rect? {
    let rect = camera.viewRect(frame.rect)
    let height = min(
      max(frame.labelHeight * camera.zoom, labelHeights.lowerBound), labelHeights.upperBound
    ).rounded()
    guard rect.width >= 40, rect.intersects(camera.bounds.inset(by: -height)) else { return nil }
    let width = min(NoteText(frame.label).width * (height / 3 + 5) + 10, max(rect.width, 80), 320)
    return Rect(x: rect.x, y: rect.y - height, width: width, height: height)
  }

  private var handles: BoardHandles? {
    BoardHandles(around: selection.items(in: shown.scene), camera: camera)
  }

  private static func reach(isTouch: Bool) -> Double { isTouch ? 24 : 9 }

  private func press(on hit: Hit, at point: Point, modifiers: Modifiers) {
    switch hit {
    case .item(let item):
      // A selection is narrowed only at the release, so that it can be dragged by any of its items.
      if modifiers.isEmpty, !selection.contains(item.key) { selection.select([item.key]) }
      press = .click(item.key, modifiers)
    case .label(let frame): selection.select(frame: frame.section.id)
    case .nothing, .handle:
      if modifiers.isEmpty { selection.select([]) }
      let kept = selection.items(in: shown.scene).map(\.key)
      press =
        pansOnEmptySpace && modifiers.isEmpty
        ? .pan(last: point) : .band(start: camera.boardPoint(point), kept: kept)
    }
  }

  /// A tap adds an item to the selection or takes it out, since a finger has no Ctrl key.
  private func tap(at point: Point) {
    switch hit(at: point, takesHandles: false) {
    case .item(let item): selection.toggle(item.key)
    case .label(let frame): selection.select(frame: frame.section.id)
    case .nothing, .handle: selection.select([])
    }
  }
}

extension BoardScene.Frame {
  package var label: String {
    let name = section.displayName.shortened(to: 40)
    return section.isFolded
      ? tr(pictureCount, "\(name) · {n} folded away") : "\(name) · \(grouped(pictureCount))"
  }
}

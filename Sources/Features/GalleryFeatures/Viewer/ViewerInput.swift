import DragDrop
import GalleryModel
import Observation

/// What the keys, the pointer and fingers do in the viewer, short of a drag. The crop tool and the
/// eyedropper take them while they are out.
@MainActor @Observable
package final class ViewerInput {
  private static let zoomStep: Double = 1.25
  private static let panStep: Double = 80
  private static let nudge: Double = 8
  /// A swipe that goes this far turns to the next picture.
  private static let swipeLength: Double = 70

  /// How far a swipe has pulled the picture aside.
  package private(set) var swipe: Double = 0

  private let viewer: Viewer
  private let layout: ViewerLayout
  private let cropping: Cropping
  private let eyedropper: Eyedropper
  private let isMirrored: Bool
  @ObservationIgnored private var press: (start: Point, last: Point, isTouch: Bool)?
  @ObservationIgnored private var pointer: Point?

  init(
    viewer: Viewer, layout: ViewerLayout, cropping: Cropping, eyedropper: Eyedropper,
    isMirrored: Bool
  ) {
    self.viewer = viewer
    self.layout = layout
    self.cropping = cropping
    self.eyedropper = eyedropper
    self.isMirrored = isMirrored
  }

  /// Whether a press is a tool's, and so begins no drag.
  package var hasTool: Bool { cropping.box != nil || eyedropper.isOut }

  /// Where the eyedropper starts.
  var focusPoint: Point { pointer ?? layout.current?.area.center ?? .zero }

  package func putToolsAway() {
    cropping.cancel()
    eyedropper.cancel()
  }

  // MARK: Keys

  /// False if the key means nothing here.
  package func handle(_ key: ViewerKey) -> Bool {
    if cropping.box != nil { return handle(cropping: key) }
    if let point = eyedropper.point, handle(key, pickingAt: point) { return true }
    switch key {
    case .zoomIn: layout.zoom(by: Self.zoomStep)
    case .zoomOut: layout.zoom(by: 1 / Self.zoomStep)
    case .fit: layout.setZoom(0)
    case .actualSize: layout.setZoom(1)
    case .arrow(let direction, _, let held) where held.contains(.control):
      layout.pan(x: -direction.x * Self.panStep, y: -direction.y * Self.panStep)
    case .arrow(let direction, _, _) where direction.y != 0 && viewer.comparison != nil:
      focusPane(inRow: direction.y)
    case .arrow(_, let move, _), .grid(.move(let move)): viewer.go(move)
    case .step(let direction): viewer.step(direction)
    case .grid(.space) where viewer.picture?.original?.facts.kind ?? .picture != .picture:
      viewer.togglePlayback()
    case .grid(.space): layout.toggleZoom(around: pointer)
    case .grid(.escape), .grid(.enter): viewer.close()
    case .grid(.delete): return false
    }
    return true
  }

  private func handle(cropping key: ViewerKey) -> Bool {
    switch key {
    case .grid(.enter): cropping.apply()
    case .grid(.escape): cropping.cancel()
    case .arrow(let direction, _, let held):
      guard let placement = layout.current?.placement else { break }
      let length = held.contains(.control) ? placement.pixelLength : Self.nudge
      let step = Point(x: direction.x * length, y: direction.y * length)
      cropping.nudge(by: step, resizes: held.contains(.shift), on: placement)
    default: break
    }
    return true
  }

  private func handle(_ key: ViewerKey, pickingAt point: Point) -> Bool {
    switch key {
    case .grid(.enter): eyedropper.pick()
    case .grid(.escape): eyedropper.cancel()
    case .arrow(let direction, _, let held) where !held.contains(.control):
      let length = held.contains(.shift) ? 1 : Self.nudge
      eyedropper.move(
        to: Point(x: point.x + direction.x * length, y: point.y + direction.y * length))
    default: return false
    }
    return true
  }

  /// Goes to the nearest compared picture above (-1) or below (1).
  private func focusPane(inRow direction: Double) {
    guard let from = layout.current?.area.center else { return }
    let beyond = layout.panes.filter { ($0.area.center.y - from.y) * direction > 0 }
    let nearest = beyond.min {
      $0.area.center.distance(to: from) < $1.area.center.distance(to: from)
    }
    if let nearest { viewer.open(nearest.id) }
  }

  // MARK: The pointer and fingers

  /// Nil when the pointer leaves.
  package func hover(at point: Point?) {
    pointer = point
    if let point { eyedropper.move(to: point) }
  }

  package func press(at point: Point, isTouch: Bool = false) {
    press = (point, point, isTouch)
    eyedropper.move(to: point)
    if let placement = layout.current?.placement { cropping.press(at: point, on: placement) }
    if !hasTool, paneToTakeOut(at: point) == nil { focusPane(at: point) }
  }

  /// Makes the compared picture at a point the current one.
  package func focusPane(at point: Point) {
    if let pane = layout.pane(at: point), !pane.isCurrent { viewer.open(pane.id) }
  }

  private func paneToTakeOut(at point: Point) -> PictureID? {
    guard viewer.comparison != nil else { return nil }
    return layout.panes.first {
      ViewerLayout.Pane.takeOutButton(under: $0.visibleFrame).contains(point)
    }?.id
  }

  package func movePress(to point: Point) {
    guard let (start, last, isTouch) = press, let pane = layout.current else { return }
    press?.last = point
    if hasTool {
      eyedropper.move(to: point)
      if let placement = pane.placement { cropping.movePress(to: point, on: placement) }
    } else if isTouch, pane.magnifier.isFitted, viewer.comparison == nil {
      swipe = point.x - start.x
    } else {
      layout.pan(x: point.x - last.x, y: point.y - last.y, at: start)
    }
  }

  package func release() {
    if let press, !hasTool, let id = paneToTakeOut(at: press.start),
      id == paneToTakeOut(at: press.last)
    {
      viewer.takeOut(id)
    }
    if press != nil { eyedropper.pick() }
    press = nil
    endSwipe()
  }

  /// A drag or a pinch has taken the press over.
  package func cancelPress() {
    press = nil
    if swipe != 0 { swipe = 0 }
  }

  package func doubleClick(at point: Point) {
    if cropping.box != nil { cropping.apply() } else { layout.toggleZoom(around: point) }
  }

  package func zoom(by factor: Double, around pivot: Point? = nil) {
    cancelPress()
    layout.zoom(by: factor, around: pivot ?? pointer)
  }

  /// Two fingers on a touchpad pan a zoomed picture, and swipe a fitted one.
  package func scroll(x: Double, y: Double) {
    guard layout.current?.magnifier.isFitted == true else {
      return layout.pan(x: -x, y: -y, at: pointer)
    }
    if !hasTool, viewer.comparison == nil, abs(x) > abs(y) { swipe -= x }
  }

  package func endSwipe() {
    guard swipe != 0 else { return }
    if abs(swipe) >= Self.swipeLength { viewer.go((swipe < 0) != isMirrored ? .next : .previous) }
    swipe = 0
  }
}

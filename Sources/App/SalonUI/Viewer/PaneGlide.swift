import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge

/// Moves compared pictures to their new places when one leaves, comes back or is swapped.
@MainActor
struct PaneGlide {
  private static let seconds: Double = 0.25

  private var order: [PictureID] = []
  private var last: [PictureID: (room: Rect, frame: Rect)] = [:]
  private var starts: [PictureID: (room: Rect, frame: Rect)] = [:]
  private var easing: Easing = .finished

  func isAnimating(at time: Double) -> Bool { easing.progress(at: time) < 1 }

  mutating func follow(_ panes: [ViewerLayout.Pane], at time: Double, animates: Bool) {
    if panes.map(\.id) != order {
      order = panes.map(\.id)
      starts = last
      easing =
        animates && order.contains { last[$0] != nil }
        ? Easing(start: time, duration: Self.seconds) : .finished
    }
    last = Dictionary(uniqueKeysWithValues: panes.map { ($0.id, place(of: $0, at: time)) })
  }

  func place(of pane: ViewerLayout.Pane, at time: Double) -> (room: Rect, frame: Rect) {
    let progress = easing.progress(at: time)
    guard progress < 1, let start = starts[pane.id] else {
      return (pane.area, pane.magnifier.frame)
    }
    return (
      start.room.interpolated(to: pane.area, by: progress),
      start.frame.interpolated(to: pane.magnifier.frame, by: progress)
    )
  }
}

import CGtkShim

/// Calls a closure before each frame of a widget, for only as long as there is something to do.
@MainActor
package final class FrameTicker {
  private typealias Tick = @MainActor () -> Bool

  /// Gets the seconds since the last frame, and returns whether it wants another.
  package var step: @MainActor (Double) -> Bool = { _ in false }

  private let widget: Widget
  private var isRunning: Bool = false
  private var isWanted: Bool = false
  private var last: Double = 0
  private var clock: OpaquePointer?
  private var pending: (@MainActor () -> Void)?

  package init(_ widget: Widget) {
    self.widget = widget
  }

  /// The time of the frame being made, in seconds.
  package var now: Double {
    Double(
      gtk_widget_get_frame_clock(widget.widget).map(gdk_frame_clock_get_frame_time)
        ?? g_get_monotonic_time()) / 1e6
  }

  package func start() {
    isWanted = true
    guard !isRunning else { return }
    isRunning = true
    last = 0
    let tick: Tick = { [weak self] in self?.tick() ?? false }
    gtk_widget_add_tick_callback(
      widget.widget, { _, _, box in Box<Tick>.open(box) { tick in tick().gboolean } },
      Box.retain(tick), releaseBox)
  }

  /// To be called during a layout. What `work` changes is laid out in the same frame.
  func afterLayout(_ work: @escaping @MainActor () -> Void) {
    pending = work
    guard let current = gtk_widget_get_frame_clock(widget.widget) else { return }
    gdk_frame_clock_request_phase(current, GDK_FRAME_CLOCK_PHASE_LAYOUT)
    guard current != clock else { return }
    clock = current
    Object.retaining(current).on("layout") { [weak self] _ in self?.pending.take()?() }
  }

  private func tick() -> Bool {
    let time: Double = now
    // After a stall, going on is better than catching up in one jump.
    let elapsed: Double = last == 0 ? 0 : min(time - last, 0.1)
    last = time
    isWanted = false
    isRunning = step(elapsed) || isWanted
    return isRunning
  }
}

/// A value's way from 0 to 1 over a time, fast at first.
package struct Easing {
  package static let finished: Easing = Easing(start: 0, duration: 0)

  package let start: Double
  package let duration: Double

  package init(start: Double, duration: Double) {
    self.start = start
    self.duration = duration
  }

  package func progress(at time: Double) -> Double {
    guard duration > 0 else { return 1 }
    let left: Double = 1 - min(max((time - start) / duration, 0), 1)
    return 1 - left * left * left
  }
}

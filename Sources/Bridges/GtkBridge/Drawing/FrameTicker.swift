import CGtkShim

/// Calls a closure before each frame of a widget, for only as long as there is something to do.
@MainActor
package final class FrameTicker {
  private typealias Tick = @MainActor () -> Bool

  /// Gets the seconds since the last frame, and returns whether it wants another.
  package var step: @MainActor (Double) -> Bool = { _ in false }

  private let widget: Widget
  private var isRunning: Bool = false
  /// Set by `start`, so that a call from inside `step` keeps the ticker running.
  private var isWanted: Bool = false
  private var lastFrameTime: Double = 0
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
    lastFrameTime = 0
    let tick: Tick = { [weak self] in self?.tick() ?? false }
    gtk_widget_add_tick_callback(
      widget.widget, { _, _, box in Box<Tick>.open(box) { tick in tick().gboolean } },
      Box.retain(tick), releaseBox)
  }

  /// Runs `work` after the layout that is under way, and lays out its changes in the same frame.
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
    // The step is capped, so that an animation resumes after a stall instead of jumping.
    let elapsed: Double = lastFrameTime == 0 ? 0 : min(time - lastFrameTime, 0.1)
    lastFrameTime = time
    isWanted = false
    isRunning = step(elapsed) || isWanted
    return isRunning
  }
}

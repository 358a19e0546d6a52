import CGtkShim

/// The progress of an animation from 0 to 1, which starts fast and slows down. Times are in seconds.
///
/// It is a plain value, so that one tick can move any number of cells. `AdwTimedAnimation` is an
/// object with a tick callback of its own, and a reflow would make one for every cell on screen.
package struct Easing {
  package static let finished: Easing = Easing(start: 0, duration: 0)

  package let start: Double
  package let duration: Double

  package init(start: Double, duration: Double) {
    self.start = start
    self.duration = duration
  }

  /// The share of its time that has passed, for what should change evenly.
  package func share(at time: Double) -> Double {
    duration > 0 ? min(max((time - start) / duration, 0), 1) : 1
  }

  /// Exactly 1 once the animation is over.
  package func progress(at time: Double) -> Double {
    guard duration > 0, time < start + duration else { return 1 }
    return adw_easing_ease(ADW_EASE_OUT_CUBIC, share(at: time))
  }
}

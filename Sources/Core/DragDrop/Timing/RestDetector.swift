/// Tells a pointer that rests from one that travels.
@MainActor
final class RestDetector {
  private static let delay: Duration = .milliseconds(400)
  /// A hand that trembles by less than this is still resting.
  private static let tolerance: Double = 5

  private(set) var isResting: Bool = false
  var didRest: @MainActor () -> Void = {}

  private let countdown: Countdown
  private var restingPoint: Point?

  init(clock: any DragClock) {
    countdown = Countdown(clock: clock)
  }

  func follow(_ point: Point) {
    if let restingPoint, point.distance(to: restingPoint) <= Self.tolerance { return }
    restingPoint = point
    isResting = false
    countdown.start(Self.delay) { [weak self] in
      self?.isResting = true
      self?.didRest()
    }
  }

  func reset() {
    countdown.cancel()
    restingPoint = nil
    isResting = false
  }
}

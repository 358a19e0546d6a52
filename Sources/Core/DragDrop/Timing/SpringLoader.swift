/// How far an item is from springing open under a resting drag.
public enum SpringLoadingState: Sendable {
  case inactive
  /// The pointer is on the item.
  case possible
  /// The item flashes, just before it opens.
  case activating
  case activated
}

/// Opens the item that a drag rests on.
@MainActor
final class SpringLoader {
  private static let restDelay: Duration = .milliseconds(600)
  private static let flashDelay: Duration = .milliseconds(200)
  /// A pointer that moves further than this is not resting.
  private static let tolerance: Double = 12

  private(set) var target: SlotID?
  private(set) var state: SpringLoadingState = .inactive {
    didSet { if state != oldValue { stateDidChange() } }
  }
  var stateDidChange: @MainActor () -> Void = {}
  var activate: @MainActor (SlotID) -> Void = { _ in }

  private let countdown: Countdown
  private var restingPoint: Point = .zero

  init(clock: any DragClock) {
    countdown = Countdown(clock: clock)
  }

  func hover(over id: SlotID?, at point: Point) {
    let isResting: Bool = point.distance(to: restingPoint) <= Self.tolerance
    if id == target, isResting || state == .activated { return }
    target = id
    restingPoint = point
    countdown.cancel()
    state = id == nil ? .inactive : .possible
    guard let id else { return }
    countdown.start(Self.restDelay) { [weak self] in
      self?.state = .activating
      self?.countdown.start(Self.flashDelay) { [weak self] in
        self?.state = .activated
        self?.activate(id)
      }
    }
  }
}

/// Tells any number of observers that something changed, without keeping them alive.
@MainActor
package final class ChangeSignal {
  private struct Observer {
    weak var owner: AnyObject?
    let notify: @MainActor (AnyObject) -> Void
  }

  private static var held: [ChangeSignal]?

  private var observers: [Observer] = []

  package init() {}

  /// Calls `action` at every change, for as long as `owner` lives.
  package func observe<Owner: AnyObject>(
    _ owner: Owner, _ action: @escaping @MainActor (Owner) -> Void
  ) {
    observers.removeAll { $0.owner == nil }
    observers.append(Observer(owner: owner) { if let owner = $0 as? Owner { action(owner) } })
  }

  package func remove(_ owner: AnyObject) {
    observers.removeAll { $0.owner === owner }
  }

  /// Runs many changes, and sends each of their signals once, at the end.
  package static func coalescing(_ changes: () -> Void) {
    guard held == nil else { return changes() }
    held = []
    changes()
    for signal in held.take() ?? [] { signal.send() }
  }

  package func send() {
    if let waiting = Self.held {
      if !waiting.contains(where: { $0 === self }) { Self.held?.append(self) }
      return
    }
    for observer in observers {
      if let owner = observer.owner { observer.notify(owner) }
    }
  }
}

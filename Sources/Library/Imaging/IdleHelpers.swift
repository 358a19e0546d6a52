import Dispatch
import Synchronization

/// The helper processes that are waiting for work. They are all killed once none has been used for a while.
package final class IdleHelpers: Sendable {
  private struct State {
    var processes: [HelperProcess] = []
    /// When the processes are killed. Nil while no timer runs, so that an idle Salon never wakes.
    var expiry: DispatchTime?
  }

  private let lifetimeSeconds: Int
  private let timers: DispatchQueue = DispatchQueue(label: "salon.decoders.idle")
  private let state: Mutex<State> = Mutex(State())

  package init(lifetimeSeconds: Int) {
    self.lifetimeSeconds = lifetimeSeconds
  }

  var processIDs: [Int32] { state.withLock { $0.processes.compactMap(\.id) } }

  package func take() -> HelperProcess? {
    state.withLock { $0.processes.popLast() }
  }

  package func add(_ process: HelperProcess) {
    state.withLock { state in
      let expiry: DispatchTime = .now() + .seconds(lifetimeSeconds)
      if state.expiry == nil { startTimer(until: expiry) }
      state.expiry = expiry
      state.processes.append(process)
    }
  }

  /// Gives the processes a whole new lifetime. False if none has been used within the last one.
  func postponeExpiry() -> Bool {
    state.withLock { state in
      guard state.expiry != nil else { return false }
      state.expiry = .now() + .seconds(lifetimeSeconds)
      return true
    }
  }

  private func startTimer(until expiry: DispatchTime) {
    timers.asyncAfter(deadline: expiry) { [weak self] in self?.timerDidFire() }
  }

  private func timerDidFire() {
    state.withLock { state in
      if let expiry = state.expiry, expiry > .now() {
        startTimer(until: expiry)
      } else {
        state = State()
      }
    }
  }
}

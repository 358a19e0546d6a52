import CGtkShim
import Scheduling

extension Reaction {
  /// A reaction that keeps widgets current. It runs again before GTK handles the next event, so a key
  /// that is typed ahead finds the actions and the focus as the last event left them.
  package static func updatingWidgets(_ body: @escaping @MainActor () -> Void) -> Reaction {
    Reaction(schedule: runBeforeNextEvent, body)
  }

  package static func runBeforeNextEvent(_ work: @escaping @MainActor () -> Void) {
    typealias Work = @MainActor () -> Void
    g_idle_add_full(
      G_PRIORITY_HIGH,
      { box in
        Box<Work>.open(box) { work in work() }
        return false.gboolean
      }, Box<Work>.retain(work), releaseBox)
  }
}

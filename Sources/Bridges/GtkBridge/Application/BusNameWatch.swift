import CGtkShim

/// Tells whether a service on the session bus is running, for as long as the watch is held. It never
/// starts the service.
@MainActor
package final class BusNameWatch {
  private typealias Handler = @MainActor (Bool) -> Void

  private let id: guint

  package init(_ name: String, isRunning handler: @escaping @MainActor (Bool) -> Void) {
    id = g_bus_watch_name(
      G_BUS_TYPE_SESSION, name, SALON_WATCH_WITHOUT_STARTING,
      { _, _, _, box in Box<Handler>.open(box) { handler in handler(true) } },
      { _, _, box in Box<Handler>.open(box) { handler in handler(false) } },
      Box<Handler>.retain(handler), releaseBox)
  }

  deinit {
    g_bus_unwatch_name(id)
  }
}

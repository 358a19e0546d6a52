import CGtkShim

/// Tells whether the system's battery saver is on, for as long as the watch is held.
@MainActor
package final class PowerSaverWatch {
  /// Called after each change.
  package var didChange: @MainActor () -> Void = {}

  private let monitor: Object = Object(
    taking: UnsafeMutableRawPointer(g_power_profile_monitor_dup_default()))

  package init() {
    monitor.on("notify::power-saver-enabled") { [weak self] _ in self?.didChange() }
  }

  package var isOn: Bool { g_power_profile_monitor_get_power_saver_enabled(monitor.opaque) != 0 }
}

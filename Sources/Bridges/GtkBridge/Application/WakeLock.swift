import CGtkShim

/// Keeps the screen and the computer from sleeping for as long as it is held.
@MainActor
package final class WakeLock {
  private let application: Application
  /// Zero if the desktop has refused.
  private let cookie: guint

  package init(of application: Application, for window: Window, reason: String) {
    self.application = application
    cookie = gtk_application_inhibit(application.cast(), window.cast(), SALON_INHIBIT_SLEEP, reason)
  }

  isolated deinit {
    if cookie != 0 { gtk_application_uninhibit(application.cast(), cookie) }
  }
}

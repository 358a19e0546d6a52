import CGtkShim
import GLibBridge
import Localization
import Posix
import Scheduling

/// Handing files and addresses to other applications.
extension Window {
  /// Opens a URL in the desktop's default application.
  package func open(address: String) {
    launch { salon_launch(cast(), address, $0, $1) }
  }

  /// Shows a file in the file manager, or at least opens its folder.
  package func reveal(_ path: FilePath) {
    Task {
      do {
        try await BlockingQueue.files.run(priority: .visible) {
          try FileManagerService.reveal(path, cancellation: $0)
        }
      } catch {
        // A sandbox may not talk to the file manager, so the portal is asked.
        launch(path, by: salon_launch_folder_of)
      }
    }
  }

  /// Asks which application should open a file, and starts it.
  package func chooseApplication(toOpen path: FilePath) {
    guard !Installation.isFlatpak else { return launch(path, by: salon_launch_asking) }
    let file = Ref(taking: g_file_new_for_uri(path.uri))
    let dialog = Object.retaining(OpaquePointer(salon_app_dialog_new(cast(), file.opaque)))
    // GTK owns a window until it is destroyed, so the handler needs no reference.
    let window: UnsafeMutablePointer<GtkWindow> = dialog.cast()
    dialog.on("response") { [weak self] arguments in
      defer { gtk_window_destroy(window) }
      guard arguments.int(0) == SALON_RESPONSE_OK, let chosen = salon_app_dialog_get_app(window)
      else { return }
      let app = Ref(taking: chosen)
      Task {
        do {
          try Self.launch(app, opening: await Self.path(path, asSeenBy: app))
        } catch {
          self?.showMessage(tr("The Application Did Not Start"), body: explain(error))
        }
      }
    }
    gtk_window_present(window)
  }

  private func launch(
    _ path: FilePath,
    by start: (
      UnsafeMutablePointer<GtkWindow>?, OpaquePointer?, SalonLaunchedFunc?, UnsafeMutableRawPointer?
    ) -> Void
  ) {
    let file = Ref(taking: g_file_new_for_uri(path.uri))
    withExtendedLifetime(file) { launch { start(cast(), file.opaque, $0, $1) } }
  }

  /// Calls one of the shim's launchers, and tells the user if it fails.
  private func launch(_ start: (SalonLaunchedFunc, UnsafeMutableRawPointer) -> Void) {
    typealias Handler = @MainActor (UnsafePointer<CChar>?) -> Void
    let handler: Handler = { [weak self] in
      self?.report($0, heading: tr("The Application Did Not Start"))
    }
    start(
      { box, failure in
        Box<Handler>.open(box, with: failure) { $0($1) }
        releaseBox(box)
      }, Box.retain(handler))
  }

  /// A Snap cannot read hidden folders, so it gets the file through the portal. Flatpak's launcher
  /// does that by itself.
  private static func path(_ path: FilePath, asSeenBy app: Ref) async throws -> FilePath {
    guard let snap = Snap.portalID(of: app) else { return path }
    return try await BlockingQueue.files.run(priority: .visible) {
      try DocumentPortal(cancellation: $0).export(path, to: snap)
    }
  }

  private static func launch(_ app: Ref, opening path: FilePath) throws {
    let context = Ref(taking: gdk_display_get_app_launch_context(gdk_display_get_default()))
    let file = Ref(taking: g_file_new_for_uri(path.uri))
    var files = GList(data: file.raw, next: nil, prev: nil)
    _ = try withExtendedLifetime(file) {
      try GLibError.check { g_app_info_launch(app.opaque, &files, context.cast(), $0) }
    }
  }
}

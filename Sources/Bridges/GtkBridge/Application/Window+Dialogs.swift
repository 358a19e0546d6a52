import CGtkShim
import GLibBridge
import Localization
import Posix
import Scheduling

extension Window {
  /// Shows a page in a modal window of its own, which closes with Escape.
  package func showPanel(_ title: String, _ page: SettingsPage, width: Int, height: Int) {
    let panel = Widget(taking: g_object_ref(adw_window_new()))
    let content = Stack(.vertical, [Widget(taking: adw_header_bar_new()), page])
    adw_window_set_content(panel.cast(), content.widget)
    gtk_window_set_title(panel.cast(), title)
    gtk_window_set_transient_for(panel.cast(), cast())
    gtk_window_set_destroy_with_parent(panel.cast(), 1)
    gtk_window_set_modal(panel.cast(), 1)
    gtk_window_set_default_size(panel.cast(), Int32(width), Int32(height))
    let shortcuts = panel.add(gtk_shortcut_controller_new())
    gtk_shortcut_controller_add_shortcut(
      shortcuts.opaque,
      gtk_shortcut_new(
        gtk_shortcut_trigger_parse_string("Escape"), gtk_named_action_new("window.close")))
    gtk_window_present(panel.cast())
  }

  package func showAbout(comments: String, licence: String, translators: String) {
    salon_show_about(
      cast(), Installation.applicationID, Installation.version, escapingMarkup(comments),
      escapingMarkup(licence), translators)
  }

  /// Opens a URL in the desktop's default application.
  package func open(address: String) {
    salon_show_uri(cast(), address)
  }

  /// Shows a file in the file manager, or at least opens its folder.
  package func reveal(_ path: FilePath) {
    Task {
      do {
        try await BlockingQueue.files.run(priority: .visible) {
          try FileManagerService.reveal(path, cancellation: $0)
        }
      } catch {
        open(address: path.parent.uri)
      }
    }
  }

  /// Asks which application should open a file, and starts it.
  package func chooseApplication(toOpen path: FilePath) {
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

import CGtkShim
import Posix

/// The one running instance for an ID. A second launch hands its request to the first, and exits.
package final class Application: Object {
  package init(id: String, name: String) {
    g_set_prgname(name.lowercased())
    g_set_application_name(name)
    super.init(taking: adw_application_new(id, SALON_APPLICATION_HANDLES_COMMAND_LINE))
  }

  /// Returns false if there is no display. Without a GPU it selects the cairo renderer: software GL
  /// costs half a second at the start, 100 MB, and a whole core while anything moves.
  package static func openDisplay() -> Bool {
    let hasGPU: Bool = ["/dev/dri/renderD128", "/dev/dri/renderD129", "/dev/nvidiactl", "/dev/dxg"]
      .contains { FileSystem.exists(FilePath($0)) }
    guard !hasGPU, g_getenv("GSK_RENDERER") == nil else { return gtk_init_check() != 0 }
    let hasDisableVariable = gtk_get_minor_version() >= 16
    let name = hasDisableVariable ? "GDK_DISABLE" : "GDK_DEBUG"
    let wasUnset = g_getenv(name) == nil
    g_setenv(name, hasDisableVariable ? "gl,vulkan" : "gl-disable", 0)
    // The applications that Salon starts must not inherit the variable.
    defer { if wasUnset { g_unsetenv(name) } }
    guard gtk_init_check() != 0 else { return false }
    g_object_set_data(
      UnsafeMutablePointer(gdk_display_get_default()), "gsk-renderer",
      UnsafeMutableRawPointer(mutating: g_intern_string("cairo")))
    return true
  }

  /// Lets Swift's main actor run on GLib's main loop.
  package static func attachMainActor() {
    salon_main_queue_attach()
  }

  /// Returns the exit status. `handle` gets the `request` of this launch and of each later one.
  package func run(request: String, style: String, handle: @escaping @MainActor (String) -> Void)
    -> Int32
  {
    on("startup") { [weak self] _ in
      Self.attachMainActor()
      salon_style_add(style)
      Self.addIcons()
      self?.followContrast()
    }
    on("command-line") { arguments in
      let list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>? =
        g_application_command_line_get_arguments(
          UnsafeMutablePointer(arguments.pointer(0)), nil)
      defer { g_strfreev(list) }
      let words: [String] = strings(
        in: UnsafeRawPointer(list)?.assumingMemoryBound(to: UnsafePointer<CChar>?.self))
      handle(words.dropFirst().first ?? "")
    }
    return withStringList(["salon", request]) { list in
      list.withMemoryRebound(to: UnsafeMutablePointer<CChar>?.self, capacity: 3) {
        g_application_run(cast(), 2, $0)
      }
    }
  }

  /// Whether the user's language is written from right to left.
  package static var isMirrored: Bool { gtk_widget_get_default_direction() == GTK_TEXT_DIR_RTL }

  package static var isDark: Bool {
    adw_style_manager_get_dark(adw_style_manager_get_default()) != 0
  }

  /// Gives every window the class `high-contrast` while that is on, which only GTK 4.20's CSS could ask for itself.
  private func followContrast() {
    let styles = Object.retaining(adw_style_manager_get_default())
    let update: @MainActor (SignalArguments) -> Void = { _ in
      let isOn = adw_style_manager_get_high_contrast(adw_style_manager_get_default()) != 0
      let windows = gtk_window_get_toplevels()
      for index in 0..<g_list_model_get_n_items(windows) {
        Widget(taking: g_list_model_get_item(windows, index)).setStyle("high-contrast", isOn)
      }
    }
    styles.on("notify::high-contrast", update)
    on("window-added", update)
  }

  /// Adds Salon's icons, since the icon theme may not search the prefix that Salon is installed in.
  private static func addIcons() {
    Installation.shared("icons").withCString {
      gtk_icon_theme_add_search_path(gtk_icon_theme_get_for_display(gdk_display_get_default()), $0)
    }
    gtk_window_set_default_icon_name(Installation.applicationID)
  }

  /// Keeps the application running, even with no window, until `release`.
  package func hold() {
    g_application_hold(cast())
  }

  package func release() {
    g_application_release(cast())
  }
}

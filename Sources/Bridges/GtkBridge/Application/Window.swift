import CGtkShim
import Posix

package final class Window: Widget {
  private var shortcuts: Object?

  package init(of application: Application, width: Int, height: Int) {
    // GTK owns the reference that a new window comes with.
    super.init(taking: g_object_ref(adw_application_window_new(application.cast())))
    gtk_window_set_default_size(cast(), Int32(width), Int32(height))
    shortcuts = add(gtk_shortcut_controller_new())
    // Each library runs under an application ID of its own, which no desktop file has, so the
    // compositor is told the usual one.
    on("map") { [weak self] _ in
      if let self { salon_window_set_application_id(cast(), Installation.applicationID) }
    }
  }

  package var isActive: Bool { gtk_window_is_active(cast()) != 0 }

  /// Whether the focus is in a text field.
  package var isTyping: Bool {
    guard let focus = gtk_window_get_focus(cast()) else { return false }
    return [gtk_text_get_type(), gtk_text_view_get_type()].contains {
      g_type_check_instance_is_a(
        UnsafeMutableRawPointer(focus).assumingMemoryBound(to: GTypeInstance.self), $0) != 0
    }
  }

  /// The size that it has, or would have if it were not maximized.
  package var size: (width: Int, height: Int) {
    var width: Int32 = 0
    var height: Int32 = 0
    gtk_window_get_default_size(cast(), &width, &height)
    return (Int(width), Int(height))
  }

  package var isMaximized: Bool {
    get { gtk_window_is_maximized(cast()) != 0 }
    set { salon_object_set_boolean(raw, "maximized", newValue.gboolean) }
  }

  package var isFullScreen: Bool {
    get { gtk_window_is_fullscreen(cast()) != 0 }
    set { salon_object_set_boolean(raw, "fullscreened", newValue.gboolean) }
  }

  package func onFullScreenChange(_ handler: @escaping @MainActor () -> Void) {
    on("notify::fullscreened") { _ in handler() }
  }

  /// `handler` gets the width, at a time when widgets may change.
  package func onResize(_ handler: @escaping @MainActor (Double) -> Void) {
    var lastWidth: Int = 0
    onLayout { [weak self] width in
      guard width != lastWidth else { return }
      lastWidth = width
      Task { if let self, self.isVisible { handler(self.bounds.width) } }
    }
  }

  /// Calls `handler` now, and whenever the desktop's font or text size has changed.
  package func followLineHeight(_ handler: @escaping @MainActor (Double) -> Void) {
    handler(lineHeight)
    var last = lineHeight
    // A new font changes the layout of every label, and so that of the window.
    onLayout { [weak self] _ in
      guard let height = self?.lineHeight, height != last else { return }
      last = height
      Task { handler(height) }
    }
  }

  private func onLayout(_ handler: @escaping @MainActor (_ width: Int) -> Void) {
    on("realize") { [weak self] _ in
      guard let self else { return }
      Object.retaining(gtk_native_get_surface(opaque)).on("layout") { handler($0.int(0)) }
    }
  }

  /// Sees the keys that no widget has used. Return whether the key was used.
  package func onUnusedKey(_ handler: @escaping @MainActor (KeyPress) -> Bool) {
    add(gtk_event_controller_key_new()).ask("key-pressed") { handler(KeyPress($0)) }
  }

  package func setContent(_ content: Widget) {
    adw_application_window_set_content(cast(), content.widget)
  }

  package func setTitle(_ title: String) {
    gtk_window_set_title(cast(), title)
  }

  /// Keeps it in front of another, which a window manager may not do for a full-screen one.
  package func stay(above parent: Window) {
    gtk_window_set_transient_for(cast(), parent.cast())
  }

  /// Makes it a dialog of another window, which waits until it is closed.
  package func beModal(over parent: Window) {
    stay(above: parent)
    gtk_window_set_modal(cast(), 1)
    gtk_window_set_destroy_with_parent(cast(), 1)
  }

  package func present() {
    gtk_window_present(cast())
  }

  package func close() {
    salon_close_dialogs(cast())
    gtk_window_close(cast())
  }

  /// The window closes only if `handler` returns true.
  package func onCloseRequest(_ handler: @escaping @MainActor () -> Bool) {
    ask("close-request") { _ in !handler() }
  }

  package func onActivation(_ handler: @escaping @MainActor () -> Void) {
    on("notify::is-active") { [weak self] _ in if self?.isActive == true { handler() } }
  }

  /// Shortcuts are written as `<Control>z`. A text field that has the focus gets them first. Menus
  /// show a toggle as a check box.
  @discardableResult
  package func addAction(
    _ name: String, isToggle: Bool = false, shortcuts keys: [String] = [],
    _ run: @escaping @MainActor () -> Void
  ) -> Action {
    for key in keys {
      gtk_shortcut_controller_add_shortcut(
        shortcuts?.opaque,
        gtk_shortcut_new(
          gtk_shortcut_trigger_parse_string(key), gtk_named_action_new("win.\(name)")))
    }
    let action: OpaquePointer? =
      isToggle
      ? g_simple_action_new_stateful(name, nil, g_variant_new_boolean(0))
      : g_simple_action_new(name, nil)
    return install(action) { _ in run() }
  }

  /// An action that takes a value. If it is given a `state`, menus show its options as radio buttons.
  @discardableResult
  package func addAction(
    _ name: String, state: String? = nil, choose: @escaping @MainActor (String) -> Void
  ) -> Action {
    let type: OpaquePointer? = g_variant_type_new("s")
    defer { g_variant_type_free(type) }
    let action: OpaquePointer? =
      state.map { g_simple_action_new_stateful(name, type, g_variant_new_string($0)) }
      ?? g_simple_action_new(name, type)
    return install(action) { choose(String(cString: g_variant_get_string($0.pointer(0), nil))) }
  }

  private func install(
    _ pointer: OpaquePointer?, activate: @escaping @MainActor (SignalArguments) -> Void
  ) -> Action {
    let action = Action(taking: UnsafeMutableRawPointer(pointer))
    action.on("activate", activate)
    g_action_map_add_action(opaque, action.opaque)
    return action
  }
}

package final class Action: Object {
  package func setEnabled(_ isEnabled: Bool) {
    g_simple_action_set_enabled(opaque, isEnabled.gboolean)
  }

  package func setChecked(_ isChecked: Bool) {
    g_simple_action_set_state(opaque, g_variant_new_boolean(isChecked.gboolean))
  }

  package func setState(_ state: String) {
    g_simple_action_set_state(opaque, g_variant_new_string(state))
  }
}

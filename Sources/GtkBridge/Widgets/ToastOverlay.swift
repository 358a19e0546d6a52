import CGtkShim

package final class ToastOverlay: Widget {
  /// The toast on screen, if the next one may take its place.
  private var replaceable: Object?

  package init(_ child: Widget) {
    super.init(taking: adw_toast_overlay_new())
    adw_toast_overlay_set_child(opaque, child.widget)
  }

  /// Shows plain text at once. An important toast that is interrupted comes back afterwards.
  package func show(
    _ text: String, isImportant: Bool, button: (label: String, run: @MainActor () -> Void)?
  ) {
    dismissPassing()
    let toast: Object = Object(taking: UnsafeMutableRawPointer(adw_toast_new(escapingMarkup(text))))
    adw_toast_set_priority(toast.opaque, ADW_TOAST_PRIORITY_HIGH)
    adw_toast_set_timeout(toast.opaque, isImportant ? 12 : 6)
    if let button {
      adw_toast_set_button_label(toast.opaque, button.label)
      toast.on("button-clicked") { _ in button.run() }
    }
    if !isImportant {
      replaceable = toast
      toast.on("dismissed") { [weak self, weak toast] _ in
        if self?.replaceable === toast { self?.replaceable = nil }
      }
    }
    adw_toast_overlay_add_toast(opaque, OpaquePointer(g_object_ref(toast.raw)))
  }

  /// Takes away a toast that is not important, once it is out of date.
  package func dismissPassing() {
    guard let toast = replaceable.take() else { return }
    withExtendedLifetime(toast) { adw_toast_dismiss(toast.opaque) }
  }
}

import CGtkShim

/// Shows one toast at a time. libadwaita 1.2 uses freed memory if a toast has left before it has fully
/// arrived, so a new message takes over the toast that is there, and each toast finishes its entrance.
package final class ToastOverlay: Widget {
  private struct Message {
    let text: String
    let isImportant: Bool
    let button: (label: String, run: @MainActor () -> Void)?
  }

  private static let mostWaiting: Int = 5

  private var shown: (toast: Object, message: Message)?
  /// The next is last.
  private var waiting: [Message] = []
  /// The seconds that the toast still needs to arrive.
  private var entrance: Double = 0
  private var isOutdated: Bool = false
  private var ticker: FrameTicker?

  package init(_ child: Widget) {
    super.init(taking: adw_toast_overlay_new())
    adw_toast_overlay_set_child(opaque, child.widget)
    ticker = FrameTicker(child)
    ticker?.step = { [weak self] in self?.step(by: $0) ?? false }
    // The overlay's own Escape would not wait for the entrance.
    add(gtk_event_controller_key_new()).ask("key-pressed") { [weak self] in
      guard let self, KeyPress($0).name == "Escape", shown != nil, entrance > 0 else {
        return false
      }
      isOutdated = true
      return true
    }
  }

  /// Shows plain text. An important message that is interrupted comes back afterwards.
  package func show(
    _ text: String, isImportant: Bool, button: (label: String, run: @MainActor () -> Void)?
  ) {
    let message: Message = Message(text: text, isImportant: isImportant, button: button)
    let interrupted: [Message] = waiting + (shown.map { [$0.message] } ?? [])
    waiting = interrupted.filter { $0.isImportant && $0.text != text }.suffix(Self.mostWaiting)
    if let shown { return present(message, in: shown.toast) }
    waiting.append(message)
    ticker?.start()
  }

  /// Takes away a message that is not important, once it is out of date.
  package func dismissPassing() {
    waiting.removeAll { !$0.isImportant }
    isOutdated = shown?.message.isImportant == false
    ticker?.start()
  }

  /// Returns whether it needs another frame.
  private func step(by seconds: Double) -> Bool {
    guard let toast = shown?.toast else { return showNext() }
    entrance -= seconds
    setButtonsUsable(entrance <= 0)
    if entrance <= 0, isOutdated { withExtendedLifetime(toast) { adw_toast_dismiss(toast.opaque) } }
    return entrance > 0
  }

  private func showNext() -> Bool {
    guard let message = waiting.last else { return false }
    guard gtk_widget_get_first_child(widget) == gtk_widget_get_last_child(widget) else {
      return true
    }
    let toast: Object = Object(taking: UnsafeMutableRawPointer(adw_toast_new("")))
    toast.on("button-clicked") { [weak self] _ in self?.shown.take()?.message.button?.run() }
    toast.on("dismissed") { [weak self] _ in
      self?.shown = nil
      self?.ticker?.start()
    }
    waiting.removeLast()
    present(message, in: toast)
    entrance = animates ? 0.4 : 0
    setButtonsUsable(false)
    return true
  }

  private func setButtonsUsable(_ areUsable: Bool) {
    gtk_widget_set_can_target(gtk_widget_get_last_child(widget), areUsable.gboolean)
    gtk_widget_set_can_focus(gtk_widget_get_last_child(widget), areUsable.gboolean)
  }

  private func present(_ message: Message, in toast: Object) {
    (shown, isOutdated) = ((toast, message), false)
    adw_toast_set_title(toast.opaque, escapingMarkup(message.text))
    adw_toast_set_timeout(toast.opaque, message.isImportant ? 12 : 6)
    adw_toast_set_button_label(toast.opaque, message.button?.label)
    // For a toast that is already there, this starts its time anew.
    adw_toast_overlay_add_toast(opaque, OpaquePointer(g_object_ref(toast.raw)))
  }
}

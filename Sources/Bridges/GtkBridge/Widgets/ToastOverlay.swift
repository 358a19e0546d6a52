import CGtkShim
import Localization

/// Shows one toast at a time over a child. A new message replaces the one that is shown.
///
/// `AdwToastOverlay` is not used. In libadwaita 1.2, which Debian 12 ships, it uses freed memory if
/// a toast is dismissed while it slides in, as Escape, a click or a hidden window can cause. This
/// class must stay while 1.2 is supported, so using Adw's on newer versions would only add code.
package final class ToastOverlay: Widget {
  private struct Message {
    let text: String
    let isImportant: Bool
    let button: (label: String, run: @MainActor () -> Void)?
    /// What is shown in place of the text.
    var content: (@MainActor () -> Widget)?
    var waitsToBeSeen: Bool = false
  }

  private static let waitingLimit: Int = 5

  private let label: Label = Label().wrapping(lines: 5).leading().styled("heading").expanding(
    horizontally: true)
  private let slot: Stack = Stack(.horizontal).expanding(horizontally: true)
  private let toast: Stack = Stack(.horizontal, spacing: 6).styled("osd", "toast")
  private let revealer: Revealer
  private var button: Button?
  private var shown: Message?
  /// Important messages that were interrupted. The last one is shown next.
  private var waiting: [Message] = []
  private var timer: Task<Void, any Error>?
  private var isHovered: Bool = false
  private var lastClick: ContinuousClock.Instant?

  package init(_ child: Widget) {
    revealer = Revealer(toast, by: .slidingUp).aligned(.center, .end).styled("toast-place")
    super.init(taking: gtk_overlay_new())
    gtk_overlay_set_child(opaque, child.widget)
    gtk_overlay_add_overlay(opaque, revealer.widget)

    let action = Button("") { [weak self] in self?.runButton() }
    let close = Button(icon: "window-close-symbolic", name: tr("Close")) { [weak self] in
      self?.dismiss()
    }.styled("circular", "flat")
    for control in [action, close] { control.aligned(.center, .center) }
    toast.setChildren([label, slot, action, close])
    button = action
    toast.onHover { [weak self] point in
      self?.isHovered = point != nil
      if point == nil { self?.restartTimer() }
    }
    toast.onFocusLeave { [weak self] in self?.restartTimer() }
    // Escape dismisses the toast only if no widget inside the overlay has handled it.
    add(gtk_event_controller_key_new()).ask("key-pressed") { [weak self] in
      guard let self, shown != nil, KeyPress($0).name == "Escape" else { return false }
      dismiss()
      return true
    }
  }

  /// Shows plain text. An important message that is interrupted comes back afterwards.
  package func show(
    _ text: String, isImportant: Bool, waitsToBeSeen: Bool = false,
    button: (label: String, run: @MainActor () -> Void)?
  ) {
    interrupt(
      with: Message(
        text: text, isImportant: isImportant, button: button, waitsToBeSeen: waitsToBeSeen))
  }

  /// Shows the result of long work, which stays until it is closed or interrupted, since the user may be away.
  /// `content` is asked each time that it appears, and `text` tells it from other messages.
  package func show(result text: String, content: @escaping @MainActor () -> Widget) {
    interrupt(
      with: Message(
        text: text, isImportant: true, button: nil, content: content, waitsToBeSeen: true))
  }

  /// Dismisses the shown message, unless it is important.
  package func dismissTransient() {
    if shown?.isImportant == false { dismiss() }
  }

  package func dismiss() {
    present(waiting.popLast())
  }

  private func interrupt(with message: Message) {
    shown?.waitsToBeSeen = false
    let interrupted: [Message] = waiting + (shown.map { [$0] } ?? [])
    waiting = interrupted.filter { $0.isImportant && $0.text != message.text }.suffix(
      Self.waitingLimit)
    present(message)
  }

  private func runButton() {
    // The second half of a double click must not press the next message's button.
    if let lastClick, lastClick.duration(to: .now) <= .milliseconds(400) { return }
    lastClick = .now
    let run: (@MainActor () -> Void)? = shown?.button?.run
    dismiss()
    run?()
  }

  private func present(_ message: Message?) {
    shown = message
    revealer.setRevealed(message != nil)
    restartTimer()
    guard let message else { return }
    label.text = message.text
    label.isVisible = message.content == nil
    slot.isVisible = message.content != nil
    slot.setChildren(message.content.map { [$0()] } ?? [])
    button?.setLabel(message.button?.label ?? "")
    button?.isVisible = message.button != nil
  }

  /// A toast stays while the pointer or the focus is on it.
  private func restartTimer() {
    timer.take()?.cancel()
    guard let shown, !shown.waitsToBeSeen else { return }
    timer = Task { [weak self] in
      try await Task.sleep(for: .seconds(shown.isImportant ? 12 : 6))
      try Task.checkCancellation()
      if let self, !isHovered, !toast.hasFocusWithin { dismiss() }
    }
  }
}

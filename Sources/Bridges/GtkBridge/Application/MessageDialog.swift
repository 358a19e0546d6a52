import CGtkShim
import Localization

/// A modal message with a button that dismisses it and, if it asks something, one that acts.
package final class MessageDialog: Object {
  package typealias Answer = (label: String, run: @MainActor () -> Void)

  /// How readily its question can be answered with yes.
  package enum Kind {
    /// Enter confirms.
    case usual
    /// Enter cancels, and the confirming button is red.
    case destructive
    /// Enter and Space cancel, since it may open while the user is typing.
    case unasked
  }

  package func setCanConfirm(_ canConfirm: Bool) {
    salon_message_set_enabled(cast(), "confirm", canConfirm.gboolean)
  }

  /// `handler` runs if it is closed with no other answer.
  package func onCancel(_ handler: @escaping @MainActor () -> Void) {
    on("response::close") { _ in Task { handler() } }
  }

  fileprivate func addCloseButton() {
    salon_message_add_button(cast(), "close", tr("Close"), ADW_RESPONSE_SUGGESTED)
    salon_message_set_default(cast(), "close")
  }

  fileprivate func addAnswers(
    _ kind: Kind, label: String, run: @escaping @MainActor () -> Void, alternative: Answer?
  ) {
    salon_message_add_button(cast(), "close", tr("Cancel"), ADW_RESPONSE_DEFAULT)
    if let alternative {
      salon_message_add_button(cast(), "alternative", alternative.label, ADW_RESPONSE_DEFAULT)
      on("response::alternative") { _ in Task { alternative.run() } }
    }
    salon_message_add_button(
      cast(), "confirm", label,
      kind == .destructive ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED)
    salon_message_set_default(cast(), kind == .usual ? "confirm" : "close")
    // The answer runs once the dialog has gone. If it closed the dialog's parent before that,
    // libadwaita 1.2 would disconnect handlers from the freed window, and log criticals.
    on("response::confirm") { _ in Task { run() } }
  }
}

extension Window {
  /// Shows plain text. `field` is the first text field inside `extra`.
  @discardableResult
  package func showMessage(
    _ heading: String, body: String = "", extra: Widget? = nil, field: Widget? = nil,
    kind: MessageDialog.Kind = .usual,
    alternative: MessageDialog.Answer? = nil, confirm: MessageDialog.Answer? = nil
  ) -> MessageDialog {
    let message = MessageDialog(taking: salon_message_new(cast(), heading, body, extra?.widget))

    if let confirm {
      message.addAnswers(kind, label: confirm.label, run: confirm.run, alternative: alternative)
    } else {
      message.addCloseButton()
    }
    salon_message_present(message.cast(), cast(), (field ?? extra as? TextField)?.widget)
    return message
  }
}

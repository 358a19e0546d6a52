import CGtkShim
import Localization
import Posix

extension Window {
  /// Shows plain text with a button that dismisses it and, if `confirm` is given, one that acts.
  package func showMessage(
    _ heading: String, body: String = "", extra: Widget? = nil, isDestructive: Bool = false,
    confirm: (label: String, run: @MainActor () -> Void)? = nil
  ) {
    let message: Object = Object.retaining(
      OpaquePointer(salon_message_new(cast(), heading, body, extra?.widget)))
    salon_message_add_button(
      message.cast(), "close", confirm == nil ? tr("Close") : tr("Cancel"),
      (confirm == nil).gboolean)
    if let confirm {
      salon_message_add_button(message.cast(), "confirm", confirm.label, 1)
      if isDestructive { salon_message_set_destructive(message.cast(), "confirm") }
      message.on("response::confirm") { _ in confirm.run() }
    }
    gtk_window_present(message.cast())
    if extra is TextField { extra?.grabFocus() }
  }

  package func showPanel(_ title: String, _ page: SettingsPage, width: Int, height: Int) {
    let panel: Object = Object.retaining(OpaquePointer(salon_panel_new(cast(), title, page.widget)))
    gtk_window_set_default_size(panel.cast(), Int32(width), Int32(height))
    gtk_window_present(panel.cast())
  }

  package func showAbout(comments: String, licence: String, translators: String) {
    salon_show_about(
      cast(), Installation.applicationID, Installation.version, escapingMarkup(comments),
      escapingMarkup(licence), translators)
  }

  package struct Choice {
    let label: String
    let options: [String]

    package init(label: String, options: [String]) {
      self.label = label
      self.options = options
    }
  }

  /// `chosen` gets a URI, and the index of the option that was picked for each choice.
  package func chooseDestination(
    _ title: String, name: String, choices: [Choice],
    chosen: @escaping @MainActor (String, [Int]) -> Void
  ) {
    // Nothing else owns such a dialog, so its handler does until the answer.
    var held: Object? = Object(taking: salon_destination_new(cast(), title, name))
    guard let dialog = held else { return }
    for choice in choices {
      withStringList(choice.options) {
        salon_destination_add_choice(dialog.cast(), choice.label, $0)
      }
    }
    dialog.on("response") { arguments in
      guard let dialog = held.take(),
        let uri = String(taking: salon_destination_get_uri(dialog.cast(), Int32(arguments.int(0))))
      else { return }
      let picks: [Int] = choices.map { choice in
        salon_destination_get_choice(dialog.cast(), choice.label).flatMap {
          choice.options.firstIndex(of: String(cString: $0))
        } ?? 0
      }
      chosen(uri, picks)
    }
    gtk_native_dialog_show(dialog.cast())
  }

  package func open(address: String) {
    salon_show_uri(cast(), address)
  }

  package func chooseApplication(toOpen uri: String) {
    salon_open_with(cast(), uri)
  }

  /// `chosen` gets URIs, and none if the dialog is dismissed.
  package func chooseFiles(
    _ title: String, filter: (name: String, mimeTypes: [String]),
    chosen: @escaping @MainActor ([String]) -> Void
  ) {
    typealias Chosen = @MainActor ([String]) -> Void
    withStringList(filter.mimeTypes) { types in
      salon_choose_files(
        cast(), title, filter.name, types,
        { box, uris in
          Box<Chosen>.open(box, with: strings(in: uris)) { $0($1) }
          releaseBox(box)
        }, Box<Chosen>.retain(chosen))
    }
  }
}

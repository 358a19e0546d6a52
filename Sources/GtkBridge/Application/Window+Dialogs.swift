import CGtkShim

extension Window {
  /// Shows plain text with a button that dismisses it and, if `confirm` is given, one that acts.
  package func showMessage(
    _ heading: String, body: String = "", extra: Widget? = nil, isDestructive: Bool = false,
    confirm: (label: String, run: @MainActor () -> Void)? = nil
  ) {
    let message: Object = Object.retaining(
      OpaquePointer(salon_message_new(cast(), heading, body, extra?.widget)))
    salon_message_add_button(
      message.cast(), "close", confirm == nil ? "Close" : "Cancel", (confirm == nil).gboolean)
    if let confirm {
      salon_message_add_button(message.cast(), "confirm", confirm.label, 1)
      if isDestructive { salon_message_set_destructive(message.cast(), "confirm") }
      message.on("response::confirm") { _ in confirm.run() }
    }
    gtk_window_present(message.cast())
    if extra is TextField { extra?.grabFocus() }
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

import CGtkShim
import GLibBridge

extension Window {
  /// Asks where to save, starting in the `folder` with this URI. `chosen` gets a URI, and is not called if the
  /// dialog is dismissed.
  package func chooseDestination(
    _ title: String, in folder: String? = nil, name: String,
    chosen: @escaping @MainActor (String) -> Void
  ) {
    let start = folder.map { Ref(taking: g_file_new_for_uri($0)) }
    let dialog = withExtendedLifetime(start) {
      Object(taking: salon_save_dialog_new(cast(), title, start?.opaque, name))
    }
    Self.askForOneFile(dialog, chosen: chosen)
  }

  /// Asks for files to open. A filter without MIME types shows all files. `chosen` gets URIs, and
  /// none if the dialog is dismissed.
  package func chooseFiles(
    _ title: String, filter: (name: String, mimeTypes: [String]),
    chosen: @escaping @MainActor ([String]) -> Void
  ) {
    let fileFilter = Ref(taking: gtk_file_filter_new())
    gtk_file_filter_set_name(fileFilter.opaque, filter.name)
    if filter.mimeTypes.isEmpty { gtk_file_filter_add_pattern(fileFilter.opaque, "*") }
    for type in filter.mimeTypes { gtk_file_filter_add_mime_type(fileFilter.opaque, type) }
    let dialog = Object(taking: salon_open_dialog_new(cast(), title, fileFilter.opaque))
    Self.showFileChooser(dialog) { dialog, isAccepted in
      guard isAccepted else { return chosen([]) }
      let files = Ref(taking: salon_open_dialog_get_files(dialog.cast()))
      let uris = (0..<g_list_model_get_n_items(files.opaque)).compactMap {
        Self.uri(of: Ref(taking: g_list_model_get_item(files.opaque, $0)))
      }
      chosen(uris)
    }
  }

  /// Asks for a folder. `chosen` gets its URI, and is not called if the dialog is dismissed.
  package func chooseFolder(_ title: String, chosen: @escaping @MainActor (String) -> Void) {
    Self.askForOneFile(Object(taking: salon_folder_dialog_new(cast(), title)), chosen: chosen)
  }

  private static func askForOneFile(_ dialog: Object, chosen: @escaping @MainActor (String) -> Void)
  {
    showFileChooser(dialog) { dialog, isAccepted in
      guard isAccepted, let file = salon_save_dialog_get_file(dialog.cast()),
        let uri = Self.uri(of: Ref(taking: file))
      else { return }
      chosen(uri)
    }
  }

  private static func showFileChooser(
    _ dialog: Object, answered: @escaping @MainActor (_ dialog: Object, _ isAccepted: Bool) -> Void
  ) {
    // GTK does not own a native dialog, so its handler holds it until the response.
    var held: Object? = dialog
    dialog.on("response") { arguments in
      if let dialog = held.take() { answered(dialog, arguments.int(0) == SALON_RESPONSE_ACCEPT) }
    }
    gtk_native_dialog_set_modal(dialog.cast(), 1)
    gtk_native_dialog_show(dialog.cast())
  }

  private static func uri(of file: Ref) -> String? {
    String(taking: g_file_get_uri(file.opaque))
  }
}

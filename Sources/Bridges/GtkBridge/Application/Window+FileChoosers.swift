import CGtkShim
import GLibBridge
import Localization

/// Files and folders go by their URIs.
extension Window {
  /// Asks where to save. `chosen` is not called if the dialog is dismissed.
  package func chooseDestination(
    _ title: String, in folder: String? = nil, name: String,
    chosen: @escaping @MainActor (String) -> Void
  ) {
    choose(SalonChoiceDestination, title, in: folder, name: name) { $0.first.map(chosen) }
  }

  /// Asks for files to open. A filter without MIME types shows all files. `chosen` gets none if the
  /// dialog is dismissed.
  package func chooseFiles(
    _ title: String, filter: (name: String, mimeTypes: [String]),
    chosen: @escaping @MainActor ([String]) -> Void
  ) {
    let fileFilter = Ref(taking: gtk_file_filter_new())
    gtk_file_filter_set_name(fileFilter.opaque, filter.name)
    if filter.mimeTypes.isEmpty { gtk_file_filter_add_pattern(fileFilter.opaque, "*") }
    for type in filter.mimeTypes { gtk_file_filter_add_mime_type(fileFilter.opaque, type) }
    choose(SalonChoiceFiles, title, filter: fileFilter, chosen: chosen)
  }

  /// Asks for a folder. `chosen` is not called if the dialog is dismissed.
  package func chooseFolder(
    _ title: String, in folder: String? = nil, chosen: @escaping @MainActor (String) -> Void
  ) {
    choose(SalonChoiceFolder, title, in: folder) { $0.first.map(chosen) }
  }

  private func choose(
    _ choice: SalonChoice, _ title: String, filter: Ref? = nil, in folder: String? = nil,
    name: String? = nil, chosen: @escaping @MainActor ([String]) -> Void
  ) {
    typealias Answer = (files: OpaquePointer?, failure: UnsafePointer<CChar>?)
    typealias Handler = @MainActor (Answer) -> Void
    let handler: Handler = { [weak self] answer in
      self?.report(answer.failure, heading: tr("The File Chooser Did Not Open"))
      chosen(answer.files.map(Self.uris) ?? [])
    }
    let start = folder.map { Ref(taking: g_file_new_for_uri($0)) }
    withExtendedLifetime((filter, start)) {
      salon_choose(
        cast(), choice, title, filter?.opaque, start?.opaque, name,
        { box, files, failure in
          Box<Handler>.open(box, with: (files, failure)) { $0($1) }
          releaseBox(box)
        }, Box.retain(handler))
    }
  }

  private static func uris(of files: OpaquePointer) -> [String] {
    (0..<g_list_model_get_n_items(files)).compactMap { index in
      let file = Ref(taking: g_list_model_get_item(files, index))
      return withExtendedLifetime(file) { String(taking: g_file_get_uri(file.opaque)) }
    }
  }
}

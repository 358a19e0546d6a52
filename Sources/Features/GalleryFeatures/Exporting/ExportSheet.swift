import Exchange
import GalleryModel
import Importing
import Localization
import Observation
import Posix
import Scheduling
import Texts

/// The choices in the export sheet. Each is remembered as it is made.
@MainActor @Observable
package final class ExportSheet {
  package nonisolated static let usualSize: Int = 2048

  package let subjects: [ExportSubject]
  package let preview: LivePreview

  package var chosenSubject: Int {
    didSet { refreshPreview() }
  }

  package var settings: ExportSettings {
    didSet {
      guard settings != oldValue else { return }
      preferences.exports.format = settings.format
      preferences.exports[settings.format] = settings
      refreshPreview(
        fromStart: settings.format != oldValue.format || settings.layout != oldValue.layout)
    }
  }

  package var front: FrontMatter {
    didSet {
      guard front != oldValue else { return }
      preferences.exports[frontOf: gallery] = front
      refreshPreview()
    }
  }

  private var hasTypedTitle: Bool = false
  private let gallery: GalleryID?
  private let commands: ExportCommands
  /// What the preview shows, which is read once for each subject.
  @ObservationIgnored private var contents: [Int: Task<ExportContents, any Error>] = [:]

  init(
    subjects: [ExportSubject], chosen: Int, gallery: GalleryID?, format: ExportFormat?,
    commands: ExportCommands
  ) {
    self.subjects = subjects
    self.gallery = gallery
    self.commands = commands
    chosenSubject = chosen
    let memory = commands.preferences.exports
    settings = memory[format ?? memory.format]
    front = memory[frontOf: gallery]
    preview = LivePreview(
      location: commands.runner.reader.location, decoders: commands.runner.decoders)
    refreshPreview()
  }

  package var subject: ExportSubject { subjects[chosenSubject] }

  package var drawsBoard: Bool { subject.kind == .board && settings.format.canShowBoard }

  /// It names whatever private goes along, since those switches are remembered and may be out of sight.
  package var subtitle: String {
    let isFolder = settings.format == .folder
    let hasNotes =
      settings.format == .salon
      || (isFolder && settings.keepsNotes && settings.hasPlaceForNotes)
    let hasLocations =
      settings.format == .salon || (isFolder && settings.keepsLocations && settings.keepsMetadata)
    let parts = [
      subject.name.withoutControlCharacters.shortened(to: 60), hasNotes ? tr("With notes") : nil,
      hasLocations ? tr("With locations") : nil,
    ]
    return parts.compactMap { $0 }.joined(separator: " · ")
  }

  /// A document can hold pictures that have not loaded, or none.
  package var canExport: Bool { settings.format == .salon || !preview.isImpossible }

  package var resizes: Bool {
    get { settings.size != nil }
    set { settings.size = newValue ? Self.usualSize : nil }
  }

  package var embedsLabels: Bool {
    get { settings.labels == .embedded }
    set { settings.labels = newValue ? .embedded : .withheld }
  }

  /// It follows the gallery's name until it is changed. A field that was emptied stays empty while it is typed in.
  package var title: String {
    get { front.title.isEmpty && !hasTypedTitle ? subject.name : front.title }
    set {
      hasTypedTitle = true
      front.title = newValue
    }
  }

  /// Goes to the settings that the format had last.
  package func choose(_ format: ExportFormat) {
    if format != settings.format { settings = preferences.exports[format] }
  }

  // MARK: Presets

  /// The user's own come last.
  package var presets: [ExportPreset] {
    preferences.exports.builtInPresets + preferences.exports.presets
  }

  /// The index of the preset that the settings are equal to.
  package var chosenPreset: Int? { presets.lastIndex { $0.settings == settings } }

  package var canDeletePreset: Bool {
    preferences.exports.presets.contains { $0.settings == settings }
  }

  package func choosePreset(_ index: Int) {
    settings = presets[index].settings.withinLimits
  }

  /// Replaces a preset of the user's that has this name.
  package func savePreset(named typed: String) {
    let name = typed.withoutControlCharacters.trimmed.shortened(to: 60)
    guard !name.isEmpty else { return }
    preferences.exports.presets.removeAll { $0.name == name }
    preferences.exports.presets.append(ExportPreset(name: name, settings: settings))
  }

  package func deletePreset() {
    guard let index = preferences.exports.presets.lastIndex(where: { $0.settings == settings })
    else { return }
    preferences.exports.presets.remove(at: index)
  }

  // MARK: Exporting

  /// Whether the dialog asks for the folder to export into. A portal's save dialog can lend only a file.
  package var asksForParentFolder: Bool { Installation.isFlatpak && settings.format.isFolder }

  /// Where the file dialog starts: the last export's folder, and a name that nothing there or on its way has.
  package func suggestDestination() async -> (folder: String?, name: String) {
    await destination(in: preferences.exports.folder)
  }

  /// Exports into a folder, under a name that is free there.
  package func export(into folder: String) async {
    let name = await destination(in: folder).name
    export(to: FileURI.path(of: folder)?.appending(name).uri ?? folder)
  }

  private func destination(in uri: String?) async -> (folder: String?, name: String) {
    var named = settings
    // A failure to read is shown in the preview, and again by the export.
    if settings.format == .image, case .success(let contents) = await readContents().result {
      named.codec = ExportOrder(contents, settings: settings).boardCodec
    }
    let showsTitle = [.pdf, .html].contains(settings.format) && !title.trimmed.isEmpty
    let stem = FileNames.stem(for: showsTitle ? title : subject.name)
    let ending = named.fileExtension
    guard let folder = uri.flatMap(FileURI.path) else { return (nil, stem + ending) }
    let coming = commands.runner.destinations
    // A folder that cannot be read is not suggested.
    let free = try? await BlockingQueue.files.run(priority: .visible) { _ -> String? in
      guard FileSystem.exists(folder) else { return nil }
      let names = (1...).lazy.map { $0 == 1 ? stem + ending : "\(stem) \($0)\(ending)" }
      let taken = try FileSystem.entries(of: folder) + coming.filter { $0.parent == folder }
      // GTK's dialog completes a name, unasked, to that of a file which begins with it.
      return names.first { name in !taken.contains { $0.name.hasPrefix(name) } }
    }
    return free.map { (folder.uri, $0) } ?? (nil, stem + ending)
  }

  package func export(to uri: String) {
    preferences.exports.format = settings.format
    commands.export(subject, settings: settings, front: front, to: uri)
  }

  /// The remembered settings if they have this layout, and else plain ones.
  package func settings(forPrinting layout: ExportSettings.Layout) -> ExportSettings {
    let remembered = preferences.exports[.pdf]
    var plain = ExportSettings.first(for: .pdf)
    plain.paper = remembered.paper
    plain.layout = layout
    return remembered.layout == layout ? remembered : plain
  }

  /// `send` gives a PDF to the printer.
  package func print(
    _ settings: ExportSettings, setup: PrintSetup,
    send: @escaping @MainActor (FilePath) async throws -> Void
  ) {
    commands.print(subject, settings: settings, front: front, setup: setup, send: send)
  }

  private var preferences: Preferences { commands.preferences }

  private func readContents() -> Task<ExportContents, any Error> {
    if let known = contents[chosenSubject] { return known }
    let reading = Task { [subject, reader = commands.runner.reader] in
      try await reader.run { try subject.read(for: .folder, from: $0) }
    }
    contents[chosenSubject] = reading
    return reading
  }

  private func refreshPreview(fromStart: Bool = false) {
    preview.show(fromStart: fromStart) { [weak self, settings, front] in
      guard let reading = self?.readContents() else { throw CancellationError() }
      return ExportOrder(try await reading.value, settings: settings, front: front)
    }
  }
}

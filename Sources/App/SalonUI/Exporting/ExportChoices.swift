import Exchange
import GalleryFeatures
import GtkBridge
import Localization

/// The rows at the top of the export sheet, which every format has: the preset, the format and the pictures.
@MainActor
struct ExportChoices {
  let group: SettingsGroup
  private let sheet: ExportSheet
  private let preset: ChoiceRow
  private let format: ChoiceRow
  private let save: Button
  private let delete: Button

  init(_ sheet: ExportSheet, in window: Window) {
    self.sheet = sheet
    preset = ChoiceRow(tr("Preset"), options: []) { index in
      if sheet.presets.indices.contains(index) { sheet.choosePreset(index) }
    }
    save = Button(icon: "list-add-symbolic", name: tr("Save as Preset")) { [weak window] in
      let field = TextField(placeholder: tr("Name")).named(tr("Name")).sized(width: 260)
      let dialog = window?.showMessage(
        tr("Save as Preset"), extra: field,
        confirm: (tr("Save"), { sheet.savePreset(named: field.text) }))
      dialog?.setCanConfirm(false)
      field.onChange { [weak field] in
        dialog?.setCanConfirm(field?.text.allSatisfy(\.isWhitespace) == false)
      }
    }
    delete = Button(icon: "user-trash-symbolic", name: tr("Delete Preset")) { [weak window] in
      guard let name = sheet.chosenPreset.map({ sheet.presets[$0].name }) else { return }
      window?.showMessage(
        tr("Delete the Preset “\(name)”?"), kind: .destructive,
        confirm: (tr("Delete"), sheet.deletePreset))
    }
    for button in [save, delete] { preset.addSuffix(button.styled("flat", "circular")) }
    format = ChoiceRow(tr("Format"), options: []) { sheet.choose(ExportFormat.allCases[$0]) }
    let subjects = sheet.subjects.map(Self.title)
    let subject =
      subjects.count == 1
      ? SettingsRow(tr("Pictures"), subtitle: subjects[0])
      : ChoiceRow(tr("Pictures"), options: subjects, selected: sheet.chosenSubject) {
        sheet.chosenSubject = $0
      }
    group = SettingsGroup("", rows: [preset, format, subject])
  }

  func update() {
    let names = sheet.presets.map(\.name)
    preset.show(
      names + (sheet.chosenPreset == nil ? [tr("Custom")] : []),
      selected: sheet.chosenPreset ?? names.count)
    save.isVisible = sheet.chosenPreset == nil
    delete.isVisible = sheet.canDeletePreset
    format.show(
      ExportFormat.allCases.map(\.title),
      selected: ExportFormat.allCases.firstIndex(of: sheet.settings.format) ?? 0)
  }

  func grabFocus() {
    preset.grabFocus()
  }

  private static func title(of subject: ExportSubject) -> String {
    let count = grouped(subject.count)
    return switch subject.kind {
    case .board: tr("The Board (\(count))")
    case .selection: tr("Selection (\(count))")
    case .shown: tr("All Shown (\(count))")
    case .gallery: tr("This Gallery (\(count))")
    case .tree: tr("With Galleries Inside (\(count))")
    }
  }
}

extension ExportFormat {
  var title: String {
    switch self {
    case .folder: tr("Files")
    case .pdf: "PDF"
    case .html: tr("Web Page")
    case .image: tr("Mood Board")
    case .salon: tr("Salon Document")
    }
  }
}

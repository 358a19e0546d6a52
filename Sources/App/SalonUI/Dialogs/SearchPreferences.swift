import DecoderProtocol
import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The preferences' group for the search model and the analysis. It follows both while it is shown.
@MainActor
final class SearchPreferences {
  private unowned let window: Window
  private let status: AnalysisStatus
  private var reaction: Reaction?

  init(status: AnalysisStatus, window: Window) {
    self.status = status
    self.window = window
  }

  func makeGroup() -> SettingsGroup {
    let (models, service) = (status.models, status.service)
    models.refresh()
    let model = SettingsRow(tr("Search Model"), subtitle: "")
    let choose = Button(icon: "folder-open-symbolic", name: WindowAction.chooseModel.plainTitle) {
      [weak self] in
      self?.chooseFolder()
    }
    let download = Button(tr("Download"), clicked: models.startDownload)
    let cancel = Button(tr("Cancel"), clicked: models.cancel)
    let remove = Button(tr("Remove")) { [weak self] in self?.remove() }
    model.addSuffix(Stack(.horizontal, spacing: 6, [choose, download, cancel, remove]))
    let analysis = SwitchRow(tr("Analyse Pictures")) { service.isPaused = !$0 }
    let lettering = SettingsRow(
      tr("Text in Pictures"),
      subtitle: tr("Install \(Lettering.package) to find the words in screenshots and scans"))

    reaction = .updatingWidgets { [status] in
      let isRemovable =
        switch models.state {
        case .downloaded, .chosen: true
        default: false
        }
      model.setSubtitle(models.failure ?? status.downloadLine?.text ?? Self.describe(models))
      choose.isVisible = models.isAbsent
      download.isVisible = models.isAbsent
      cancel.isVisible = status.downloadLine != nil
      remove.isVisible = isRemovable || models.resumption != nil
      analysis.show(!service.isPaused)
      analysis.setSubtitle(
        status.analysisLine?.text ?? tr("In the background, and only on this computer"))
      lettering.isVisible = service.lacksTesseract
    }
    return SettingsGroup(tr("Search"), rows: [model, analysis, lettering])
  }

  func chooseFolder() {
    window.chooseFolder(tr("Folder of the Search Model"), chosen: status.models.choose)
  }

  private static func describe(_ models: ModelManager) -> String {
    switch models.state {
    case .unknown, .downloading, .checking: ""
    case .absent:
      sentences(tr("It finds pictures by what they show: \(models.terms)."), models.resumption)
    case .downloaded: tr("Installed: \(models.terms)")
    case .chosen(let folder), .named(let folder): tr("In \(folder)")
    }
  }

  /// A chosen folder is only forgotten, and half a download is of no use, so neither needs a question.
  private func remove() {
    guard status.models.state == .downloaded else { return status.models.remove() }
    window.showMessage(
      tr("Remove the Search Model?"),
      body: tr(
        "Searches and smart galleries will no longer find pictures by what they show. The pictures stay as they are."
      ),
      kind: .destructive, confirm: (tr("Remove"), status.models.remove))
  }
}

import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// Shows a window's `AnalysisStatus`.
@MainActor
final class AnalysisBanner {
  /// The widgets are made when the banner first shows.
  @MainActor
  private struct Parts {
    let label: Label = Label().wrapping().leading().styled("numeric").expanding(horizontally: true)
    let bar: ProgressBar = ProgressBar().aligned(.fill, .center).sized(width: 100).named(
      tr("Progress"))
    let offer: Stack
    let cancel: Button
    let pause: Button
    let resume: Button
  }

  let root: Stack = Stack(.horizontal, spacing: 12).styled("analysis-banner")
  private let status: AnalysisStatus
  private let layout: WindowLayout
  private var parts: Parts?
  private var reaction: Reaction?

  init(status: AnalysisStatus, layout: WindowLayout) {
    self.status = status
    self.layout = layout
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  private func build() -> Parts {
    let service = status.service
    let offer: [Widget] = [
      Button(tr("Not Now"), clicked: status.dismissOffer).styled("flat"), Button(.chooseModel),
      Button(tr("Download"), clicked: status.startDownload).styled("suggested-action"),
    ]
    let parts = Parts(
      offer: Stack(.horizontal, spacing: 6, offer),
      cancel: Button(tr("Cancel"), clicked: status.models.cancel),
      pause: Button(tr("Pause")) { service.isPaused = true },
      resume: Button(tr("Resume")) { service.isPaused = false })
    let controls: [Widget] = [parts.offer, parts.cancel, parts.pause, parts.resume]
    root.setChildren([parts.label, parts.bar] + controls.map { $0.aligned(.end, .center) })
    self.parts = parts
    return parts
  }

  private func update() {
    root.isVisible = status.line != nil
    guard let line = status.line else { return }
    let parts = parts ?? build()
    let control: Widget? =
      switch line.kind {
      case .offer: parts.offer
      case .downloading: parts.cancel
      case .analysing: parts.pause
      case .paused: parts.resume
      case .remark: nil
      }
    for other in [parts.offer, parts.cancel, parts.pause, parts.resume] {
      other.isVisible = other === control
    }
    parts.label.text = line.text
    parts.label.setStyle("error", line.isFailure)
    parts.bar.isVisible = line.fraction != nil && !layout.isNarrow
    parts.bar.setFraction(line.fraction ?? 0)
    root.setAxis(line.kind == .offer && layout.isNarrow ? .vertical : .horizontal)
  }
}

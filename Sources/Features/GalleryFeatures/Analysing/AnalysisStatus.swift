import Analysis
import GLibBridge
import GalleryModel
import Localization
import Messages
import Observation

/// The line under one window's search field: the offer of the model, its download, or the analysis that
/// results are still waiting for. It shows only while the user is looking for something.
@MainActor
@Observable
package final class AnalysisStatus {
  package struct Line: Equatable {
    /// It decides the buttons.
    package enum Kind {
      case offer, downloading, analysing, paused, remark
    }

    package let kind: Kind
    package let text: String
    package var fraction: Double?
    package var isFailure: Bool = false
  }

  package let models: ModelManager
  package let service: AnalysisService

  private let finding: Finding
  private let navigation: Navigation
  private let preferences: Preferences
  /// Whether the user has asked for something that needs the model.
  private var isModelWanted: Bool = false

  /// Whether the offer has been turned down since the bar opened.
  private var isDeclined: Bool = false

  init(
    models: ModelManager, service: AnalysisService, finding: Finding, navigation: Navigation,
    preferences: Preferences
  ) {
    self.models = models
    self.service = service
    self.finding = finding
    self.navigation = navigation
    self.preferences = preferences
  }

  package var line: Line? {
    let isLooking = finding.isOpen || navigation.source == .duplicates
    guard isLooking || isModelWanted else { return nil }
    return modelLine ?? (isLooking ? analysisLine : nil)
  }

  /// How far the download is. Nil unless there is one.
  package var downloadLine: Line? {
    guard case .downloading(let bytes) = models.state else { return nil }
    let total = models.download.byteCount
    let text = tr(
      "Downloading the search model: \(Readable.size(bytes: bytes)) of \(Readable.size(bytes: total))"
    )
    return Line(kind: .downloading, text: text, fraction: Double(bytes) / Double(total))
  }

  /// What the analysis is doing, or why it is not. Nil if it is done.
  package var analysisLine: Line? {
    if service.isPaused {
      return Line(kind: .paused, text: tr("Analysis is paused, so some pictures may not be found."))
    }
    if service.isSavingPower {
      return Line(kind: .remark, text: tr("Analysis rests while the battery saver is on."))
    }
    guard let progress = service.progress else {
      return service.failure.map { Line(kind: .remark, text: $0, isFailure: true) }
    }
    let count = tr("\(grouped(progress.done)) of \(grouped(progress.total))")
    return Line(
      kind: .analysing, text: "\(progress.stage.activity): \(count)",
      fraction: Double(progress.done) / Double(progress.total))
  }

  package func startDownload() {
    isModelWanted = true
    models.startDownload()
  }

  package func dismissOffer() {
    preferences.hasOfferedModel = true
    isDeclined = true
    isModelWanted = false
    models.dismissFailure()
  }

  /// Looks for what a command or the user has done to the model and the index meanwhile.
  package func catchUp() {
    models.refresh()
    service.wake()
  }

  func offerModel() {
    isModelWanted = true
    models.refresh()
  }

  /// An offer that the user has passed over is not made again.
  func barWillClose() {
    if line?.kind == .offer { dismissOffer() }
    isDeclined = false
  }

  /// A model that has come ends the wish for one.
  func followModel() {
    switch models.state {
    case .downloaded, .chosen, .named:
      if models.failure == nil, isModelWanted { isModelWanted = false }
    case .unknown, .absent, .downloading, .checking: break
    }
  }

  private var modelLine: Line? {
    if let downloadLine { return downloadLine }
    if models.state == .checking {
      return Line(kind: .remark, text: tr("Checking the search model…"))
    }
    if let failure = models.failure { return Line(kind: .offer, text: failure, isFailure: true) }
    guard models.isAbsent, isModelWanted || isOfferDue else { return nil }
    let offer =
      isModelWanted
      ? tr(
        "That needs the search model, with which nothing leaves this computer. It is \(models.terms)."
      )
      : tr(
        "A search model finds pictures by what they show, and nothing leaves this computer. It is \(models.terms)."
      )
    return Line(kind: .offer, text: sentences(offer, models.resumption))
  }

  private var isOfferDue: Bool {
    let query = Query(finding.text)
    return (query.needsModel && !isDeclined)
      || (query.phrase != nil && !preferences.hasOfferedModel)
  }
}

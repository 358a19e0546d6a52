import Exchange
import GLibBridge
import GalleryStore
import Imaging
import Localization
import Messages
import Observation
import PixelGeometry
import Scheduling

/// Keeps a preview in step with the export sheet. The last step stays in view until the next is ready.
@MainActor @Observable
package final class LivePreview {
  /// Changes that come faster than this, as in typing, are drawn once.
  private static let pause: Duration = .milliseconds(60)

  package private(set) var step: ExportPreview.Step?
  /// Why there is no step.
  package private(set) var problem: String?
  /// Whether the problem would stop the export as well.
  package private(set) var isImpossible: Bool = false
  package private(set) var isBusy: Bool = true
  package private(set) var index: Int = 0
  package private(set) var count: Int = 0

  private let location: LibraryLocation
  private let decoders: DecoderPool
  @ObservationIgnored private var read: (@MainActor () async throws -> ExportOrder)?
  @ObservationIgnored private var source: ExportPreview?
  @ObservationIgnored private var room: PixelSize?
  @ObservationIgnored private var task: Task<Void, Never>?

  init(location: LibraryLocation, decoders: DecoderPool) {
    self.location = location
    self.decoders = decoders
  }

  /// The name of the file that is shown.
  package var fileName: String {
    if case .file(let name, _, _, _) = step?.facts { name } else { "" }
  }

  /// How that file or page is not as the settings ask, or else which other pages are not.
  package var remarks: String {
    if let resolution = step?.lowResolution {
      return tr("At \(resolution) pixels to the inch, a picture here will look soft in print.")
    }
    if let pages = step?.softPages, let first = pages.first {
      return tr(
        pages.count, "A picture on page \(grouped(first)) will look soft in print.",
        "Pictures on {n} pages will look soft in print. The first is on page \(grouped(first)).")
    }
    guard case .file(_, _, _, let remarks) = step?.facts else { return "" }
    return remarks.map(\.text).sorted().joined(separator: " ")
  }

  /// What is known of the step that is shown.
  package var summary: String {
    switch step?.facts {
    case nil:
      return ""
    case .pages(let pages, let total) where pages.count == 1:
      return tr("Page \(grouped(pages.lowerBound)) of \(grouped(total))")
    case .pages(let pages, let total):
      return tr(
        "Pages \(grouped(pages.lowerBound)) and \(grouped(pages.upperBound)) of \(grouped(total))")
    case .file(_, let size, let byteCount, _):
      let place = tr("\(grouped(index + 1)) of \(grouped(count))")
      return [place, "\(size.width) × \(size.height)", Readable.size(bytes: byteCount)].joined(
        separator: " · ")
    case .board(let size):
      return "\(size.width) × \(size.height)"
    case .webPage:
      return tr("A sketch of the top of the page, on a wide screen")
    case .document(let byteCount):
      return Readable.size(bytes: byteCount)
    }
  }

  /// Nothing is drawn until the view has said how many pixels it has.
  package func setRoom(_ size: PixelSize) {
    guard size != room, size.width > 1, size.height > 1 else { return }
    room = size
    update()
  }

  package func turn(by steps: Int) {
    let target = min(max(index + steps, 0), count - 1)
    guard target != index, target >= 0 else { return }
    index = target
    update()
  }

  package func stop() {
    room = nil
    task?.cancel()
  }

  func show(fromStart: Bool, _ read: @escaping @MainActor () async throws -> ExportOrder) {
    self.read = read
    source = nil
    if fromStart { index = 0 }
    update()
  }

  private func update() {
    task?.cancel()
    guard let room, let read else { return }
    isBusy = true
    task = Task {
      do {
        try await Task.sleep(for: Self.pause)
        let drawn = try await prepare(read).step(index, within: room)
        try Task.checkCancellation()
        step = drawn
        problem = nil
      } catch {
        guard !Task.isCancelled else { return }
        step = nil
        problem = explain(error)
      }
      isImpossible = source == nil
      isBusy = false
    }
  }

  private func prepare(_ read: @MainActor () async throws -> ExportOrder) async throws
    -> ExportPreview
  {
    if let source { return source }
    let order = try await read()
    let made = try await BlockingQueue.files.run(priority: .visible) { [location, decoders] _ in
      try ExportPreview(order, location: location, decoders: decoders)
    }
    try Task.checkCancellation()
    source = made
    count = made.stepCount
    index = min(index, count - 1)
    return made
  }
}

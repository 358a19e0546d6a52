import GLibBridge
import Localization
import Posix
import Scheduling

/// Reads just enough of a drop or a paste to plan its pictures.
///
/// Sources are unreliable: a format that is offered can be empty, fail, or never come. Each read
/// has a deadline of the toolkit's, and one that fails is news only if no picture is found.
@MainActor
package struct OfferReader {
  package typealias Load = @MainActor (_ type: String) async throws -> [UInt8]
  package typealias Portal = @Sendable (_ key: String) async throws -> [FilePath]

  private let load: Load
  private let portal: Portal
  private var offer: Offer
  private var trouble: (any Error)?
  private var stalls: Int = 0

  package init(types: [String], portal: @escaping Portal = FilePortal.files, load: @escaping Load) {
    offer = Offer(types: types)
    self.portal = portal
    self.load = load
  }

  /// The plans, and the offer that they were made from. With no plans and no text, it throws.
  package mutating func read() async throws -> (plans: [ImportPlan], offer: Offer) {
    await readPortal()
    if await !readFirst(of: [OfferType.copiedFiles]) { await readFirst(of: [OfferType.uriList]) }

    // A file manager's other formats are traps, and the list says everything.
    let hasList: Bool = !offer.payloads.isEmpty || !offer.portalFiles.isEmpty
    let mayBeFromWeb: Bool =
      offer.isWebContent
      || offer.types.contains(where: [OfferType.html, OfferType.mozURL].contains)
    var plans: [ImportPlan] = hasList && !mayBeFromWeb ? try await plan() : []
    if plans.isEmpty || plans.contains(where: { $0.source != nil }) {
      // The small ones first: after a read that hangs, Chromium answers nothing more.
      let small: [String] = [
        OfferType.mozURL, OfferType.html, OfferType.promiseURL, OfferType.promiseName,
        OfferType.pageData,
        OfferType.taint,
      ]
      for type in small + OfferType.pages { await readFirst(of: [type]) }
      await readFirst(
        of: offer.types.filter(OfferType.isOriginalBytes) + offer.types.filter(OfferType.isPicture))
      plans = try await plan()
    }
    if plans.isEmpty, await readFirst(of: OfferType.plainText) { plans = try await plan() }
    if plans.isEmpty, let trouble, offer.plainText == nil || Self.outweighsText(trouble) {
      throw trouble
    }
    return (plans, offer)
  }

  /// Whether pictures were surely lost, so that the offer must not pass for plain text.
  private static func outweighsText(_ error: any Error) -> Bool {
    error is OfferError && error as? OfferError != .stalled
  }

  private func plan() async throws -> [ImportPlan] {
    try await BlockingQueue.files.run(priority: .visible) { [offer] _ in try offer.plans() }
  }

  private mutating func readPortal() async {
    guard await readFirst(of: OfferType.portalKeys),
      let key = OfferType.portalKeys.lazy.compactMap(offer.firstLine).first
    else { return }
    offer.payloads = [:]
    do {
      offer.portalFiles = try await portal(key)
    } catch {
      trouble = OfferError.portalFailed(
        message: (error as? GLibError)?.description ?? explain(error))
    }
  }

  @discardableResult
  private mutating func readFirst(of types: [String]) async -> Bool {
    // A source that has said nothing at all is not asked format by format.
    for type in types where offer.types.contains(type) && stalls < (offer.payloads.isEmpty ? 1 : 2)
    {
      do {
        let bytes: [UInt8] = try await load(type)
        guard !bytes.isEmpty else { continue }
        offer.payloads[type] = bytes
        return true
      } catch {
        if error as? OfferError == .stalled { stalls += 1 }
        trouble = trouble ?? error
      }
    }
    return false
  }
}

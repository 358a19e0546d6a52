import GLibBridge
import Localization
import Posix
import Scheduling
import Texts

/// Reads just enough of a drop or a paste to plan its pictures.
///
/// Sources are unreliable: a type that is offered can be empty, fail, or never come. A read that
/// fails is reported only if no picture is found.
@MainActor
package struct OfferReader {
  /// Throws `OfferError.stalled` if the source does not answer in time.
  package typealias Load = @MainActor (_ type: String) async throws -> [UInt8]
  package typealias Portal = @Sendable (_ key: String) async throws -> [FilePath]

  private let load: Load
  private let portal: Portal
  private var offer: Offer
  private var failure: (any Error)?
  private var portalFailure: OfferError?
  private var stalls: Int = 0

  package init(types: [String], portal: @escaping Portal = FilePortal.files, load: @escaping Load) {
    offer = Offer(types: types)
    self.portal = portal
    self.load = load
  }

  /// The plans, and the offer that they were made from. With no plans, it throws the first failed read,
  /// unless there is plain text to go by.
  package mutating func read() async throws -> (plans: [ImportPlan], offer: Offer) {
    await readPortal()
    if await !readFirst(of: [OfferType.copiedFiles]) { await readFirst(of: [OfferType.uriList]) }

    // A file manager's list says everything. Its other types are incomplete, or hang when read.
    let hasList = !offer.payloads.isEmpty || !offer.portalFiles.isEmpty
    var plans = hasList && !offer.mayBeWebContent ? try await plan() : []
    if plans.isEmpty || plans.contains(where: { $0.source != nil }) {
      // The small ones first: after a read that hangs, Chromium answers nothing more.
      let small = [
        OfferType.mozURL, OfferType.html, OfferType.promiseURL, OfferType.promiseName,
        OfferType.pageData, OfferType.taint,
      ]
      for type in small + OfferType.pages { await readFirst(of: [type]) }
      await readFirst(
        of: offer.types.filter(OfferType.isOriginalBytes) + offer.types.filter(OfferType.isPicture))
      plans = try await plan()
    }
    for types in [[OfferType.netscapeURL], OfferType.plainText] where plans.isEmpty {
      if await readFirst(of: types) { plans = try await plan() }
    }
    if plans.isEmpty, let failure, offer.plainText == nil || Self.outweighsText(failure) {
      throw failure
    }
    if let portalFailure, try await areOutOfReach(plans) { throw portalFailure }
    return (plans, offer)
  }

  /// Whether pictures were surely lost, so that the offer must not pass for plain text.
  private static func outweighsText(_ error: any Error) -> Bool {
    error is OfferError && error as? OfferError != .stalled
  }

  private func plan() async throws -> [ImportPlan] {
    try await BlockingQueue.files.run(priority: .visible) { [offer] _ in
      try offer.portalFiles.isEmpty ? offer.plans() : offer.plans().map(Self.withOnePath)
    }
  }

  /// Keeps the first of the portal's path and the list's that can be seen. Only a plan with one source is taken
  /// for a folder, a ZIP file or a collection.
  private nonisolated static func withOnePath(_ given: ImportPlan) -> ImportPlan {
    var plan = given
    if let visible = plan.candidates.first(where: { isVisibleFile($0) == true }) {
      plan.candidates = [visible]
    }
    return plan
  }

  /// Nil for anything but a local file. The call blocks.
  private nonisolated static func isVisibleFile(_ candidate: Candidate) -> Bool? {
    guard case .file(let uri) = candidate else { return nil }
    return FileURI.path(of: uri).map(FileSystem.exists)
  }

  /// Whether nothing but the portal could have given the pictures: no plan has a source other than
  /// files that this process cannot see.
  private func areOutOfReach(_ plans: [ImportPlan]) async throws -> Bool {
    try await BlockingQueue.files.run(priority: .visible) { _ in
      plans.flatMap(\.candidates).allSatisfy { Self.isVisibleFile($0) == false }
    }
  }

  /// A source makes its key only when asked, by calling the portal. So a key that is slow to come
  /// says nothing about the other types, and does not count as a stall.
  private mutating func readPortal() async {
    guard let type = OfferType.portalKeys.first(where: offer.types.contains) else { return }
    do {
      let key = try await load(type).prefix { $0 != 0 }
      offer.portalFiles = try await portal(String(decoding: key, as: UTF8.self).trimmed)
    } catch {
      portalFailure = .portalFailed(message: (error as? GLibError)?.description ?? explain(error))
    }
  }

  /// Each stall costs a timeout. A source that has sent nothing gets one, and any other two.
  private var hasGivenUp: Bool { stalls >= (offer.payloads.isEmpty ? 1 : 2) }

  /// Reads the first of `types` that is offered and gives any bytes. False if none does.
  @discardableResult
  private mutating func readFirst(of types: [String]) async -> Bool {
    for type in types where offer.types.contains(type) && !hasGivenUp {
      do {
        let bytes = try await load(type)
        guard !bytes.isEmpty else { continue }
        offer.payloads[type] = bytes
        return true
      } catch {
        if error as? OfferError == .stalled { stalls += 1 }
        failure = failure ?? error
      }
    }
    return false
  }
}

import Dispatch
import FoundationEssentials
import GalleryFeatures
import GalleryModel
import GalleryStore
import GtkBridge
import Hashing
import Imaging
import Importing
import Localization
import Posix
import SalonData

/// The running program: one library, and the windows that show it.
@MainActor
package final class SalonApplication {
  /// What a launch asks for. A second launch sends it to the instance that is already running.
  private struct Request: Codable {
    var gallery: String?
    var plans: [ImportPlan] = []
  }

  let session: LibrarySession
  let application: Application
  let bridge: DragDropBridge
  let clipboard: Clipboard
  let textures: ThumbnailTextures

  /// The one in use is last.
  private var windows: [GalleryWindow] = []
  private var isOpen: Bool = false
  private var hasFailed: Bool = false
  private var failureWindow: FailureWindow?
  private var lastDamageWarning: ContinuousClock.Instant?
  private var launches: Task<Void, Never>?
  private var signals: [any DispatchSourceSignal] = []

  /// Returns the exit status once the last window has closed and everything is saved.
  package static func run(library: LibraryLocation, gallery: String?, plans: [ImportPlan])
    -> Int32
  {
    Heap.shareAmongThreads()
    do {
      let decoders = DecoderPool()
      // They start while GTK does.
      if !plans.isEmpty { decoders.warmUp() }
      guard Application.openDisplay() else {
        throw Refusal(
          tr(
            "there is no display to open a window on; “salon --help” lists the commands that need none"
          )
        )
      }
      let salon = try SalonApplication(library: library, decoders: decoders)
      let request: Data = try JSONEncoder().encode(
        Request(gallery: gallery, plans: plans))
      let status: Int32 = salon.application.run(
        request: String(decoding: request, as: UTF8.self), style: Embedded.style
      ) {
        salon.launch($0)
      }
      return salon.hasFailed ? 1 : status
    } catch {
      Console.warn("\(error)")
      return 1
    }
  }

  private init(library: LibraryLocation, decoders: DecoderPool) throws {
    session = LibrarySession(location: library, decoders: decoders)
    application = Application(id: try Self.applicationID(for: library), name: "Salon")
    let policy = TransferPolicy(
      limit: OfferType.limit(for:), overLimit: { OfferError.tooLarge(limit: $0) },
      stalled: OfferError.stalled)
    bridge = DragDropBridge(router: session.router, policy: policy)
    clipboard = Clipboard(policy: policy)
    textures = ThumbnailTextures(session: session)
    session.notify = { [weak self] notice in
      guard let window = self?.windows.last else { return Console.warn(notice.text) }
      window.notices.show(notice)
    }
    session.didFindDamage = { [weak self] in self?.offerRecovery(from: $0) }
    session.reveal = { [weak self] in self?.windows.last?.grid.reveal($1, in: $0) }
  }

  /// Each library has an instance of its own.
  private static func applicationID(for library: LibraryLocation) throws -> String {
    try FileSystem.makeDirectories(library.root)
    let root: FilePath = try FileSystem.realPath(of: library.root)
    if let usual = Environment.path("HOME")?.appending(".local/share/salon"),
      FileSystem.exists(usual), try FileSystem.realPath(of: usual) == root
    {
      return Installation.applicationID
    }
    return Installation.applicationID + ".Library" + SHA256.hash(root.bytes).prefix(16)
  }

  func openWindow(on gallery: GalleryID) {
    let window = GalleryWindow(of: self, gallery: gallery)
    windows.append(window)
    window.window.present()
  }

  func quit() {
    for window in windows { window.window.close() }
    failureWindow?.window.close()
  }

  func windowDidActivate(_ window: GalleryWindow) {
    windows = windows.filter { $0 !== window } + windows.filter { $0 === window }
  }

  /// The last one asks first while an export is running.
  func windowMayClose(_ window: GalleryWindow) -> Bool {
    guard windows.count == 1, session.exports.progress != nil else { return true }
    window.window.showMessage(
      tr("Stop the Export?"), body: tr("It is not finished, and quitting now writes nothing."),
      isDestructive: true, confirm: (tr("Stop and Quit"), quitAtOnce))
    return false
  }

  func windowWillClose(_ window: GalleryWindow) {
    bridge.cancelDrag()
    windows.removeAll { $0 === window }
    guard windows.isEmpty else { return }
    application.hold()
    enqueue { [self] in
      guard windows.isEmpty else { return }
      isOpen = false
      await session.close()
    }
  }

  private func launch(_ encoded: String) {
    // Logging out quits as the menu does, so that nothing is left unsaved.
    if signals.isEmpty { signals = watchTermination { [weak self] in self?.quitAtOnce() } }
    application.hold()
    enqueue { [self] in
      do {
        // Anyone can start an application by its D-Bus name, with no request.
        try await serve(
          encoded.isEmpty ? Request() : JSONDecoder().decode(Request.self, from: Data(encoded.utf8))
        )
      } catch {
        await fail(error)
      }
    }
  }

  /// Without a question, but after the launches that are under way.
  private func quitAtOnce() {
    application.hold()
    enqueue { [self] in
      session.exports.cancel()
      quit()
    }
  }

  /// Runs launches and the closing one after another, and ends the `hold` that each began with.
  private func enqueue(_ work: @escaping @MainActor () async -> Void) {
    launches = Task { [launches] in
      await launches?.value
      await work()
      application.release()
    }
  }

  private func serve(_ request: Request) async throws {
    let name: String? = try await session.galleryName(given: request.gallery, for: request.plans)
    if !isOpen {
      try await session.open(gallery: name)
      (isOpen, hasFailed) = (true, false)
    }
    var (gallery, plans): (GalleryID?, [ImportPlan]) = (nil, request.plans)
    if let name { gallery = try await session.findOrCreateGallery(named: name) }
    let last: Gallery? = session.preferences.window.gallery.flatMap {
      session.gallery(GalleryID($0))
    }
    if windows.isEmpty, let first = gallery ?? (last ?? session.galleries.first)?.id {
      // The decoders can be at work while the window is built.
      let contents: GalleryContents = session.contents(of: .gallery(first))
      await session.imports.add(plans, to: contents, waitingAtMost: .milliseconds(80))
      plans = []
      withExtendedLifetime(contents) { openWindow(on: first) }
    }
    guard let window = windows.last else { return }
    if let gallery { window.grid.show(gallery) }
    failureWindow?.window.close()
    window.grid.add(plans)
    window.window.present()
  }

  // MARK: Damage

  private func fail(_ error: any Error, canRecover: Bool = false) async {
    guard windows.isEmpty else {
      return session.notify(Notice(tr("Nothing was added"), because: error))
    }
    (hasFailed, isOpen) = (true, false)
    Console.warn(tr("cannot open the library in \(session.location.root): \(error)"))
    // So that `salon check --repair` can have it.
    await session.close()
    let offer: String? = canRecover || error.isLibraryDamage ? await session.recoveryOffer() : nil
    standIn().show(error, in: session.location, offer: offer)
  }

  private func standIn() -> FailureWindow {
    if let failureWindow { return failureWindow }
    let made = FailureWindow(in: application) { [weak self] in self?.recover() }
    made.window.onClose { [weak self] in self?.failureWindow = nil }
    failureWindow = made
    return made
  }

  /// One fault fails many reads in a row, and gets one question.
  private func offerRecovery(from error: any Error) {
    defer { lastDamageWarning = .now }
    guard lastDamageWarning.map({ $0.duration(to: .now) > .seconds(5) }) ?? true else { return }
    Console.warn("\(error)")
    Task {
      let offer: String = await session.recoveryOffer()
      windows.last?.window.showMessage(
        tr("The Library Is Damaged"), body: offer, confirm: (tr("Recover Library"), recover))
    }
  }

  private func recover() {
    standIn().showRecovering()
    session.exports.cancel()
    for window in windows { window.window.close() }
    application.hold()
    enqueue { [self] in
      do {
        guard windows.isEmpty else { return }
        let notice: Notice = try await session.recover()
        try await serve(Request())
        session.notify(notice)
      } catch {
        await fail(error, canRecover: true)
      }
    }
  }
}

import Analysis
import DragDrop
import FoundationEssentials
import GLibBridge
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
import Scheduling

/// The running program: it opens and closes one library, and the windows that show it.
@MainActor
package final class SalonApplication {
  /// How long the first window waits for a launch's pictures to get their places, so that the
  /// decoders can be at work while it is built.
  private static let headStart: Duration = .milliseconds(80)

  /// The window's first thumbnails go before the analysis.
  private static let analysisDelay: Duration = .seconds(2)

  private let location: LibraryLocation
  private let modelSetup: ModelSetup
  private let thumbnails: ThumbnailCache
  private let router: DragDropRouter = DragDropRouter()
  private let portal: PortalTransfers = PortalTransfers()
  private let portalWatch: BusNameWatch
  private let shared: GalleryWindow.Shared

  /// The open library, or nil while it is closed.
  private var library: LibraryModel?
  /// The open windows, with the most recently used last.
  private var windows: [GalleryWindow] = [] {
    didSet { forwardLibraryMessages() }
  }
  private let references: ReferenceWindows
  private var failureWindow: FailureWindow?
  private var hasFailed: Bool = false
  private var isQuittingUnasked: Bool = false
  private var lastDamage: ContinuousClock.Instant?
  private var latestStep: Task<Void, Never>?
  private var terminationWatch: TerminationWatch?
  private var messagesReaction: Reaction?

  private var powerSaver: PowerSaverWatch?

  private var application: Application { shared.application }
  private var hasWindows: Bool { !windows.isEmpty || !references.all.isEmpty }

  /// Returns the exit status once the last window has closed and everything is saved.
  package static func run(
    library: LibraryLocation, model: ModelSetup, _ request: LaunchRequest
  ) -> Int32 {
    Heap.shareAmongThreads()
    let decoders = DecoderPool()
    // The decoders start while GTK does.
    if !request.plans.isEmpty { decoders.warmUp() }
    guard Application.openDisplay() else {
      Console.warn(
        tr(
          "There is no display to open a window on. “salon --help” lists the commands that need none."
        ))
      return 1
    }
    do {
      let salon = try SalonApplication(location: library, model: model, decoders: decoders)
      let encoded = try JSONEncoder().encode(request)
      let status = salon.application.run(
        request: String(decoding: encoded, as: UTF8.self), style: Embedded.style,
        handle: salon.launch)
      return salon.hasFailed ? 1 : status
    } catch {
      Console.warn(explain(error))
      return 1
    }
  }

  private init(location: LibraryLocation, model: ModelSetup, decoders: DecoderPool) throws {
    modelSetup = model
    self.location = location
    thumbnails = ThumbnailCache(location: location, decoders: decoders)
    portalWatch = BusNameWatch(DocumentPortal.busName) { [portal] in portal.isAvailable = $0 }
    let policy = TransferPolicy(
      limit: OfferType.limit(for:), overLimit: { OfferError.tooLarge(limit: $0) },
      stalled: OfferError.stalled)
    shared = GalleryWindow.Shared(
      application: Application(id: try Self.applicationID(for: location), name: "Salon"),
      bridge: DragDropBridge(router: router, policy: policy), clipboard: Clipboard(policy: policy),
      textures: ThumbnailTextures(cache: thumbnails, location: location), decoders: decoders)
    references = ReferenceWindows(shared: shared)
    references.hasCompany = { [weak self] in self?.windows.isEmpty == false }
    references.mayClose = { [weak self] in self?.mayClose($0) ?? true }
    references.didOpenOrClose = { [weak self] in self?.windowsDidChange() }
  }

  /// Each library has an instance of its own.
  private static func applicationID(for library: LibraryLocation) throws -> String {
    try FileSystem.makeDirectories(library.root)
    let root = try FileSystem.realPath(of: library.root)
    let usual = Machine.homeDirectory.appending(".local/share/salon")
    if FileSystem.exists(usual),
      try FileSystem.realPath(of: usual) == root
    {
      return Installation.applicationID
    }
    return Installation.applicationID + ".Library" + SHA256.hash(root.bytes).prefix(16)
  }

  // MARK: Opening and closing

  /// Runs launches, closings and recoveries one after another, and keeps the process alive meanwhile.
  private func enqueue(_ step: @escaping @MainActor () async throws -> Void) {
    application.hold()
    latestStep = Task { [previous = latestStep] in
      await previous?.value
      do { try await step() } catch { await fail(error) }
      application.release()
    }
  }

  private func launch(_ encoded: String) {
    // Logging out quits as the menu does, so that nothing is left unsaved.
    if terminationWatch == nil {
      terminationWatch = TerminationWatch { [weak self] _ in self?.quitWithoutAsking() }
    }
    enqueue { [self] in
      // Anyone can start an application by its D-Bus name, with no request.
      try await serve(
        encoded.isEmpty
          ? LaunchRequest() : JSONDecoder().decode(LaunchRequest.self, from: Data(encoded.utf8)))
    }
  }

  private func serve(_ request: LaunchRequest, windowState: WindowState? = nil) async throws {
    let isOpen = library != nil
    let library =
      library
      ?? LibraryModel(
        location: location, thumbnails: thumbnails, router: router, model: modelSetup,
        portal: portal)
    self.library = library
    var name = request.gallery
    if name == nil { name = try await library.folderName(of: request.plans) }
    if !isOpen {
      try await library.open(gallery: name)
      library.feed.subscribe(shared.textures)
      startAnalysis(of: library)
      if let windowState { library.preferences.window = windowState }
      hasFailed = false
    }
    var named: GalleryID?
    if let name { named = try await library.findOrCreateGallery(named: name) }

    if let front = windows.last {
      if let named { front.model.navigation.show(.gallery(named)) }
      front.model.adding.add(request.plans)
      front.window.present()
    } else if let gallery = named ?? library.startingGallery {
      let model = WindowModel(
        library: library, gallery: gallery, isMirrored: Application.isMirrored)
      await model.adding.add(request.plans, waitingAtMost: Self.headStart)
      show(model, of: library)
    }
    windows.last?.show(request)

    if !isOpen { library.preferences.references.forEach(openReference) }
    failureWindow?.window.close()
  }

  private func startAnalysis(of opened: LibraryModel) {
    Task { [weak self, weak opened] in
      try await Task.sleep(for: Self.analysisDelay)
      guard let self, let service = opened?.analysing, library === opened else { return }
      let watch = powerSaver ?? PowerSaverWatch()
      powerSaver = watch
      watch.didChange = { [weak watch, weak service] in service?.isSavingPower = watch?.isOn == true
      }
      watch.didChange()
      service.start()
    }
  }

  private func show(_ model: WindowModel, of library: LibraryModel) {
    let window = GalleryWindow(model: model, library: library, shared: shared, host: self)
    windows.append(window)
    window.window.present()
  }

  private func closeLibrary() async {
    messagesReaction = nil
    guard let closing = library.take() else { return }
    await closing.close()
    for notice in closing.notices.takeAll() {
      for problem in notice.problems { Console.warn(problem) }
    }
  }

  /// Quits once the launches that are under way have been handled.
  private func quitWithoutAsking() {
    enqueue { [self] in
      isQuittingUnasked = true
      stopWork()
      quit()
    }
  }

  /// Stops what would make the last window ask before it closes.
  private func stopWork() {
    library?.exports.cancelAll()
    library?.backup.cancel()
  }

  /// Gives the front window what the library has to say.
  private func forwardLibraryMessages() {
    let reference = references.all.last.map { (window: $0.window, model: $0.reference.model) }
    let front = windows.last.map { (window: $0.window, model: $0.model) } ?? reference
    messagesReaction = front.map { window, model in
      .updatingWidgets { [weak self, weak window, weak model] in
        model?.claimUnclaimedResults()
        for question in self?.library?.foreignImports.questions.takeAll() ?? [] {
          window?.ask(question)
        }
        if let damage = self?.library?.health.damage.takeAll().first, let window {
          self?.offerRecovery(from: damage, in: window)
        }
      }
    }
  }

  /// The library is closed with the last window.
  private func windowsDidChange() {
    forwardLibraryMessages()
    guard !hasWindows else { return }
    shared.bridge.cancelDrag()
    enqueue { [self] in if !hasWindows { await closeLibrary() } }
  }

  // MARK: A library that is damaged or has gone

  private func fail(_ error: any Error, canRecover: Bool = false) async {
    if let front = windows.last {
      return front.model.notices.post(Notice(tr("Nothing was added."), because: error))
    }
    hasFailed = true
    Console.warn(tr("The library in \(location.root) cannot be opened."), because: error)
    // A closed library can be opened by `salon check --repair`.
    await closeLibrary()
    if canRecover || error.isLibraryDamage {
      standIn().showDamage(error, offer: await RecoveryOffer.text(for: location))
    } else {
      standIn().showFailure(error, in: location)
    }
  }

  private func standIn() -> FailureWindow {
    if let failureWindow { return failureWindow }
    let made = FailureWindow(
      in: application, recover: { [weak self] in self?.recover() },
      reopen: { [weak self] in self?.reopenLibrary() })
    made.window.onCloseRequest { [weak self] in
      self?.failureWindow = nil
      return true
    }
    failureWindow = made
    return made
  }

  /// Asks whether to recover the library, once for the many reads that one fault fails.
  private func offerRecovery(from damage: any Error, in window: Window) {
    defer { lastDamage = .now }
    if let lastDamage, lastDamage.duration(to: .now) < .seconds(5) { return }
    Console.warn(explain(damage))
    Task {
      let offer = await RecoveryOffer.text(for: location)
      guard window.isVisible else { return }
      window.showMessage(
        tr("The Library Is Damaged"), body: offer, kind: .unasked,
        confirm: (tr("Recover Library"), recover))
    }
  }

  private func recover() {
    standIn().showRecovering()
    closeWindows()
    enqueue { [self] in
      guard windows.isEmpty else { return }
      do {
        let outcome = try await LibraryRepair(location: location, thumbnails: thumbnails).recover()
        try await serve(LaunchRequest())
        library?.notices.post(RecoveryOffer.notice(of: outcome))
      } catch {
        await fail(error, canRecover: true)
      }
    }
  }

  /// Closing the last one closes the library, before any step that is enqueued afterwards.
  private func closeWindows() {
    lastDamage = nil
    stopWork()
    references.closeAll(preferences: library?.preferences)
    for window in windows { window.window.close() }
  }
}

extension SalonApplication: WindowHost {
  func openWindow(on gallery: GalleryID) {
    guard let library else { return }
    show(
      WindowModel(library: library, gallery: gallery, isMirrored: Application.isMirrored),
      of: library)
  }

  func openReference(_ state: ReferenceState) {
    if let library { references.open(state, in: library, host: self) }
  }

  func quit() {
    if let front = windows.last?.window ?? references.all.last?.window,
      asksBeforeQuitting(in: front)
    {
      return
    }
    references.closeAll(preferences: library?.preferences)
    for window in windows { window.window.close() }
    failureWindow?.window.close()
  }

  func reopenLibrary() {
    closeWindows()
    // The library that opens has preferences of its own, but the window should stay as it is.
    let state = library?.preferences.window
    enqueue { [self] in
      // A new, empty library in its place would look like the loss of every picture.
      guard try location.holdsLibrary() else { throw LibraryError.missing(location.root) }
      try await serve(LaunchRequest(), windowState: state)
    }
  }

  func windowDidActivate(_ window: GalleryWindow) {
    windows = windows.filter { $0 !== window } + windows.filter { $0 === window }
  }

  func windowMayClose(_ window: GalleryWindow) -> Bool { mayClose(window.window) }

  private func mayClose(_ window: Window) -> Bool {
    windows.count + references.all.count > 1 || !asksBeforeQuitting(in: window)
  }

  /// A window that vanished during a long edit would make it seem safe to switch the computer off.
  private func quitWhenSaved() {
    enqueue { [self] in
      await library?.writer.waitUntilSaved()
      quit()
    }
  }

  /// It asks while a long edit, an export or a backup is running.
  private func asksBeforeQuitting(in window: Window) -> Bool {
    if library?.longEdit.progress != nil, !isQuittingUnasked {
      window.showMessage(
        tr("Salon Is Still Saving"), body: tr("A change of many pictures is not on disk yet."),
        kind: .usual, confirm: (tr("Quit When Saved"), quitWhenSaved))
      return true
    }
    let isExporting = library?.exports.progress != nil
    guard isExporting || library?.backup.progress != nil else { return false }
    window.showMessage(
      isExporting ? tr("Stop the Export?") : tr("Stop the Backup?"),
      body: isExporting
        ? tr("It is not finished, and quitting now writes nothing.")
        : tr("It is not finished. The next one goes on from what has been copied."),
      kind: .destructive, confirm: (tr("Stop and Quit"), quitWithoutAsking))
    return true
  }

  func windowWillClose(_ window: GalleryWindow) {
    shared.bridge.cancelDrag()
    windows.removeAll { $0 === window }
    windowsDidChange()
  }
}

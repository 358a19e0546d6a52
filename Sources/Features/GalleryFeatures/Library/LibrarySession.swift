import DragDrop
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Localization
import Posix

/// An open library as the windows see it. It never waits for the disk: an edit that follows a
/// gesture is shown at once and saved behind it, and the screen is rolled back if that fails.
@MainActor
package final class LibrarySession {
  private struct WeakContents {
    weak var value: GalleryContents?
  }

  /// Everything that the screen needs to follow a write, read in the same transaction.
  private struct Outcome: Sendable {
    let effect: Effect
    let change: TileChange?
    let galleries: [Gallery]
    let loading: [LoadingPicture]
  }

  package let router: DragDropRouter
  package let preferences: Preferences
  package let details: PictureDetails
  package let thumbnails: ThumbnailCache
  package private(set) lazy var imports: ImportCoordinator = ImportCoordinator(
    session: self, importer: importer)

  package private(set) lazy var exports: Exports = Exports(session: self)

  package private(set) var galleries: [Gallery] = []
  package private(set) var trashedGalleries: [Gallery] = []
  /// The galleries have changed.
  package let didChange: ChangeSignal = ChangeSignal()
  package var notify: @MainActor (Notice) -> Void = { Console.warn($0.text) }
  /// Asks the window in use to show a gallery, and to select these pictures in it.
  package var reveal: @MainActor (GalleryID, [PictureID]) -> Void = { _, _ in }

  /// The database has turned out to be damaged. It may be said many times.
  package var didFindDamage: (@MainActor (any Error) -> Void)?

  /// The pictures that were last put on the clipboard.
  var copied: Transfer?

  let library: LibraryQueue
  private let importer: Importer
  private var opened: [Scope: WeakContents] = [:]
  private var watcher: FileWatcher?
  private var isOpen: Bool = false
  private var lastBackupCheck: ContinuousClock.Instant?
  /// Counts the edits that were shown before they were saved.
  private var revision: Int = 0

  package init(
    location: LibraryLocation, decoders: DecoderPool, downloader: Downloader = Downloader(),
    clock: any DragClock = SystemDragClock()
  ) {
    library = LibraryQueue(location: location)
    router = DragDropRouter(clock: clock)
    preferences = Preferences(path: location.preferences, clock: clock)
    details = PictureDetails(library: library)
    thumbnails = ThumbnailCache(directory: location.thumbnails, decoders: decoders)
    importer = Importer(location: location, thumbnails: thumbnails, downloader: downloader)
    details.didFail = { [weak self] in self?.report(tr("The library cannot be read"), because: $0) }
  }

  package var location: LibraryLocation { library.location }

  /// Opens the library, makes sure of a gallery, and goes on with interrupted imports.
  package func open(gallery name: String? = nil) async throws {
    library.reopen()
    let loading: [LoadingPicture]
    (galleries, loading) = try await library.run { library in
      if let name { _ = try library.findOrCreateGallery(named: name) }
      try library.ensureGallery()
      return (try library.galleries(), try library.plans().map(LoadingPicture.init))
    }
    didChange.send()
    isOpen = true
    imports.restart(loading)
    do {
      watcher = try FileWatcher(directory: location.root) { [weak self] in
        self?.checkOutsideChanges()
      }
    } catch {
      Console.warn(tr("changes made by other programs will not show: \(error)"))
    }
    checkOutsideChanges()
    library.submit { [thumbnails] library, _ in
      guard library.readOnlyCause == nil else { return }
      try library.removeAbandonedImports()
      try library.removeStaleStaging()
      try thumbnails.removeThumbnails(of: library.removeDiscardedOriginals())
      try HandOut.removeOld(in: library.location)
    } then: { result in
      if case .failure(let error) = result {
        Console.warn(tr("old temporary files were not removed: \(error)"))
      }
    }
  }

  /// Returns once everything that was done is on disk. Imports go on at the next start.
  package func close() async {
    watcher = nil
    await exports.stop()
    await imports.suspend()
    await preferences.flush()
    isOpen = false
    do { try await library.close() } catch { Console.warn(tr("no backup was made: \(error)")) }
    details.forgetAll()
    copied = nil
  }

  /// Tells the user of a failure of the library.
  func report(_ outcome: String, because error: any Error) {
    if error.isLibraryDamage, let didFindDamage { return didFindDamage(error) }
    notify(Notice(outcome, because: error))
  }

  /// Follows every write. No timer is involved, so an idle Salon stays idle.
  func backUp(isForced: Bool = false) {
    guard isOpen, isForced || lastBackupCheck.map({ $0.duration(to: .now) > .seconds(60) }) ?? true
    else { return }
    lastBackupCheck = .now
    library.backUp(isForced: isForced) { [weak self] in
      self?.report(tr("No backup was made"), because: $0)
    }
  }

  package func gallery(_ id: GalleryID) -> Gallery? { galleries.first { $0.id == id } }

  /// It stays current for as long as someone holds it.
  package func contents(of scope: Scope) -> GalleryContents {
    if let contents = opened[scope]?.value { return contents }
    let contents = GalleryContents(scope: scope)
    opened = opened.filter { $0.value.value != nil }
    opened[scope] = WeakContents(value: contents)
    if let gallery = contents.gallery { reload([gallery]) } else { reload(listing: contents) }
    return contents
  }

  var openContents: [GalleryContents] { opened.values.compactMap(\.value) }

  private var openGalleries: Set<GalleryID> { Set(openContents.compactMap(\.gallery)) }

  // MARK: Edits

  /// Saves one gesture as one undo step. `preview` makes the same change on screen first.
  func perform(
    _ edit: Edit, joiningCreationOf gallery: GalleryID? = nil,
    previewedBy preview: (() -> Void)? = nil,
    then done: @escaping @MainActor (Effect?) -> Void = { _ in }
  ) {
    write(previewedBy: preview, then: done) { library, history in
      // Deleting the last gallery leaves an empty one, which the same undo takes away.
      let effect = try Effect([library.apply(edit), library.ensureGallery()])
      if let id = gallery, history.next(.undo) == .retractGallery(id) {
        history.step(.undo, inverse: .nothing)
        history.record(.sequence([effect.inverse, .retractGallery(id)]))
      } else {
        history.record(effect.inverse)
      }
      return effect
    }
  }

  /// The same for work that takes more than one edit.
  func perform(
    then done: @escaping @MainActor (Effect?) -> Void = { _ in },
    _ work: @escaping @Sendable (Library) throws -> Effect
  ) {
    write(then: done) { library, history in
      let effect: Effect = try work(library)
      history.record(effect.inverse)
      return effect
    }
  }

  /// Takes a step back or forward, and shows what changed.
  package func step(_ direction: History.Direction) {
    write(then: show) { library, history in
      // A step whose subject has gone is passed over.
      while let edit = history.next(direction) {
        let effect: Effect
        do {
          effect = try library.apply(edit)
        } catch LibraryError.nameTaken {
          // Another process took the old name. It would block every earlier step for good.
          effect = Effect()
        }
        history.step(direction, inverse: effect.inverse)
        if effect.inverse != .nothing { return effect }
      }
      return Effect()
    }
  }

  /// The way in which every edit changes the library. `done` gets nil if nothing was saved; it
  /// runs in the same turn in which the lists take up the change.
  func write(
    previewedBy preview: (() -> Void)? = nil,
    then done: @escaping @MainActor (Effect?) -> Void = { _ in },
    _ work: @escaping @Sendable (Library, inout History) throws -> Effect
  ) {
    if let preview {
      revision += 1
      preview()
    }
    let shown: Set<GalleryID>? = preview == nil ? openGalleries : nil
    library.submit { library, history in
      var next: History = history
      let outcome: Outcome = try library.write {
        let effect: Effect = try work(library, &next)
        try library.ensureGallery()
        return Outcome(
          effect: effect, change: try shown.map { try library.change(of: effect.pictures, in: $0) },
          galleries: try library.galleries(),
          loading: try library.plans(among: effect.pictures).map(LoadingPicture.init))
      }
      history = next
      return outcome
    } then: { [self, revision] result in
      do {
        done(follow(try result.get(), since: revision))
      } catch {
        report(tr("The change was not saved"), because: error)
        reloadAll()
        didChange.send()
        done(nil)
      }
    }
  }

  /// Brings the counts up to date after a write that kept the lists right by itself.
  func update(galleries new: [Gallery]) {
    galleries = new
    for contents in openContents where contents.gallery == nil { reload(listing: contents) }
    didChange.send()
  }

  private func follow(_ outcome: Outcome, since submitted: Int) -> Effect {
    if let change = outcome.change {
      apply(change, readAt: submitted, to: openGalleries)
    }
    details.invalidate(outcome.effect.pictures)
    imports.follow(touched: outcome.effect.pictures, loading: outcome.loading)
    update(galleries: outcome.galleries)
    imports.unpause()
    backUp()
    return outcome.effect
  }

  func show(_ effect: Effect?) {
    guard let effect else { return }
    library.submit { library, _ in
      try library.focus(of: effect)
    } then: { [weak self] result in
      do {
        if let focus = try result.get() { self?.reveal(focus.gallery, focus.pictures) }
      } catch {
        self?.details.didFail(error)
      }
    }
  }

  // MARK: Reading again

  /// What was read before a later edit was shown would take that edit off the screen.
  private func apply(_ change: TileChange, readAt submitted: Int, to ids: Set<GalleryID>) {
    guard submitted == revision else { return reload(ids) }
    for contents in openContents
    where contents.gallery != nil && (contents.isLoaded || change.isWhole) {
      contents.apply(change)
    }
  }

  private func reload(_ ids: Set<GalleryID>) {
    library.submit { library, _ in
      try library.allTiles(in: ids)
    } then: {
      [weak self, revision] result in
      do { self?.apply(try result.get(), readAt: revision, to: ids) } catch {
        self?.details.didFail(error)
      }
    }
  }

  /// The trash and a search are read whole after every change, but never twice at a time.
  private func reload(listing contents: GalleryContents) {
    contents.isStale = true
    guard !contents.isReloading else { return }
    (contents.isStale, contents.isReloading) = (false, true)
    library.submit { [scope = contents.scope] library, _ -> ([Tile], [Gallery]?) in
      if case .search(let query) = scope { return (try library.search(query), nil) }
      return (try library.trashedTiles(), try library.trashedGalleries())
    } then: { [weak self, weak contents] result in
      guard let self, let contents else { return }
      contents.isReloading = false
      do {
        let (tiles, deleted): ([Tile], [Gallery]?) = try result.get()
        trashedGalleries = deleted ?? trashedGalleries
        contents.replace(with: tiles)
        didChange.send()
      } catch {
        details.didFail(error)
      }
      if contents.isStale { reload(listing: contents) }
    }
  }

  private func reloadAll() {
    reload(openGalleries)
    details.invalidate(nil)
  }

  private func checkOutsideChanges() {
    library.submit { library, _ -> (galleries: [Gallery], loading: [LoadingPicture])? in
      guard try library.takeOutsideChange() else { return nil }
      try library.ensureGallery()
      return (try library.galleries(), try library.plans().map(LoadingPicture.init))
    } then: { [weak self] result in
      guard let self else { return }
      do {
        guard let found = try result.get() else { return }
        update(galleries: found.galleries)
        reloadAll()
        imports.follow(touched: nil, loading: found.loading)
      } catch {
        details.didFail(error)
      }
    }
  }
}

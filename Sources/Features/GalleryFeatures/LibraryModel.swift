import Analysis
import DragDrop
import Exchange
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Localization
import Posix

/// An open library: the parts that all windows share, wired together. It has no behaviour of its own
/// beyond opening and closing, is opened once, and is handed only to `WindowModel`, the other place
/// where parts are wired.
@MainActor
package final class LibraryModel {
  package let location: LibraryLocation
  package let router: DragDropRouter
  package let preferences: Preferences
  package let health: LibraryHealth
  /// Notices that no window asked for, or whose window has closed. The front window shows them.
  package let notices: Inbox<Notice> = Inbox()

  package let writer: LibraryWriter
  let editor: LibraryEditor
  package let longEdit: LongEdit
  package let feed: ChangeFeed
  /// Reads what is on screen, in order with the feed.
  let screenReader: LibraryReader
  /// Reads what may take long: searches, the trash, and whatever leaves Salon.
  let backgroundReader: LibraryReader

  package let galleries: GalleryIndex
  package let details: PictureDetails
  package let tallies: Tallies
  let contents: ContentsCache
  let boards: BoardCache

  let thumbnails: ThumbnailCache
  let analysis: Analysis
  package let analysing: AnalysisService
  let models: ModelManager
  let importer: Importer
  package let imports: ImportMonitor
  package let foreignImports: ForeignImports
  package let exports: ExportRunner
  package let backup: LibraryBackup
  let portal: PortalTransfers
  let drops: PendingDrops = PendingDrops()
  let clipboard: CopiedPictures = CopiedPictures()
  let housekeeping: Housekeeping
  private let backups: BackupScheduler
  private let lastGalleryGuard: LastGalleryGuard
  private let rereading: RereadService

  /// Without a `model`, one is looked for only in the library's cache. `loader` and `batchDelay` are for tests, which stand in for the importer.
  package init(
    location: LibraryLocation, thumbnails: ThumbnailCache, router: DragDropRouter,
    model: ModelSetup? = nil,
    portal: PortalTransfers = PortalTransfers(),
    downloader: Downloader = Downloader(), clock: any DragClock = SystemDragClock(),
    loader: ((Importer) -> any PictureLoader)? = nil, batchDelay: Duration = .milliseconds(300)
  ) {
    self.location = location
    self.router = router
    self.portal = portal
    self.thumbnails = thumbnails
    preferences = Preferences(path: location.preferences, clock: clock)
    health = LibraryHealth(notices: notices)

    screenReader = LibraryReader(location: location, reportFailure: health.reportReadFailure)
    let modelSetup =
      model ?? ModelSetup(ModelLocation(named: nil, home: location.cache.appending("model")))
    analysis = Analysis(of: location, thumbnails: thumbnails, model: modelSetup)
    backgroundReader = LibraryReader(
      location: location, content: analysis.search, reportFailure: health.reportReadFailure)
    feed = ChangeFeed(reader: screenReader)
    writer = LibraryWriter(location: location, feed: feed)
    editor = LibraryEditor(writer: writer)
    longEdit = LongEdit(of: writer)

    galleries = GalleryIndex()
    details = PictureDetails(reader: screenReader)
    tallies = Tallies(galleries: galleries, reader: backgroundReader, models: analysis.models)
    contents = ContentsCache(
      feed: feed, galleryReader: screenReader, listingReader: backgroundReader,
      models: analysis.models, details: details)
    analysing = AnalysisService(
      indexer: analysis.makeIndexer(reading: backgroundReader), preferences: preferences)
    analysing.didChange = { [contents, tallies] in
      contents.noteAnalysisChange()
      tallies.noteAnalysisChange()
    }
    models = ModelManager(
      analysis: analysis, download: ModelDownload(), service: analysing, notices: notices)

    importer = Importer(
      location: location, thumbnails: thumbnails, reader: screenReader, downloader: downloader)
    imports = ImportMonitor(
      writer: writer, reader: screenReader, loader: loader?(importer) ?? importer,
      batchDelay: batchDelay, contents: contents, health: health)
    foreignImports = ForeignImports(
      importer: importer, writer: writer, editor: editor, reader: backgroundReader,
      galleries: galleries, health: health, notices: notices)
    backup = LibraryBackup(writer: writer, preferences: preferences, notices: notices)
    boards = BoardCache(reader: backgroundReader)
    exports = ExportRunner(reader: backgroundReader, decoders: thumbnails.decoders)
    backups = BackupScheduler(location: location) { [health] in
      health.report(tr("No backup was made."), because: $0)
    }
    housekeeping = Housekeeping(
      writer: writer, reader: backgroundReader, thumbnails: thumbnails, analysis: analysis,
      backups: backups)
    lastGalleryGuard = LastGalleryGuard(galleries: galleries, writer: writer, health: health)

    rereading = RereadService(
      rereader: Rereader(
        location: location, writer: writer, reader: backgroundReader, thumbnails: thumbnails),
      reader: backgroundReader, editor: editor, health: health, notices: notices)
    let subscribers: [any ChangeSubscriber] = [
      galleries, details, contents, boards, tallies, imports, backups, lastGalleryGuard, health,
      analysing,
    ]
    for subscriber in subscribers { feed.subscribe(subscriber) }
  }

  /// Opens the library, makes sure of a gallery, and goes on with interrupted imports.
  package func open(gallery name: String? = nil) async throws {
    let isWritable = try await writer.open()
    if let name {
      _ = try await findOrCreateGallery(named: name)
    } else if try await !screenReader.run({ try $0.galleries.hasLiveGallery() }) {
      try await writer.run { try $0.galleryEdits.ensureOneExists() }
    }
    try await feed.start()
    guard isWritable else { return }
    housekeeping.sweep()
    rereading.start()
    foreignImports.resume()
  }

  /// The gallery that the last window was left on, or else the first.
  package var startingGallery: GalleryID? {
    let last = preferences.window.gallery.flatMap { galleries[GalleryID($0)] }
    return (last?.isSmart == false ? last : galleries.containers.first)?.id
  }

  /// Finds a gallery by its name, and takes the write lock only if it must make one.
  package func findOrCreateGallery(named name: String) async throws -> GalleryID {
    guard let found = try await screenReader.run({ try $0.galleries.id(named: name) }) else {
      return try await writer.run { try $0.galleryEdits.findOrCreate(named: name) }
    }
    await withCheckedContinuation { continuation in feed.refresh { continuation.resume() } }
    return found
  }

  /// Nil unless the plans are for one folder, whose name a new gallery should take.
  package func folderName(of plans: [ImportPlan]) async throws -> String? {
    guard plans.count == 1, try await ForeignSource.named(by: plans[0], in: importer.spool) == nil
    else { return nil }
    return try await importer.folderName(of: plans[0])
  }

  /// Returns once everything that was done is on disk. Imports go on at the next start.
  package func close() async {
    feed.stop()
    await models.stop()
    await analysing.stop()
    await rereading.stop()
    await exports.stop()
    backup.cancel()
    await backup.waitUntilDone()
    await foreignImports.stop()
    await imports.stop()
    await drops.waitUntilSubmitted()
    await writer.waitUntilSaved()
    await housekeeping.waitUntilDone()
    await preferences.flush()
    await backups.finish(hasWritten: writer.hasWritten)
    await screenReader.close()
    await backgroundReader.close()
    do {
      try await writer.close()
    } catch {
      Console.warn(tr("The library was not closed properly."), because: error)
    }
  }
}

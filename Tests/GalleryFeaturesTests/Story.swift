import Analysis
import DragDrop
import GalleryModel
import Imaging
import Importing
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures
@testable import GalleryStore

/// Salon without its widgets: a real library, importer and router, and a pointer that is a `Point`.
/// Pictures have one-letter titles.
@MainActor
final class Story {
  static let decoders = DecoderPool(executable: Project.program("salon-decoder"))
  static let emptySpace = Point(x: 990, y: 700)

  let scratch: Scratch
  let server: WebServer
  let clock = ManualClock()
  let loader = StandInLoader()
  let library: LibraryModel
  let window: WindowModel

  private var toldNotices: [Notice] = []
  private var toldAnnouncements: [String] = []

  /// With `restarting`, it opens the same library again.
  init(
    _ titles: String = "", restarting old: Story? = nil, batchDelay: Duration = .milliseconds(300)
  ) async throws {
    scratch = try old?.scratch ?? Scratch()
    server = try old?.server ?? WebServer()
    await old?.library.close()
    var settings = Downloader.Settings()
    settings.usesSystemProxy = false
    // Downloads that are held must neither time out nor keep another from starting.
    settings.idleSeconds = 600
    settings.connectionsPerHost = 16
    let location = LibraryLocation(directory: scratch["library"])
    var model = ModelSetup(ModelLocation(named: nil, home: scratch["model"]))
    model.program = Project.program("salon-model")
    model.yieldsToOthers = false
    library = LibraryModel(
      location: location, thumbnails: ThumbnailCache(location: location, decoders: Self.decoders),
      router: DragDropRouter(clock: clock), model: model,
      downloader: Downloader(settings: settings),
      clock: clock, loader: loader.wrapping, batchDelay: batchDelay)
    try await library.open()
    window = WindowModel(
      library: library, gallery: try #require(library.startingGallery), clock: clock)
    window.giveSizes()
    window.adding.add(try plans(titles))
    try await settle()
  }

  var grid: CollectionView { window.viewport.collection }
  var contents: GalleryContents { window.navigation.contents }
  var home: GalleryID { window.navigation.home }

  /// Every toast so far, with this window as the front one.
  var notices: [Notice] {
    window.claimUnclaimedResults()
    toldNotices += window.notices.takeAll()
    return toldNotices
  }

  var announcements: [String] {
    toldAnnouncements += window.announcements.takeAll()
    return toldAnnouncements
  }

  nonisolated static func picture(_ title: String) -> [UInt8] {
    Pictures.png(title.unicodeScalars.reduce(0) { ($0 * 31 + $1.value * 0x010305) & 0xFFFFFF })
  }

  func file(_ title: String) throws -> FilePath {
    try scratch.write("sources/\(title).png", Self.picture(title))
  }

  func plans(_ titles: some Sequence<some CustomStringConvertible>) throws -> [ImportPlan] {
    try titles.map { SourceReference.file(try file($0.description).uri).plan }
  }

  /// Makes another gallery, and returns once these pictures have loaded in it.
  func addGallery(_ name: String, of titles: String) async throws -> GalleryID {
    let id = try await library.findOrCreateGallery(named: name)
    window.intake.add(try plans(titles), to: library.contents.contents(of: .gallery(id)))
    try await settle()
    return id
  }

  /// A download that waits for its gate.
  func held(_ title: String, status: Int = 200) -> (url: String, gate: WebServer.Gate) {
    (server.url("/\(title).png"), server.hold("/\(title).png", status: status, Self.picture(title)))
  }

  /// Asks the library itself, once every write so far is done.
  func saved<Value: Sendable>(_ read: @escaping @Sendable (Snapshot) throws -> Value) async throws
    -> Value
  {
    await library.writer.waitUntilSaved()
    return try await library.backgroundReader.run(read)
  }

  /// Writes through a connection of its own, as a concurrent process does.
  func editElsewhere(_ edit: Edit) throws {
    try Connection(to: library.location, as: .writer).write { try $0.apply(edit) }
  }

  /// Runs SQL on the writer's connection, outside any transaction.
  func configureWriter(_ script: String) async throws {
    try await withCheckedThrowingContinuation { continuation in
      library.writer.submit(
        LibraryWriter.Options(), { try $0.database.execute(script: script) },
        then: { continuation.resume(with: $0) })
    }
  }

  /// Lets the library answer what it has been asked, and what those answers ask in turn.
  func flush() async throws {
    for _ in 0..<3 {
      await library.writer.waitUntilSaved()
      await answerReads()
    }
    _ = await drawnCells()
  }

  /// The same, once every import is over.
  func settle() async throws {
    try await flush()
    try await eventually("the end of the imports") { !window.adding.isBusy }
    try await flush()
  }

  /// Draws the whole grid, as a tall window would, until its cells know their pictures. It waits for
  /// no write.
  func drawnCells() async -> [CollectionCell] {
    var drawn: [CollectionCell]
    repeat {
      drawn = allCells
      window.cells.willDisplay(drawn)
      await answerReads()
    } while drawn.map(\.slot) != allCells.map(\.slot)
    return allCells
  }

  /// What the cells of saved pictures say: their titles, in lower case while loading, and `!` if
  /// failed. It waits for no write.
  func drawnTitles() async -> String {
    await drawnCells().filter { $0.slot?.id.picture != nil }.map { cell in
      let state = window.cells.state(of: cell)
      if cell.slot?.isPlaceholder == true { return state.name.lowercased() }
      if case .failed = state.status { return "!" }
      return state.name
    }.joined()
  }

  /// The `drawnTitles` once everything is saved. It checks that the library has the same order.
  func shown(sourceLocation: SourceLocation = #_sourceLocation) async throws -> String {
    try await flush()
    if let gallery = contents.source.gallery, !window.adding.isBusy {
      let onScreen = contents.slots.slots.pictures
      let inLibrary = try await saved { try $0.pictures.tiles(in: gallery).map(\.id) }
      if onScreen == contents.slots.slots.pictures, !window.adding.isBusy {
        #expect(inLibrary == onScreen, sourceLocation: sourceLocation)
      }
    }
    return await drawnTitles()
  }

  func state(of title: String) throws -> CellState {
    let slot = try id(title).slot
    return window.cells.state(of: try #require(allCells.first { $0.slot?.id == slot }))
  }

  func original(_ title: String) throws -> Original {
    try #require(library.details[id(title)]?.original)
  }

  func wait(for expected: String) async throws {
    var last = ""
    try await eventually("\(expected), but \(last)") {
      last = try await shown()
      return last == expected
    }
  }

  func id(_ title: String) throws -> PictureID {
    try #require(
      contents.slots.slots.compactMap(\.id.picture).first {
        library.details[$0]?.title == title
      })
  }

  func center(_ title: String) throws -> Point {
    try #require(grid.frameInView(of: id(title).slot)).center
  }

  func click(_ title: String, _ modifiers: Modifiers = []) throws {
    window.pointer.press(at: try center(title), modifiers: modifiers)
    window.pointer.release()
  }

  func lift(_ title: String) throws -> DropSession {
    window.pointer.press(at: try center(title), modifiers: [])
    let drag = try #require(
      library.router.prepareDrag(from: grid.dragInteraction, at: center(title)))
    library.router.begin(drag)
    return try #require(drag.dropSession)
  }

  func release(_ drop: DropSession, at point: Point, on target: DropInteraction? = nil) {
    library.router.update(drop, over: target ?? grid.dropInteraction, at: point)
    library.router.perform(drop, on: target ?? grid.dropInteraction, at: point) { _ in }
  }

  /// Onto the place that another picture has now, or into empty space.
  func drag(_ title: String, onto other: String?) throws {
    let point = try other.map(center) ?? Self.emptySpace
    release(try lift(title), at: point)
  }

  /// Types in the search field, which looks in the whole library.
  func search(_ text: String) {
    window.finding.open(everywhere: true)
    window.finding.setText(text)
  }

  /// Types in the filter bar, which looks at what is shown.
  func filter(_ text: String) {
    window.finding.open(everywhere: false)
    window.finding.setText(text)
  }

  func outsideDrag(_ sources: [String]) -> DropSession {
    let offer = ItemProvider()
    offer.register("text/uri-list") { Array(sources.joined(separator: "\r\n").utf8) }
    return DropSession(offer: offer)
  }

  /// Returns once the places have been saved.
  func drop(_ sources: [String], onto other: String? = nil) async throws {
    release(outsideDrag(sources), at: try other.map(center) ?? Self.emptySpace)
    try await eventually("the drop being read") { library.drops.isEmpty }
    try await flush()
  }

  private var allCells: [CollectionCell] { grid.visibleCells(margin: 1e6) }

  private func answerReads() async {
    for reader in [library.backgroundReader, library.screenReader] {
      await withCheckedContinuation { done in reader.afterPendingReads { done.resume() } }
    }
  }
}

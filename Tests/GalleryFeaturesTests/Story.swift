import DragDrop
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

/// Salon without its widgets: a real library, importer and router, and a pointer that is a `Point`.
/// Pictures have one-letter titles.
@MainActor
final class Story {
  static let decoders = DecoderPool(executable: Project.program("salon-decoder"))

  let scratch: Scratch
  let server: WebServer
  let clock = ManualClock()
  let session: LibrarySession
  let trash: TrashTarget
  private(set) var grid: Grid
  var notices: [Notice] = []
  var announcements: [String] = []

  /// With `restarting`, it opens the same library again.
  init(_ titles: String = "", restarting old: Story? = nil) async throws {
    (scratch, server) = (try old?.scratch ?? Scratch(), try old?.server ?? WebServer())
    await old?.session.close()
    var settings = Downloader.Settings()
    settings.usesSystemProxy = false
    // Downloads that are held must neither time out nor keep another from starting.
    (settings.idleSeconds, settings.connectionsPerHost) = (600, 16)
    session = LibrarySession(
      location: LibraryLocation(directory: scratch["library"]), decoders: Self.decoders,
      downloader: Downloader(settings: settings), clock: clock)
    trash = TrashTarget(session: session)
    try await session.open()
    grid = Grid(session: session, gallery: session.galleries[0].id)
    grid.collection.resize(width: 1000, height: 800)
    grid.announce = { [weak self] in self?.announcements.append($0) }
    session.notify = { [weak self] in self?.notices.append($0) }
    session.reveal = { [weak self] in self?.grid.reveal($1, in: $0) }
    grid.add(try titles.map { SourceReference.file(try file(String($0)).uri).plan })
    try await settle()
  }

  nonisolated static func picture(_ title: String) -> [UInt8] {
    Pictures.png(title.unicodeScalars.reduce(0) { ($0 * 31 + $1.value * 0x010305) & 0xFFFFFF })
  }

  func file(_ title: String) throws -> FilePath {
    try scratch.write("sources/\(title).png", Self.picture(title))
  }

  /// A download that waits for its gate.
  func held(_ title: String, status: Int = 200) -> (address: String, gate: WebServer.Gate) {
    (server.url("/\(title).png"), server.hold("/\(title).png", status: status, Self.picture(title)))
  }

  /// Lets the library answer what it has been asked, and what those answers ask in turn.
  func flush() async throws {
    for _ in 0..<3 { try await session.library.run { _ in } }
    grid.willDisplay(grid.collection.visibleCells())
    try await session.library.run { _ in }
  }

  /// The same, once every import is over.
  func settle() async throws {
    try await flush()
    try await eventually("the end of the imports") { !session.imports.isBusy }
    try await flush()
  }

  /// The titles on screen: in lower case while loading, and `!` if failed. It checks that the
  /// library has the same order.
  func shown(sourceLocation: SourceLocation = #_sourceLocation) async throws -> String {
    try await flush()
    let slots = grid.contents.slots.slots.filter { $0.id.picture != nil }
    let (saved, pictures) = try await session.library.run { [id = grid.home] in
      (try $0.tiles(in: id).map(\.id), try $0.pictures(slots.compactMap(\.id.picture)))
    }
    if slots.map(\.id) == grid.contents.slots.slots.map(\.id), !session.imports.isBusy {
      #expect(saved == slots.compactMap(\.id.picture), sourceLocation: sourceLocation)
    }
    return zip(slots, pictures).map {
      $0.isPlaceholder ? $1.title.lowercased() : $1.state == .failed ? "!" : $1.title
    }.joined()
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
      grid.contents.slots.slots.compactMap(\.id.picture).first {
        session.details[$0]?.title == title
      })
  }

  func center(_ title: String) throws -> Point {
    try #require(grid.collection.frameInView(of: id(title).slot)).center
  }

  func click(_ title: String, _ modifiers: Modifiers = []) throws {
    grid.press(at: try center(title), modifiers: modifiers)
    grid.release()
  }

  func lift(_ title: String) throws -> DropSession {
    grid.press(at: try center(title), modifiers: [])
    let drag = try #require(
      session.router.prepareDrag(from: grid.collection.dragInteraction, at: center(title)))
    session.router.begin(drag)
    return try #require(drag.dropSession)
  }

  func release(_ drop: DropSession, at point: Point, on target: DropInteraction? = nil) {
    session.router.update(drop, over: target ?? grid.collection.dropInteraction, at: point)
    session.router.perform(drop, on: target ?? grid.collection.dropInteraction, at: point) { _ in }
  }

  /// Onto the place that another picture has now, or into empty space.
  func drag(_ title: String, onto other: String?) throws {
    let point = try other.map(center) ?? Self.emptySpace
    release(try lift(title), at: point)
  }

  func outsideDrag(_ sources: [String]) -> DropSession {
    let offer = ItemProvider()
    offer.register("text/uri-list") { Array(sources.joined(separator: "\r\n").utf8) }
    return DropSession(offer: offer)
  }

  /// Returns once the places have been saved.
  func drop(_ sources: [String], onto other: String? = nil) async throws {
    release(outsideDrag(sources), at: try other.map(center) ?? Self.emptySpace)
    try await eventually("the drop being read") { session.imports.intakes.isEmpty }
    try await flush()
  }

  static let emptySpace = Point(x: 990, y: 700)
}

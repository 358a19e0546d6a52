import Foundation
import GalleryModel
import Posix
import SQLiteBridge
import TestSupport
import Testing

@testable import GalleryStore

/// A folder with a library, its source files and its exports. A picture's title decides its bytes.
struct Site {
  var salon: SalonCommand

  var folder: FilePath { salon.home["site"] }
  var libraryName = "library"
  var location: LibraryLocation { LibraryLocation(directory: folder.appending(libraryName)) }

  init(_ titles: String = "") async throws {
    salon = try SalonCommand()
    salon.environment["SALON_LIBRARY"] = location.root.description
    try FileSystem.makeDirectories(folder)
    if !titles.isEmpty { try await succeed(["add", "G"] + sources(titles)) }
  }

  /// The site as its library's backup.
  var copy: Site {
    var copy = self
    copy.libraryName = "copy"
    return copy
  }

  static func picture(_ title: String) -> [UInt8] { Pictures.png(0x336699) + title.utf8 }

  func source(_ title: String) throws -> String {
    try salon.home.write("site/sources/\(title).png", Self.picture(title)).description
  }

  func sources(_ titles: String) throws -> [String] { try titles.map { try source(String($0)) } }

  @discardableResult
  func succeed(_ arguments: [String], sourceLocation: SourceLocation = #_sourceLocation)
    async throws -> String
  {
    let outcome = try await salon.start(arguments).finish()
    try #require(
      outcome.status == 0, "\(arguments): \(outcome.errors)", sourceLocation: sourceLocation)
    return outcome.output
  }

  func worker(_ arguments: [String], environment: [String: String] = [:]) throws -> Program {
    try Program(
      Project.program("salon-worker").description, [location.root.description] + arguments,
      environment: salon.environment.merging(environment) { $1 })
  }

  /// The galleries' `entries`, a bar, and the titles in the trash. It verifies the database, and that
  /// every picture has its own bytes.
  func state(schema: Schema = .current, sourceLocation: SourceLocation = #_sourceLocation) throws
    -> String
  {
    let connection = try Connection(to: location, schema: schema)
    try connection.read { try $0.integrity.verify() }
    let live = try connection.read { library in
      try library.galleries.live().flatMap { try library.pictures.all(in: $0.id) }
    }
    let trashed = try connection.read { try $0.pictures.all($0.pictures.trashedTiles().map(\.id)) }
    for picture in live + trashed where !picture.title.hasPrefix("Recovered") {
      guard let original = picture.original else { continue }
      #expect(
        try FileSystem.contents(of: location.path(of: original)) == Self.picture(picture.title),
        sourceLocation: sourceLocation)
    }
    let entries = try connection.read { library in
      try library.galleries.live().flatMap { try Self.entries(of: $0, in: library) }
    }
    return entries.joined(separator: ",") + "|"
      + trashed.map(\.title).sorted().joined(separator: ",")
  }

  /// A `>` if the gallery is nested, and its titles and headings. A title is followed by a `*` for
  /// each star, by its `#tags`, and by `+` on the shelf, `@` if adjusted and `^` on the board.
  private static func entries(of gallery: Gallery, in library: Snapshot) throws -> [String] {
    let shelved = try library.pictures.shelvedTiles().map(\.id)
    let placed = try library.placements.all(on: gallery.id)
    var entries = try library.pictures.all(in: gallery.id).map { picture in
      let states = [
        shelved.contains(picture.id), picture.adjustments != .unchanged,
        placed[.picture(picture.id)] != nil,
      ]
      let marks =
        String(repeating: "*", count: picture.marks.stars)
        + picture.marks.tags.map { "#" + $0 }.joined()
      return picture.title + marks + String(zip("+@^", states).filter(\.1).map(\.0))
    }
    for heading in try library.order.tiles(in: gallery.id, folding: false).headings.reversed() {
      entries.insert(heading.section.name, at: heading.index)
    }
    return (gallery.parent == nil ? [] : [">"]) + entries
  }

  /// The format of the library's database, or of a backup, read without upgrading it.
  func format(of file: FilePath? = nil) throws -> Int {
    try Database(path: file ?? location.database).first("PRAGMA user_version") {
      $0.int("user_version")
    } ?? 0
  }

  /// Every file below a folder of the site.
  func files(in name: String) -> [String] {
    let root = folder.appending(name)
    return (FileManager.default.subpaths(atPath: root.description) ?? []).filter {
      (try? FileSystem.isDirectory(root.appending($0))) == false
    }.sorted()
  }

  /// Takes from the commands the right to write to the library, or to one file of it.
  mutating func makeReadOnly(_ path: FilePath) async throws {
    // Root may write anywhere, unless it gives that up.
    if getuid() == 0 {
      salon.prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    }
    try await Program.succeed("chmod", ["-R", "a-w", "\(path)"])
  }

  func save(as name: String) async throws {
    try await Program.succeed("cp", ["-a", "\(folder)", "\(salon.home[name])"])
  }

  /// Puts a saved site back with its files' times, which decide when a backup is due and a leftover is removed.
  func restore(_ name: String) async throws {
    try FileSystem.remove(folder)
    try await Program.succeed("cp", ["-a", "\(salon.home[name])", "\(folder)"])
  }

  /// Overwrites part of the database.
  func damage(_ range: Range<Int>) throws {
    var bytes = try FileSystem.contents(of: location.database)
    for index in range.clamped(to: bytes.indices) { bytes[index] = 0xA5 }
    try FileSystem.replaceContents(of: location.database, with: bytes)
  }

  /// An export is there whole, or not at all.
  func expectWholeExports() async throws {
    let names = files(in: "out").filter { !$0.hasPrefix(".") }
    if FileSystem.exists(folder.appending("out")) {
      let table = try FileSystem.contents(of: folder.appending("out/pictures.csv"))
      #expect(table.count { $0 == 10 } == names.count && names.count > 1)
      try await Program.succeed(
        "env", ["-C", "\(folder)/out", "sha256sum", "-c", ".salon-checksums"])
    }
    for name in names where name.hasSuffix(".png") {
      let bytes = try FileSystem.contents(of: folder.appending("out/\(name)"))
      // A picture that is turned is written anew, as 30 × 40.
      let isTurned = bytes.dropFirst(16).starts(with: [30, 40].flatMap(Pictures.bigEndian))
      #expect(
        isTurned
          ? bytes.suffix(8).starts(with: "IEND".utf8)
          : bytes == Self.picture(String(name.dropFirst(4).dropLast(4))))
    }
    if FileSystem.exists(folder.appending("out.salon")) {
      try await Program.succeed("unzip", ["-t", folder.appending("out.salon").description])
    }
  }
}

/// A migration that no Salon has yet, long enough to be interrupted.
enum Upgrade {
  static func script(rows: Int) -> String {
    """
    ALTER TABLE pictures ADD COLUMN pretence INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE later AS WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < \(rows))
      SELECT n FROM numbers;
    UPDATE pictures SET pretence = 5
    """
  }

  /// Whether the migration has run. The test fails if only part of it has, or if it left no backup.
  static func isMade(on site: Site) throws -> Bool {
    let database = try Database(path: site.location.database)
    let isMade =
      try site.format() != Schema.current.migrations.count
    let traces = try database.first(
      "SELECT count(*) AS traces FROM sqlite_schema WHERE name = 'later' OR sql LIKE '%pretence%'"
    ) { $0.int("traces") }
    #expect(traces == (isMade ? 2 : 0))
    #expect(!isMade || site.files(in: "library/backups").contains { $0.contains("-format-") })
    return isMade
  }

  static func state(of site: Site) throws -> String {
    var schema = Schema.current
    if try isMade(on: site) { schema.migrations.append("") }
    return try site.state(schema: schema)
  }
}

import Foundation
import GalleryModel
import Posix
import SQLiteBridge
import TestSupport
import Testing

@testable import GalleryStore

/// The fixtures were written by the release that brought in each format, and never change.
struct UpgradeTests {
  static let fixtures = Project.root.appending("Tests/ReliabilityTests/Fixtures")

  static let harbours = [
    "Low tide, #morning\nsecond line, ready, 10", "北京 Café, , ready, 11", "Quay, , ready, 00",
    "gone, , failed, 10",
  ]

  func summary(_ pictures: [SalonCommand.Picture]) -> [String] {
    pictures.map {
      "\($0.title), \($0.note), \($0.state), \($0.source == nil ? 0 : 1)\($0.page == nil ? 0 : 1)"
    }
  }

  @Test(arguments: 1...Schema.current.migrations.count)
  func aLibraryOfEachVersionOpensWhole(version: Int) async throws {
    let site = try await Site()
    try await Program.succeed(
      "cp", ["-r", "\(Self.fixtures)/library-\(version)", "\(site.location.root)"])
    #expect(try await site.succeed(["list"]) == "4  Harbours\n1  Studies\n")
    #expect(try await summary(site.salon.pictures("Harbours")) == Self.harbours)
    #expect(try await site.succeed(["check"]) == "The library is sound: 5 originals verified\n")
    #expect(try await site.succeed(["search", "cafe"]).contains("Harbours: 北京 Café"))
    #expect(try await site.succeed(["tags"]) == "1  morning\n")
    #expect(try await site.salon.pictures("Harbours").map(\.tags) == [["morning"], [], [], []])
    #expect(try await site.succeed(["list", "--trash"]).contains("Harbours: Buoy"))
    try await site.succeed(["restore", "--gallery", "Old"])
    #expect(try await site.salon.titles("Old") == ["Mast"])
    try await site.succeed(["restore", "4"])
    try await site.succeed(["add", "Harbours", site.source("New")])
    #expect(
      try await site.salon.titles("Harbours") == [
        "Low tide", "北京 Café", "Buoy", "Quay", "gone", "New",
      ])
    let pending = try Connection(to: site.location).write { library in
      for tile in try library.search("gone") { try library.importEdits.retry(tile.id) }
      return try library.imports.pending()
    }
    #expect(pending.map { $0.plan.contains("gone.png") } == [true])
  }

  /// It fails if a released migration is changed.
  @Test(arguments: 1...Schema.current.migrations.count)
  func aLibraryOfEachVersionGetsTheSchemaOfANewOne(version: Int) async throws {
    let scratch = try Scratch()
    try await Program.succeed(
      "cp", ["-r", "\(Self.fixtures)/library-\(version)", "\(scratch["old"])"])
    func schema(in folder: String) throws -> [String] {
      let library = try Connection(to: LibraryLocation(directory: scratch[folder]))
      return try library.database.rows("SELECT name, sql FROM sqlite_schema ORDER BY name") {
        $0.text("name") + $0.text("sql")
      }
    }
    #expect(try schema(in: "old") == schema(in: "new"))
  }

  @Test(arguments: ["1", "1.1", "1.2", "1.3"])
  func aDocumentOfEachVersionOpensWhole(version: String) async throws {
    let site = try await Site()
    try await site.succeed(["import", "\(Self.fixtures)/document-\(version).salon"])
    let pictures = try await site.salon.pictures("Harbours")
    #expect(summary(pictures) == Array(Self.harbours.prefix(3)))
    let originals =
      FileManager.default.subpaths(atPath: "\(Self.fixtures)/library-1/originals")?.joined() ?? ""
    #expect(pictures.allSatisfy { originals.contains($0.sha256 ?? "none") })
    #expect(pictures.map(\.tags) == [["morning"], [], []])
    guard version != "1" else { return }
    let turned =
      #""adjustments":{"crop":{"height":20,"width":10,"x":5,"y":2},"flip":true,"rotate":90}"#
    #expect(
      try await site.succeed(["list", "Harbours", "--json"]).contains(turned) == (version >= "1.2"))
    let board = try Connection(to: site.location).read { try $0.placements.all(on: GalleryID(1)) }
    let placed = board.values.sorted { $0.layer < $1.layer }.map {
      "\($0.x) \($0.angle) \($0.text ?? "")"
    }
    #expect(placed == (version == "1.3" ? ["400.0 0.0 ", "100.0 -15.0 ", "10.0 0.0 Low sun"] : []))
    #expect(
      pictures.map { "\($0.section ?? "") \($0.stars) \($0.flag ?? "")" } == [
        " 4 pick", "Abroad 0 ", "Abroad 0 reject",
      ])
    #expect(
      try await site.succeed(["list"]) == "3  Harbours\n1  Harbours/Studies\n1  Harbours/Best\n")
  }

  @Test func aMigrationThatFailsChangesNothingAndOneThatWorksLeavesTheWayBack() async throws {
    let site = try await Site("AB")
    #expect(
      try await site.worker(["upgrade", Upgrade.script(rows: 1) + "; SELECT nonsense"]).finish()
        .status == 1)
    #expect(try !Upgrade.isMade(on: site) && site.state() == "A,B|")
    #expect(try await site.worker(["upgrade", Upgrade.script(rows: 1)]).finish().status == 0)
    #expect(try Upgrade.isMade(on: site))

    let before = (try FileSystem.contents(of: site.location.database), site.files(in: "library"))
    for command in [["list"], ["new", "H"], ["check", "--repair"]] {
      let outcome = try await site.salon.start(command).finish()
      #expect(outcome.status == 1 && outcome.errors.contains("saved by a newer Salon"))
    }
    #expect(
      try (FileSystem.contents(of: site.location.database), site.files(in: "library")) == before)
    let backup = try #require(
      Backups(location: site.location).all().first { $0.path.name.contains("-format-") })
    try FileSystem.rename(backup.path, to: site.location.database)
    #expect(try site.state() == "A,B|")
  }

  @Test func aSalonThatWasRunningBeforeTheUpgradeCanCommitNothing() async throws {
    let site = try await Site("A")
    let error = #expect(throws: DatabaseError.self) {
      // This is how formats 2 and 3 ended every write.
      try Database(path: site.location.database).run(
        "INSERT INTO changes (tiles, details, galleries) VALUES (x'', x'', x'')")
    }
    #expect("\(String(describing: error))".contains("a newer Salon has upgraded this library"))
  }

}

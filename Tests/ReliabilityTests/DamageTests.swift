import Foundation
import GalleryModel
import Hashing
import Posix
import TestSupport
import Testing

@testable import GalleryStore

struct DamageTests {
  @Test func anImportWhosePlanCannotBeReadDoesNotStopARepair() async throws {
    let site = try await Site("A")
    do {
      let library = try Connection(to: site.location)
      let arrival = Arrival(texts: PictureTexts(title: "B"), plan: "{")
      try library.write { try $0.apply(.add([arrival], to: Destination(.galleryNamed("G")))) }
    }
    #expect(
      try await site.salon.run("check", "--repair").errors.contains(
        "picture 2: Its address is not known"))
    #expect(try await site.succeed(["check"]) == "The library is sound: 1 original verified\n")
  }

  /// A and B are in the backup, and C was added after it.
  func site() async throws -> Site {
    let site = try await Site("AB")
    try await site.succeed(["move", "1"])
    let backups = site.location.backups.description
    try await Program.succeed("cp", ["-a", backups, "\(site.folder)/older"])
    try await site.succeed(["add", "G", site.source("C")])
    try FileSystem.remove(site.location.backups)
    try FileSystem.rename(site.folder.appending("older"), to: site.location.backups)
    return site
  }

  @Test(arguments: ["header", "owner", "pages", "cut", "empty", "gone"])
  func aDamagedDatabaseIsSetAsideAndEveryPictureComesBack(damage: String) async throws {
    let site = try await site()
    let database = site.location.database
    switch damage {
    case "header": try site.damage(0..<100)
    case "owner": try site.damage(68..<72)
    case "pages": try site.damage(8192..<40_000)
    case "cut":
      try FileSystem.replaceContents(
        of: database, with: Array(FileSystem.contents(of: database).prefix(10_000)))
    case "empty": try FileSystem.replaceContents(of: database, with: [])
    default: try FileSystem.remove(database)
    }
    let damaged = damage == "gone" ? nil : try FileSystem.contents(of: database)
    for command in [["check"], ["list", "G"], ["add", "G", try site.source("D")]] {
      let outcome = try await site.salon.start(command).finish()
      #expect(
        outcome.status == 1 && outcome.errors.contains(/is damaged.*salon check --repair/),
        "\(outcome.errors)")
    }
    let said = try await site.succeed(["check", "--repair"])
    #expect(said.contains("was restored") && said.contains("1 picture was gathered in “Recovered”"))
    #expect(try site.state() == "B,A,Recovered 1|")
    let recovered = try #require(await site.salon.pictures("Recovered").first)
    #expect(recovered.sha256 == SHA256.hash(Site.picture("C")) && recovered.id > 3)
    let aside = site.files(in: "library/damaged").first { $0.hasSuffix("/library.sqlite") }
    #expect(
      try aside.map { try FileSystem.contents(of: site.location.damaged.appending($0)) } == damaged)
    try await site.succeed(["check"])
  }

  @Test func withNoSoundBackupEveryOriginalIsGatheredAndASecondDamageKeepsTheFirst() async throws {
    let site = try await site()
    for _ in 0..<2 {
      for backup in try Backups(location: site.location).all() {
        try FileSystem.replaceContents(of: backup.path, with: [1, 2, 3])
      }
      try site.damage(0..<100)
      #expect(try await site.succeed(["check", "--repair"]).contains("no sound backup"))
      #expect(
        try await Set(site.salon.pictures("Recovered").map(\.sha256))
          == Set(["A", "B", "C"].map { SHA256.hash(Site.picture($0)) }))
    }
    #expect(try FileSystem.entries(of: site.location.damaged).count == 2)
  }

  @Test func aLibraryThatIsOpenElsewhereIsNotRecoveredUnderIt() async throws {
    let site = try await Site("A")
    let library = try Connection(to: site.location)
    #expect(throws: LibraryError.inUse) { try Recovery(at: site.location) }
    #expect(try library.read { try $0.galleries.live() }.count == 1)
  }

  @Test func aSoundLibraryIsNotRecoveredAndOneThatBreaksTheRulesIsNotBackedUp() async throws {
    let site = try await site()
    #expect(try Recovery(at: site.location) == nil && site.state() == "B,A,C|")
    try Connection(to: site.location).database.execute(script: "DELETE FROM texts WHERE id = 1")
    #expect(throws: LibraryError.self) { try Backups(location: site.location).make() }
    try await site.succeed(["check", "--repair"])
    #expect(try site.state() == "B,A,Recovered 1|")
  }

  @Test func backupsRotateByDayAndADamagedDatabaseReplacesNone() async throws {
    let site = try await Site("A")
    let backups = Backups(location: site.location)
    for day in [1, 2, 3, 4, 5, 6, 6] { try backups.make(day: "2020-01-0\(day)") }
    let names = try backups.all().map(\.path.name)
    #expect(
      names
        == [
          "000008-2020-01-06", "000006-2020-01-05", "000005-2020-01-04", "000004-2020-01-03",
          "000003-2020-01-02",
        ].map { $0 + ".sqlite" })
    try site.damage(8192..<40_000)
    let error = #expect(throws: (any Error).self) { try backups.make() }
    #expect(error?.isLibraryDamage == true)
    #expect(site.files(in: "library/backups") == names.sorted())
  }

  @Test func lostOriginalsAreNamedAndFetchedAgainOnlyIfTheSourceIsTheSame() async throws {
    let site = try await Site("AB")
    let server = try WebServer()
    try await site.succeed([
      "add", "G", server.serve("/C.png", Site.picture("C")),
      server.serve("/D.png", Site.picture("D")),
    ])
    let paths = try await site.salon.pictures("G").compactMap(\.path).map { FilePath($0) }
    try FileSystem.replaceContents(of: paths[1], with: Site.picture("b"))
    for path in [paths[0], paths[2], paths[3]] { try FileSystem.remove(path) }
    let found = try await site.salon.run("check", "--json")
    #expect(
      found.status == 1 && found.errors.ranges(of: "is missing").count == 3
        && found.errors.contains(/Picture 2, “B”.*is damaged/))
    #expect(
      try JSONDecoder().decode([SalonCommand.Picture].self, from: Data(found.bytes)).map(\.title)
        == ["A", "B", "C", "D"])

    server.serve("/D.png", Site.picture("other"))
    let repaired = try await site.salon.run("check", "--repair")
    #expect(
      repaired.status == 1 && repaired.errors.contains(/“D”.*holds another picture now/)
        && !repaired.errors.contains(/“[ABC]”/))
    try await site.succeed(["add", "G", site.source("D")])
    #expect(try site.state() == "A,B,C,D|")
    try await site.succeed(["check"])
  }

  @Test func anOrphanFileIsNoDamageAndIsGatheredOnRequest() async throws {
    let site = try await Site("A")
    try site.salon.home.write("site/library/originals/00/spare.png", Site.picture("S"))
    #expect(try await site.succeed(["check"]).contains("1 spare file"))
    try await site.succeed(["check", "--repair"])
    #expect(try site.state() == "A,Recovered 1|" && site.files(in: "library/originals").count == 2)
  }

  @Test func aLibraryThatIsMovedAndLosesItsCacheOpensWhole() async throws {
    var site = try await Site("AB")
    let moved = site.salon.home["100% elsewhere? #1"]
    try FileSystem.rename(site.location.root, to: moved)
    try FileSystem.remove(moved.appending("cache"))
    try FileSystem.remove(site.folder)
    site.salon.environment["SALON_LIBRARY"] = moved.description
    try await site.succeed(["move", "1"])
    try await site.succeed(["check"])
    #expect(
      try await site.salon.pictures("G").map {
        try FileSystem.contents(of: FilePath($0.path ?? ""))
      } == ["B", "A"].map(Site.picture))
  }
}

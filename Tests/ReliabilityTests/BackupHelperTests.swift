import Posix
import TestSupport
import Testing

@testable import GalleryStore

struct BackupHelperTests {
  /// Free pages make the database large, and leave it quick to copy.
  func largeSite() async throws -> Site {
    let site = try await Site("AB")
    try Connection(to: site.location).database.execute(
      script: "CREATE TABLE ballast AS SELECT zeroblob(17000000); DROP TABLE ballast")
    try FileSystem.remove(site.location.backups)
    return site
  }

  func waitForHelper(in site: Site) async throws {
    try await eventually("the helper's end") {
      try !BackupHelper(location: site.location).isRunning()
    }
  }

  @Test func aCommandEndsWhileTheBackupOfALargeLibraryStillWaits() async throws {
    let site = try await largeSite()
    try site.location.makeDirectory(site.location.backups)
    var obstacle: File? = try File(reading: site.location.backups)
    #expect(try obstacle?.lock(isExclusive: true) == true)
    for id in ["1", "2"] { try await site.succeed(["edit", id, "--stars", "3"]) }
    #expect(try Backups(location: site.location).all().isEmpty)
    obstacle = nil
    try await waitForHelper(in: site)
    try await eventually("the backup") { try Backups(location: site.location).latestSound() != nil }
    #expect(site.files(in: "library/backups").count == 1)
  }

  @Test func whatKeptAHelperFromItsBackupIsReportedNextTime() async throws {
    let site = try await largeSite()
    try Connection(to: site.location).database.execute(script: "UPDATE galleries SET count = 9")
    #expect(try await site.salon.run("edit", "1", "--stars", "3").errors == "")
    try await waitForHelper(in: site)
    #expect(
      try await site.salon.run("edit", "1", "--stars", "4").errors.contains("No backup was made."))

    try Connection(to: site.location).database.execute(script: "UPDATE galleries SET count = 2")
    try await site.succeed(["edit", "1", "--stars", "5"])
    #expect(!FileSystem.exists(BackupHelper(location: site.location).marker))
    #expect(try Backups(location: site.location).all().count == 1)
  }
}

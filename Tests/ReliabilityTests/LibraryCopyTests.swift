import GalleryModel
import GalleryStore
import Posix
import Scheduling
import TestSupport
import Testing

struct LibraryCopyTests {

  func backUp(_ site: Site, _ options: String...) async throws -> Program.Outcome {
    try await site.salon.start(["backup", "\(site.copy.location.root)"] + options).finish()
  }

  func file(_ index: Int, in site: Site) throws -> FilePath {
    let original = try Connection(to: site.location, as: .reader).read {
      try $0.pictures[PictureID(Int64(index))]?.original
    }
    return site.location.path(of: try #require(original))
  }

  @Test func aBackupOpensAndIsBroughtUpToDateWithOnlyWhatIsNew() async throws {
    let site = try await Site("ABC")
    try await site.succeed(["remove", "3"])
    #expect(
      try await backUp(site).output.hasPrefix("The backup holds 3 originals. 3 were copied now"))
    #expect(try site.copy.state() == "A,B|C")
    let first = try FileSystem.version(of: file(1, in: site.copy))
    try await site.succeed(["add", "G", site.source("D")])
    try await site.succeed(["move", "1"])
    #expect(
      try await backUp(site).output.hasPrefix("The backup holds 4 originals. 1 was copied now"))
    #expect(try site.copy.state() == "B,D,A|C")
    #expect(try FileSystem.version(of: file(1, in: site.copy)) == first)
    #expect(
      try await site.succeed(["--library", "\(site.copy.location.root)", "check"]).contains(
        "4 originals verified"))
    #expect(try await backUp(site).output.contains("None was new."))
  }

  @Test func damageOnEitherSideNeverSpreads() async throws {
    let site = try await Site("AB")
    _ = try await backUp(site)
    try await site.succeed(["add", "G", site.source("C")])
    for damaged in try [file(1, in: site), file(3, in: site), file(2, in: site.copy)] {
      try FileSystem.replaceContents(of: damaged, with: Site.picture("X"))
    }
    let outcome = try await backUp(site, "--verify")
    #expect(
      outcome.status == 1 && outcome.errors.contains("“C” was not backed up")
        && !outcome.errors.contains("“A”"))
    #expect(outcome.errors.contains("1 file of the backup was damaged, and has been replaced."))
    #expect(try FileSystem.contents(of: file(1, in: site.copy)) == Site.picture("A"))
    #expect(try FileSystem.contents(of: file(2, in: site.copy)) == Site.picture("B"))
    #expect(try !FileSystem.exists(file(3, in: site.copy)))
  }

  @Test func itOverwritesNothingElse() async throws {
    let (site, other) = try await (Site("A"), Site("B"))
    let folder = "\(site.copy.location.root)"
    _ = try await backUp(site)
    let refusals = [
      (other, folder, "another library"), (site, "\(other.location.root)", "other than a backup"),
      (site, "\(site.location.root)/in", "lies inside it"),
      (site, "\(site.folder)/unmounted/copy", "mounted"),
    ]
    for (source, target, cause) in refusals {
      let outcome = try await source.salon.run("backup", target, "--force")
      #expect(outcome.status == 1 && outcome.errors.contains(cause), "\(outcome.errors)")
    }
    do {
      let open = try Connection(to: site.copy.location)
      #expect(try await backUp(site).errors.contains("Close it first"))
      try open.write { try $0.apply(.trash([PictureID(1)])) }
    }
    #expect(try await backUp(site).errors.contains("has changes that this library lacks"))
    #expect(try site.copy.state() == "|A")
    #expect(try await backUp(site, "--force").errors.contains("set aside in \(folder)/damaged"))
    #expect(try site.copy.state() == "A|")
  }

  @Test func anOlderCopyOfTheLibraryNeverReplacesANewerBackupHoweverFarItGoes() async throws {
    let site = try await Site("A")
    let old = "\(site.folder)/old"
    try await Program.succeed("cp", ["-a", "\(site.location.root)", old])
    try await site.succeed(["add", "G", site.source("B")])
    _ = try await backUp(site)
    for name in ["1", "2", "3", "4"] { try await site.succeed(["--library", old, "new", name]) }
    #expect(
      try await backUp(site, "--library", old).errors.contains(
        "has changes that this library lacks"))
    #expect(try site.copy.state() == "A,B|")
  }

  @Test func aPictureThatIsDeletedMeanwhileLeavesNoHole() async throws {
    let site = try await Site("AB")
    let library = try Connection(to: site.location)
    let report = try LibraryCopy.make(
      of: site.location, in: site.copy.location.root, options: .init(overrides: false),
      cancellation: Cancellation()
    ) { _, _ in
      #expect(throws: Never.self) {
        try library.write {
          try $0.apply(.trash([PictureID(2)]))
          try $0.purging.purge(.everything)
        }
        try FileSystem.entries(of: site.location.root.appending("originals")).flatMap(
          FileSystem.entries
        )
        .filter { try FileSystem.contents(of: $0) == Site.picture("B") }.forEach(FileSystem.remove)
      }
    }
    #expect(report.faults.isEmpty)
    #expect(try site.copy.state() == "A|")
  }
}

import Glibc
import Posix
import TestSupport
import Testing

@testable import GalleryStore

struct FaultTests {
  /// `make stress` tries every call. Otherwise every second step gets one kind of fault.
  @Test(arguments: Scenario.allCases)
  func aFaultAtEachWriteInTurnLosesNothing(scenario: Scenario) async throws {
    let site = try await scenario.prepare()
    let calls = try await scenario.run(on: site).calls.filter { $0.name != "print" }
    let result = try scenario.state(of: site)
    try #require(calls.contains { $0.name == "sync" } && result == scenario.states.last)
    let kinds = ["kill", "once", "full"]
    let steps = calls.indices.filter {
      $0 == 0 || (calls[$0].name, calls[$0].path) != (calls[$0 - 1].name, calls[$0 - 1].path)
    }
    let trials: [(index: Int, kind: String)] =
      Stress.isOn
      ? calls.indices.flatMap { index in kinds.map { (index, $0) } }
      : steps.enumerated().filter { $0.offset % 2 == 0 }.map { ($1, kinds[$0 % 3]) }
    var failures = 0
    for (index, kind) in trials {
      try await site.restore("before")
      let (outcome, made) = try await scenario.run(on: site, fault: kind, at: index + 1)
      // An import commits its pictures together or apart, so the calls differ from run to run.
      let call = made.filter { $0.name != "print" }.dropFirst(index).first
      let state = try scenario.state(of: site)
      let story: Comment = "\(kind) at call \(index + 1), \(call as Any): \(outcome.errors)"
      #expect(
        outcome.status == 0 ? state == scenario.states.last : scenario.states.contains(state), story
      )
      try await site.expectWholeExports()
      guard outcome.status != 0 else { continue }
      failures += 1
      if kind != "kill" {
        #expect(
          outcome.status == 1
            && outcome.errors.contains(
              /(?i)no space left on device|input\/output error|disk may be full/),
          story)
        // Only a commit that the disk took and then failed to confirm may be there after all.
        let isInDoubt =
          [.emptyTrash, .recover, .backup].contains(scenario) || call?.name == "sync"
          || kind == "full"
        #expect(scenario.states.count == 1 || state != scenario.states.last || isInDoubt, story)
      }
      guard state != scenario.states.last || [.exportFolder, .upgrade].contains(scenario) else {
        continue
      }
      let again = try await scenario.run(on: site).outcome
      #expect(again.status == 0, "after \(story), then \(again.errors)")
      let final = try scenario.state(of: site)
      #expect(final.sorted() == scenario.states.last?.sorted(), story)
    }
    #expect(failures > 0)
    Stress.report("\(scenario): \(calls.count) calls, \(trials.count) faults")
  }

  @Test func aFailedCommitTakesItsFilesBack() async throws {
    let site = try await Site("A")
    let library = try Connection(to: site.location)
    try library.database.execute(
      script:
        "CREATE TRIGGER stop BEFORE INSERT ON originals BEGIN SELECT raise(ABORT, 'stopped'); END")
    #expect(try await site.salon.run("add", "G", site.source("B")).errors.contains("stopped"))
    #expect(
      site.files(in: "library/originals").count == 1 && site.files(in: "library/staging").isEmpty)
  }

  @Test(.enabled { try await SmallDisk.isAvailable() })
  func aRealDiskFillsUpAndWorkGoesOnOnceThereIsRoom() async throws {
    var site = try await Site()
    let disk = try await SmallDisk(at: site.location.root, megabytes: 4)
    site.salon.prefix = disk.prefix
    try await site.succeed(["add", "G"] + site.sources("AB"))
    let large = try site.salon.home.write(
      "large.png", Site.picture("L") + [UInt8](repeating: 1, count: 600_000)
    ).description
    for room in [0, 40, 300] {
      try await disk.fill(leavingKilobytes: room)
      let outcome = try await site.salon.run("add", "G", large)
      #expect(
        outcome.status == 1 && outcome.errors.contains("No space left on device"),
        "\(outcome.errors)")
      #expect(try await site.salon.titles("G") == ["A", "B"])
      #expect(try await site.succeed(["check"]) == "The library is sound: 2 originals verified\n")
      #expect(try await disk.run("ls staging").isEmpty)
      try await disk.free()
    }
    try await site.succeed(["add", "G", large])
    #expect(try await site.salon.titles("G") == ["A", "B", "large"])
  }

  @Test(
    .enabled { try await SmallDisk.isAvailable() },
    arguments: [["remove", "1"], ["remove", "--gallery", "G"]])
  func trashingWorksOnAFullDiskWithNoThumbnailsToGiveUp(command: [String]) async throws {
    var site = try await Site()
    let disk = try await SmallDisk(at: site.location.root, megabytes: 4)
    site.salon.prefix = disk.prefix
    try await site.succeed(["add", "G"] + site.sources("AB"))
    try await disk.run("rm -r cache")
    try await disk.fill()
    #expect(try await site.salon.run("move", "1").status == 1)
    try await site.succeed(command)
    #expect(
      try await site.succeed(["list", "--trash"]).contains(command.count == 2 ? "G: A" : "G"))
    try await disk.free()
    try await site.succeed(["check"])
    #expect(try await disk.run("stat -c %s library.sqlite-reserve") == "524288\n")
  }

  @Test(.enabled { try await SmallDisk.isAvailable() })
  func makingRoomOnAFullDiskRemovesOnlyThumbnails() async throws {
    var site = try await Site()
    let disk = try await SmallDisk(at: site.location.root, megabytes: 4)
    site.salon.prefix = disk.prefix
    try await site.succeed(["add", "G"] + site.sources("AB"))
    try await disk.run("cd cache/thumbnails && mkdir -p ab x && touch ab/about.png x/mine.png")
    try await disk.fill()
    try await site.succeed(["remove", "1"])
    let left = try await disk.run("cd cache/thumbnails && ls */*")
    #expect(left == "ab/about.png\nx/mine.png\n")
  }

  @Test(arguments: ["", "/library.sqlite"])
  func aReadOnlyLibraryCanBeReadAndSaysWhyItCannotBeChanged(part: String) async throws {
    var site = try await Site("AB")
    try await site.makeReadOnly(FilePath("\(site.location.root)\(part)"))
    let before = site.files(in: "library").filter { !$0.hasPrefix("cache") }
    for command in [["move", "1"], ["add", "G", try site.source("C")]] {
      let outcome = try await site.salon.start(command).finish()
      #expect(
        outcome.status == 1
          && outcome.errors.contains(
            "The library can only be read: \(site.location.root)\(part) is not writable"),
        "\(outcome.errors)")
    }
    #expect(try await site.salon.titles("G") == ["A", "B"])
    try await site.succeed(["check"])
    try await site.succeed(["export", "G", "\(site.folder)/out"])
    #expect(site.files(in: "library").filter { !$0.hasPrefix("cache") } == before)
    try await Program.succeed("chmod", ["a-w", "\(site.folder)/out"])
    #expect(
      try await site.salon.run("export", "G", "\(site.folder)/out", "--force").errors.contains(
        "out is not writable"))
    #expect(try FileSystem.entries(of: site.folder).count == 3)
    try await Program.succeed("chmod", ["u+w", "\(site.folder)/out"])
    try await Program.succeed("chmod", ["-R", "u+w", "\(site.location.root)"])
    try await site.succeed(["move", "1"])
    #expect(try site.state() == "B,A|")
  }
}

import Glibc
import Posix
import SQLiteBridge
import TestSupport
import Testing

struct CrashTests {
  /// One library lives through all the rounds, so each also starts from what the last crash left.
  @Test func everyAcknowledgedEditSurvivesAKillAtARandomMoment() async throws {
    let site = try await Site()
    for number in 0..<40 { _ = try site.source("p\(number)") }
    var interrupted: [Substring: Int] = [:]
    let rounds = Stress.scale(8, to: 2000)
    for seed in 0..<rounds {
      var random = Seeded(seed)
      let name =
        switch seed % (Stress.isOn ? 20 : 8) {
        case 4: try await killBackup(on: site, random: &random)
        case 5: try await killEagleImport(random: &random)
        case 6: try await killMigrations(random: &random)
        case 7: try await killUpgrade(on: site, random: &random)
        default: try await killEdits(on: site, seed: seed, random: &random)
        }

      interrupted[name, default: 0] += 1
    }
    Stress.report(
      "\(rounds) kills, by what they interrupted: \(interrupted.sorted { $0.key < $1.key }.map { "\($0) \($1)" }.joined(separator: ", "))"
    )
    if Stress.isOn {
      #expect(
        Set(interrupted.keys).isSuperset(of: [
          "import", "mark", "section", "nest", "move", "trash", "empty", "export", "upgrade",
          "sort", "undo", "turn", "shelve", "place", "backup", "eagle", "migrations",
        ]))
    }
  }

  func killEdits(on site: Site, seed: Int, random: inout Seeded) async throws -> Substring {
    let worker = try site.worker(["edit", "\(site.folder)", "\(seed)"])
    // The first import waits for a decoder to start, and would take nearly every kill.
    let edits = 1 + random.below(25)
    try await eventually("the worker's edits") {
      try worker.status != nil || worker.output().ranges(of: "done").count >= edits
    }
    usleep(UInt32(random.below(20_000)))
    worker.send(SIGKILL)
    let outcome = try await worker.finish()
    try #require(outcome.status == 128 + SIGKILL, "seed \(seed): \(outcome.errors)")
    let lines = outcome.output.split(separator: "\n").map { $0.split(separator: " ") }
    let last = try #require(lines.last)
    let done = try #require(lines.last { $0[0] == "done" })
    let state = try site.state()
    #expect([last[1], done[1]].contains(state[...]), "seed \(seed)")
    let loading = try await site.salon.pictures().filter { $0.state != "ready" }.map(\.title)
    #expect(
      Set(loading).isDisjoint(with: done[1].split { ",|*#+@^".contains($0) }.map(String.init)),
      "seed \(seed)")
    try await site.succeed(["check"])
    try await site.expectWholeExports()
    #expect(
      try FileSystem.entries(of: site.folder).count {
        try $0.name.hasPrefix(".") && !FileSystem.entries(of: $0).isEmpty
      } <= 1)
    return last[0] == "done" ? "nothing" : last[0]
  }

  func killUpgrade(on site: Site, random: inout Seeded) async throws -> Substring {
    let before = try site.state()
    try FileSystem.remove(site.salon.home["before"])
    try await site.save(as: "before")
    let worker = try site.worker(["upgrade", Upgrade.script(rows: 300_000)])
    try await eventually("the worker") { try worker.output().contains("ready") }
    usleep(UInt32(random.below(100_000)))
    worker.send(SIGKILL)
    let status = try await worker.finish().status
    #expect(try Upgrade.state(of: site) == before)
    if try Upgrade.isMade(on: site) { try await site.restore("before") }
    try await site.succeed(["check"])
    return status == 0 ? "nothing" : "upgrade"
  }

  /// From format 1 to today's, in a library with enough rows to make that last.
  func killMigrations(random: inout Seeded) async throws -> Substring {
    let site = try await Site("AB")
    try Format1Library.rewrite(site)
    try Database(path: site.location.database).execute(
      script: """
        WITH RECURSIVE numbers (n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM numbers WHERE n < 3000)
        INSERT INTO pictures
        SELECT n, gallery, CAST('x' || n AS BLOB), state, sha256, aspect_ratio, average_color, added_at, 0
        FROM numbers, pictures WHERE id = 1;
        INSERT INTO texts (id, title, search_text) SELECT id, 'hidden', 'hidden' FROM pictures WHERE id > 2
        """)
    let wasKilled = try await kill(["move", "1"], on: site, within: 100, random: &random)
    try Format1Library.expectUntouchedOrBackedUp(site)
    #expect((wasKilled ? ["A,B|", "B,A|"] : ["B,A|"]).contains(try site.state()))
    return wasKilled ? "migrations" : "nothing"
  }

  func killBackup(on site: Site, random: inout Seeded) async throws -> Substring {
    let (before, command) = (try site.state(), ["backup", "\(site.copy.location.root)"])
    let wasKilled = try await kill(command, on: site, within: 50, random: &random)
    try await site.succeed(command)
    #expect(try site.state() == before && site.copy.state() == before)
    return wasKilled ? "backup" : "nothing"
  }

  func killEagleImport(random: inout Seeded) async throws -> Substring {
    let site = try await Site()
    let eagle = try EagleLibrary(in: site.salon.home)
    let titles = (10..<40).map { "e\($0)" }
    for (time, title) in titles.reversed().enumerated() { try eagle.add(title, at: time + 1) }
    let wasKilled = try await kill(
      ["import", "\(eagle.path)"], on: site, within: 120, random: &random)
    try await site.succeed(["import", "\(eagle.path)"])
    #expect(try site.state() == titles.joined(separator: ",") + "|")
    return wasKilled ? "eagle" : "nothing"
  }

  /// False if the command had ended by then.
  func kill(_ arguments: [String], on site: Site, within milliseconds: Int, random: inout Seeded)
    async throws -> Bool
  {
    let command = try site.salon.start(arguments)
    usleep(UInt32(random.below(1000 * milliseconds)))
    command.send(SIGKILL)
    let outcome = try await command.finish()
    try #require([0, 128 + SIGKILL].contains(outcome.status), "\(arguments): \(outcome.errors)")
    return outcome.status != 0
  }

}

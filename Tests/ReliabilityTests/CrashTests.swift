import Glibc
import Posix
import TestSupport
import Testing

struct CrashTests {
  /// One library lives through all the rounds, so each also starts from what the last crash left.
  @Test func everyAcknowledgedEditSurvivesAKillAtARandomMoment() async throws {
    let site = try await Site()
    for number in 0..<40 { _ = try site.source("p\(number)") }
    var interrupted: [Substring: Int] = [:]
    let rounds = Stress.scale(8, to: 500)
    for seed in 0..<rounds {
      var random = Seeded(seed)
      let name =
        seed % 8 == 7
        ? try await killUpgrade(on: site, random: &random)
        : try await killEdits(on: site, seed: seed, random: &random)
      interrupted[name, default: 0] += 1
    }
    Stress.report(
      "\(rounds) kills, by what they interrupted: \(interrupted.sorted { $0.key < $1.key }.map { "\($0) \($1)" }.joined(separator: ", "))"
    )
    if Stress.isOn {
      #expect(
        Set(interrupted.keys).isSuperset(of: [
          "import", "mark", "section", "nest", "move", "trash", "empty", "export", "upgrade",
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
      Set(loading).isDisjoint(with: done[1].split { ",|*#".contains($0) }.map(String.init)),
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
}

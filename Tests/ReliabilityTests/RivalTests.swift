import Hashing
import TestSupport
import Testing

struct RivalTests {
  @Test func rivalCommandsLoseNoEditEvenOnANewLibrary() async throws {
    let site = try await Site()
    let (rivals, rounds) = (Stress.scale(4, to: 8), Stress.scale(2, to: 25))
    try await withThrowingDiscardingTaskGroup { group in
      for rival in 0..<rivals {
        group.addTask {
          for round in 0..<rounds {
            let titles = ["a", "b", "c"].map { "\(rival)-\(round)\($0)" }
            let ids = try await site.succeed(["add", "G", "--json"] + titles.map(site.source))
              .matches(of: /"id":(\d+)/).map { String($0.1) }
            try await site.succeed(["move", ids[2], "--before", ids[0]])
            try await site.succeed(["remove", ids[1]])
          }
        }
      }
    }
    let lists = try site.state().split(separator: "|").map {
      $0.split(separator: ",").map(String.init)
    }
    for rival in 0..<rivals {
      #expect(
        lists[0].filter { $0.hasPrefix("\(rival)-") }
          == (0..<rounds).flatMap { ["\(rival)-\($0)c", "\(rival)-\($0)a"] })
    }
    #expect(lists[1].count == rivals * rounds && lists[1].allSatisfy { $0.hasSuffix("b") })
    Stress.report("\(rivals) rivals ran \(3 * rivals * rounds) commands")
  }

  @Test func aFileThatIsAddedAgainBetweenEmptyingAndRemovingStays() async throws {
    let site = try await Site("AB")
    try await site.succeed(["remove", "1", "2"])
    let library = try Library(at: site.location)
    _ = try library.purge(.everything)
    try await site.succeed(["add", "G", site.source("A")])
    #expect(try library.removeDiscardedOriginals() == [SHA256.hash(Site.picture("B"))])
    #expect(try site.state() == "A|" && site.files(in: "library/originals").count == 1)
  }

  @Test func emptyingTheTrashWithoutPauseNeverTakesAFileThatIsBeingAdded() async throws {
    let site = try await Site("A")
    let emptier = Task.detached {
      let library = try Library(at: site.location)
      while !Task.isCancelled {
        _ = try library.purge(.everything)
        try library.removeDiscardedOriginals()
        try await Task.sleep(for: .microseconds(300))
      }
    }
    for _ in 0..<Stress.scale(5, to: 150) {
      let id = try #require(await site.salon.pictures("G").first).id
      try await site.succeed(["remove", "\(id)"])
      try await site.succeed(["add", "G", site.source("A")])
      #expect(try site.state().hasPrefix("A|"))
    }
    emptier.cancel()
    await #expect(throws: Never.self) {
      do { try await emptier.value } catch is CancellationError {}
    }
  }
}

import GalleryStore
import Hashing
import TestSupport
import Testing

struct ConcurrentProcessTests {
  @Test func concurrentCommandsLoseNoEditEvenOnANewLibrary() async throws {
    let site = try await Site()
    let processes = Stress.scale(4, to: 8)
    let rounds = Stress.scale(2, to: 25)
    try await withThrowingDiscardingTaskGroup { group in
      for process in 0..<processes {
        group.addTask {
          for round in 0..<rounds {
            let titles = ["a", "b", "c"].map { "\(process)-\(round)\($0)" }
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
    for process in 0..<processes {
      #expect(
        lists[0].filter { $0.hasPrefix("\(process)-") }
          == (0..<rounds).flatMap { ["\(process)-\($0)c", "\(process)-\($0)a"] })
    }
    #expect(lists[1].count == processes * rounds && lists[1].allSatisfy { $0.hasSuffix("b") })
    Stress.report("\(processes) processes ran \(3 * processes * rounds) commands")
  }

  @Test func aFileThatIsAddedAgainBetweenEmptyingAndRemovingStays() async throws {
    let site = try await Site("AB")
    try await site.succeed(["remove", "1", "2"])
    let library = try Connection(to: site.location)
    try library.write { try $0.purging.purge(.everything) }
    let listedBefore = try library.read { try $0.purgedOriginals.all() }
    try await site.succeed(["add", "G", site.source("A")])
    #expect(
      try library.read { try $0.purgedOriginals.all() }.map(\.sha256) == [
        SHA256.hash(Site.picture("B"))
      ])
    try library.write { try $0.purging.removeFiles(of: listedBefore) }
    #expect(try site.state() == "A|" && site.files(in: "library/originals").count == 1)
  }

  @Test func emptyingTheTrashWithoutPauseNeverTakesAFileThatIsBeingAdded() async throws {
    let site = try await Site("A")
    let emptier = Task.detached {
      let library = try Connection(to: site.location)
      while !Task.isCancelled {
        try library.write { try $0.purging.purge(.everything) }
        let purged = try library.read { try $0.purgedOriginals.all() }
        try library.write { try $0.purging.removeFiles(of: purged) }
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

import GalleryModel
import GalleryStore
import Imaging
import Posix

/// The time from a gesture until it is synced to disk and laid out, through the window's own session.
@MainActor
enum EditBenchmark {
  /// Prints a name, the median milliseconds and a budget on each line.
  static func run(in folder: FilePath) async throws {
    let session = LibrarySession(
      location: LibraryLocation(directory: folder), decoders: DecoderPool())
    try await session.open()
    let grid = Grid(session: session, gallery: session.galleries[0].id)
    grid.collection.resize(width: 1060, height: 750)
    session.notify = { for problem in $0.problems { Console.warn(problem) } }
    session.reveal = { grid.reveal($1, in: $0) }
    while !grid.contents.isLoaded { await session.waitUntilSaved() }
    let ids: [PictureID] = grid.contents.slots.slots.pictures

    var samples: [String: Samples] = [:]
    func time(_ name: String, _ gesture: () -> Void) async {
      let start: ContinuousClock.Instant = .now
      gesture()
      await session.waitUntilSaved()
      _ = grid.collection.visibleCells()
      samples[name, default: Samples()].add(start.duration(to: .now))
    }
    for round in 0..<50 {
      let (one, other): (PictureID, PictureID) = (
        ids[round * 7919 % ids.count], ids[(round * 104_729 + 1) % ids.count]
      )
      await time("A move") { session.move([one], in: grid.contents, before: other.slot) }
      await time("A trashing") { session.trash([other]) }
      for _ in 0..<2 { await time("An undo") { session.step(.undo) } }
    }
    for round in 0..<9 {
      let choices: [String: [PictureID]] = [
        "neighbours": Array(ids[round * 10_000..<(round + 1) * 10_000]),
        "scattered": stride(from: round, to: ids.count, by: 10).map { ids[$0] },
      ]
      for (kind, many) in choices {
        await time("Moving 10,000 \(kind)") { session.move(many, in: grid.contents, before: nil) }
        session.step(.undo)
        for _ in 0..<2 { await session.waitUntilSaved() }
      }
    }
    await session.close()
    for (name, times) in samples.sorted(by: { $0.key < $1.key }) {
      print(
        "\(name) among 100,000, saved\t\(times.percentile(0.5))\t\(name.hasPrefix("Moving") ? 200 : 16)"
      )
    }
  }
}

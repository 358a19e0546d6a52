import DragDrop
import GalleryFeatures
import GalleryModel
import GalleryStore
import Imaging
import Posix

/// The time from a gesture until it is synced to disk and laid out, through the window's own model.
@MainActor
enum EditBenchmark {
  /// Prints a name, the median milliseconds and a budget on each line.
  static func run(in folder: FilePath) async throws {
    let location = LibraryLocation(directory: folder)
    let thumbnails = ThumbnailCache(location: location, decoders: DecoderPool())
    let library = LibraryModel(location: location, thumbnails: thumbnails, router: DragDropRouter())
    try await library.open()
    let window = WindowModel(library: library, gallery: library.galleries.live[0].id)
    window.viewport.collection.resize(width: 1060, height: 750)
    let contents = window.navigation.contents
    while !contents.isLoaded { await library.writer.waitUntilSaved() }
    let ids = contents.slots.slots.pictures

    var samples: [String: Samples] = [:]
    func time(_ name: String, _ gesture: () -> Void) async {
      let start = ContinuousClock.now
      gesture()
      await library.writer.waitUntilSaved()
      _ = window.viewport.collection.visibleCells()
      samples[name, default: Samples()].add(start.duration(to: .now))
      for problem in window.notices.takeAll().flatMap(\.problems) { Console.warn(problem) }
    }
    for round in 0..<50 {
      let one = ids[round * 7919 % ids.count]
      let other = ids[(round * 104_729 + 1) % ids.count]
      await time("A move") { window.pictures.move([one], in: contents, before: other.slot) }
      await time("A trashing") { window.pictures.trash([other]) }
      for _ in 0..<2 { await time("An undo") { window.history.step(.undo) } }
    }
    for round in 0..<9 {
      let choices: [String: [PictureID]] = [
        "neighbours": Array(ids[round * 10_000..<(round + 1) * 10_000]),
        "scattered": stride(from: round, to: ids.count, by: 10).map { ids[$0] },
      ]
      for (kind, many) in choices {
        await time("Moving 10,000 \(kind)") {
          window.pictures.move(many, in: contents, before: nil)
        }
        window.history.step(.undo)
        for _ in 0..<2 { await library.writer.waitUntilSaved() }
      }
    }
    await library.close()
    for (name, times) in samples.sorted(by: { $0.key < $1.key }) {
      let budget = name.hasPrefix("Moving") ? 200 : 16
      print("\(name) among 100,000, saved\t\(times.percentile(0.5))\t\(budget)")
    }
  }
}

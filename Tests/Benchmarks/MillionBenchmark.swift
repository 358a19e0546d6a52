import DragDrop
import GalleryFeatures
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Posix

/// Gestures in the first gallery of a very large library, through the window's own model.
@MainActor
struct MillionBenchmark {
  private let library: LibraryModel
  private let window: WindowModel

  private var grid: CollectionView { window.viewport.collection }

  /// Prints a name, a value, its unit and a budget on each line. The library must have no backup yet, so that
  /// one falls due at the first edit. `photos` is a folder.
  static func run(in folder: FilePath, importing photos: FilePath) async throws {
    Heap.shareAmongThreads()
    let benchmark = try await MillionBenchmark(in: folder)
    await benchmark.edit(during: "a backup", rounds: 100)
    try benchmark.liftAll()
    await benchmark.find()
    try await benchmark.changeAll()
    benchmark.window.adding.add([SourceReference.file(photos.uri).plan])
    await benchmark.edit(during: "an import", rounds: 34)
    await report("Quitting", budget: 1000) { await benchmark.library.close() }
  }

  private init(in folder: FilePath) async throws {
    let location = LibraryLocation(directory: folder)
    let thumbnails = ThumbnailCache(location: location, decoders: DecoderPool())
    library = LibraryModel(location: location, thumbnails: thumbnails, router: DragDropRouter())
    try await library.open()
    window = WindowModel(library: library, gallery: library.galleries.live[0].id)
    grid.resize(width: 1060, height: 750)
    await settle()
  }

  /// The edits are spread over the time that the other work takes.
  private func edit(during work: String, rounds: Int) async {
    let contents = window.navigation.contents
    let ids = contents.slots.slots.pictures
    var samples: [String: Samples] = [:]
    func time(_ name: String, _ gesture: () -> Void) async {
      let start = ContinuousClock.now
      gesture()
      await settle()

      samples[name, default: Samples()].add(start.duration(to: .now))
      try? await Task.sleep(for: .milliseconds(50))
    }
    for round in 0..<rounds {
      let (one, other) = (ids[round * 7919 % ids.count], ids[(round * 104_729 + 1) % ids.count])
      await time("A move") { window.pictures.move([one], in: contents, before: other.slot) }
      await time("An undo") { window.history.step(.undo) }
      window.pointer.press(at: Point(x: 60, y: 150), modifiers: [])
      await time("A mark") { window.marks.markSelection(.stars(1 + round % 5)) }
    }
    for (name, times) in samples.sorted(by: { $0.key < $1.key }) {
      print("\(name), saved during \(work): median\t\(times.percentile(0.5))\tms\t16")
      print("The same: 99th percentile\t\(times.percentile(0.99))\tms\t16")
    }
  }

  private func liftAll() throws {
    let before = try Self.megabytes("VmRSS")
    let start = ContinuousClock.now
    window.selectionCommands.selectAll()
    let point = Point(x: 60, y: 150)
    guard let drag = library.router.prepareDrag(from: grid.dragInteraction, at: point) else {
      preconditionFailure("the drag did not begin")
    }
    library.router.begin(drag)
    if let drop = drag.dropSession {
      library.router.update(drop, over: grid.dropInteraction, at: point)
    }
    _ = (grid.visibleCells(), window.trashTarget.state)
    print("Selecting all and lifting them\t\(start.duration(to: .now) / .milliseconds(1))\tms\t100")
    print("The memory that this adds\t\(max(try Self.megabytes("VmRSS") - before, 0))\tMB\t1")
    library.router.end(drag, with: .cancel)
    window.selection.clear()
  }

  private func find() async {
    window.finding.open(everywhere: true)
    for (name, words) in [
      ("The first selective query", "harbour 4711"), ("The next", "winter 8123"),
    ] {
      await Self.report(name, budget: 50) {
        window.finding.setText(words)
        await settle()
      }
    }
    window.finding.close()
    await settle()
  }

  private func changeAll() async throws {
    let gestures: KeyValuePairs<String, () -> Void> = [
      "Trashing all": {
        window.selectionCommands.selectAll()
        window.selectionCommands.trash()
      },
      "Undoing that": { window.history.step(.undo) },
      "Sorting by name": {
        window.selection.clear()
        window.selectionCommands.sort(by: .name)
      },
    ]

    for (name, gesture) in gestures {
      // The heap is trimmed once it has been quiet.
      try await Task.sleep(for: .seconds(3))
      try File(overwriting: FilePath("/proc/self/clear_refs")).write(Array("5".utf8))
      let stalls = Task { await Self.longestStall() }
      await Task.yield()
      await Self.report(name, budget: 9000) {
        gesture()
        await settle()
      }
      stalls.cancel()
      print("The main thread’s longest stall meanwhile\t\(await stalls.value)\tms\t100")
      print("The peak of memory meanwhile\t\(try Self.megabytes("VmHWM"))\tMB\t250")
    }
  }

  private func settle() async {
    await library.writer.waitUntilSaved()
    while !window.navigation.contents.isLoaded { try? await Task.sleep(for: .milliseconds(1)) }
    _ = grid.visibleCells()
    for problem in window.notices.takeAll().flatMap(\.problems) { Console.warn(problem) }
  }

  /// In milliseconds, until the task is cancelled.
  private static func longestStall() async -> Double {
    var longest = Duration.zero
    while !Task.isCancelled {
      let start = ContinuousClock.now
      try? await Task.sleep(for: .milliseconds(2))
      longest = max(longest, start.duration(to: .now))
    }
    return longest / .milliseconds(1)
  }

  private static func report(_ name: String, budget: Int, _ work: () async -> Void) async {
    let start = ContinuousClock.now
    await work()
    print("\(name)\t\(start.duration(to: .now) / .milliseconds(1))\tms\t\(budget)")
  }

  private static func megabytes(_ field: String) throws -> Double {
    let status = String(
      decoding: try File(reading: FilePath("/proc/self/status")).read(upTo: 8192), as: UTF8.self)
    let line = status.split(separator: "\n").first { $0.hasPrefix(field) }
    return (line.flatMap { Double($0.filter(\.isNumber)) } ?? .nan) / 1024
  }
}

import DragDrop
import GalleryFeatures
import GalleryModel
import GalleryStore
import Imaging
import Posix

/// Filters, tagging and dragging in one gallery of 100,000 pictures, through the window's own model.
@MainActor
struct OrganisingBenchmark {
  private static let filters: [String] = [
    "stars:3", "-flag:reject", "#topic7", "shape:portrait taken:2024 format:jpeg", "harbour",
    "topic1 -stars:=0", "北京",
  ]

  private let library: LibraryModel
  private let window: WindowModel
  private let ids: [PictureID]

  private var grid: CollectionView { window.viewport.collection }

  static func run(in folder: FilePath) async throws {
    let location = LibraryLocation(directory: folder)
    try BenchLibrary.fill(location, count: 100_000)
    let benchmark = try await OrganisingBenchmark(location)
    let plain = try await benchmark.drag()
    try await benchmark.addMarksAndSections()
    let organised = try await benchmark.drag()
    print(Samples.header("A drag among 100,000", budget: 16))
    for (name, samples) in [("without", plain), ("with", organised)] {
      print(samples.lift.row("Its start, \(name) sections and tags", budget: 16))
      print(samples.motion.row("One motion, \(name) them", budget: 16))
      print(samples.drop.row("Its drop, saved, \(name) them", budget: 16))
    }
    try await benchmark.find()
    try await benchmark.tag()
    await benchmark.library.close()
  }

  private init(_ location: LibraryLocation) async throws {
    let thumbnails = ThumbnailCache(location: location, decoders: DecoderPool())
    library = LibraryModel(location: location, thumbnails: thumbnails, router: DragDropRouter())
    try await library.open()
    window = WindowModel(library: library, gallery: library.galleries.live[0].id)
    window.viewport.collection.resize(width: 1400, height: 900)
    while !window.navigation.contents.isLoaded { await library.writer.waitUntilSaved() }
    ids = window.navigation.contents.slots.slots.pictures
  }

  /// Each picture gets three of 1,000 tags, and a section starts at every hundredth.
  private func addMarksAndSections() async throws {
    var edits: [Edit] = []
    for number in 0..<1000 {
      let tagged = [0, 333, 667].flatMap {
        stride(from: (number + $0) % 1000, to: ids.count, by: 1000)
      }
      let changes: [MarkChange] = [
        .tag("topic\(number)"), .stars(number % 6), .flag(Marks.Flag.allCases[number / 6 % 3]),
      ]
      edits.append(.mark(tagged.map { ids[$0] }, changes))
      let start = Destination(window.navigation.home, before: ids[number * 100])
      edits.append(.addSection(name: "Section \(number)", at: start))
    }
    _ = try Connection(to: library.location).write { try $0.apply(.sequence(edits)) }
    while window.navigation.contents.sections.isEmpty {
      try await Task.sleep(for: .milliseconds(10))
    }
  }

  private func drag() async throws -> (lift: Samples, motion: Samples, drop: Samples) {
    var (lift, motion, landing) = (Samples(), Samples(), Samples())
    for round in 0..<30 {
      try await rest()
      var session: DropSession?
      lift.time {
        let drag = library.router.prepareDrag(from: grid.dragInteraction, at: Point(x: 60, y: 150))
        drag.map(library.router.begin)
        session = drag?.dropSession
        session.map { move($0, to: Point(x: 70, y: 150)) }
      }
      guard let drop = session else { preconditionFailure("the drag did not begin") }
      for step in round * 60..<(round + 1) * 60 {
        motion.time {
          move(drop, to: Point(x: Double(step * 397 % 1400), y: Double(100 + step * 211 % 700)))
        }
      }
      let end = Point(x: 700, y: 600)
      move(drop, to: end)
      await time(&landing) {
        library.router.perform(drop, on: grid.dropInteraction, at: end) { _ in }
      }
      drop.localDragSession.map { library.router.end($0, with: .move) }
      window.history.step(.undo)
    }
    return (lift, motion, landing)
  }

  /// Each time runs from the keystroke until the results are laid out.
  private func find() async throws {
    print(Samples.header("With 1,000 tags and 1,000 sections", budget: 50))

    var slowest: Double = 0
    for isEverywhere in [false, true] {
      for filter in Self.filters {
        var samples = Samples()
        var found = 0
        for round in 0..<30 {
          window.finding.open(everywhere: isEverywhere)
          try await rest()
          // A term that changes nothing keeps the cache of results from answering.
          await time(&samples) { window.finding.setText("\(filter) -#none\(round)") }
          found = grid.slots.itemCount
          window.finding.close()
        }

        slowest = max(slowest, samples.percentile(1))
        print(
          samples.row(
            "\(isEverywhere ? "Search" : "Filter") `\(filter)`, \(found) found", budget: 50))
      }
    }
    print("| The slowest, which reads columns for the first time | | \(Int(slowest)) ms | |")
  }

  private func tag() async throws {
    print(Samples.header("Marking 10,000, saved", budget: 200))
    let choices: [(String, [PictureID])] = [
      ("neighbours", Array(ids[..<10_000])),
      ("scattered", stride(from: 0, to: ids.count, by: 10).map { ids[$0] }),
    ]
    for (kind, many) in choices {
      for (name, change) in [("A tag", MarkChange.tag("new")), ("Stars", .stars(5))] {
        var samples = Samples()
        for _ in 0..<9 {
          window.navigation.reveal(many, in: window.navigation.home)
          try await rest(milliseconds: 700)
          await time(&samples) { window.marks.markSelection(change) }
          window.history.step(.undo)
          try await rest(milliseconds: 700)
        }
        print(samples.row("\(name), \(kind)", budget: 200))
      }
    }
  }

  private func move(_ drop: DropSession, to point: Point) {
    library.router.update(drop, over: grid.dropInteraction, at: point)
    draw()
  }

  private func draw() {
    let cells = grid.visibleCells(margin: 260)
    window.cells.willDisplay(cells)
    for cell in cells { _ = window.cells.state(of: cell) }
  }

  private func time(_ samples: inout Samples, _ gesture: () -> Void) async {
    let start = ContinuousClock.now
    gesture()
    repeat { await library.writer.waitUntilSaved() } while !window.navigation.contents.isLoaded
    draw()
    samples.add(start.duration(to: .now))
  }

  /// Lets what the last gesture set off in the background come to its end.
  private func rest(milliseconds: Int = 100) async throws {
    await library.writer.waitUntilSaved()
    try await Task.sleep(for: .milliseconds(milliseconds))
    draw()
  }
}

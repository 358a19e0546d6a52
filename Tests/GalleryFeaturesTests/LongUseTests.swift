import DragDrop
import GalleryModel
import Hashing
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures
@testable import GalleryStore
@testable import Importing

@MainActor
struct LongUseTests {
  @Test func randomGesturesMatchTheReferenceModel() async throws {
    let episodes = Stress.scale(6, to: 2500)
    let length = 400
    var counts: [Episode.Action: Int] = [:]
    for seed in 0..<episodes {
      let episode = try await Episode(seed: seed)
      for _ in 0..<length { counts[try await episode.step(), default: 0] += 1 }
      try await episode.restartAndCompare()
    }
    #expect(counts.count == Episode.Action.allCases.count)
    Stress.report(
      "\(episodes * length) steps: \(Episode.Action.allCases.map { "\($0) \(counts[$0] ?? 0)" }.joined(separator: ", "))"
    )
  }
}

/// One library's life. Everything is real but the loading of a picture, which ends when it is told to.
@MainActor
private final class Episode {
  enum Action: CaseIterable {
    case drag, cancelledDrag, trash, send, drop, complete, fail, retry, cancel, undo, redo,
      switchGallery
    case mark, startSection, dragSection, dissolve, nest
  }

  private static let odds: [Action] =
    Action.allCases + [.drag, .drag, .drag, .complete, .complete, .undo, .drop]

  /// The actions after which the next need not wait.
  private static let hasty: [Action] = [
    .drag, .cancelledDrag, .trash, .complete, .undo, .redo, .dragSection,
  ]

  private let seed: Int
  private var story: Story
  private var random: Seeded
  private var model = ReferenceModel(galleryCount: 3)
  private var galleries: [GalleryID] = []
  private var ids: [String: PictureID] = [:]
  private var sections: [String: Section] = [:]
  /// By title. A cancelled job can begin after the one that replaces it, so there may be several.
  private var loads: [String: [AsyncStream<Void>.Continuation]] = [:]
  private var history: [Action] = []
  /// An undo shows only once the library has answered, and a gesture needs the screen.
  private var isScreenBehind = false

  private var home: Int { galleries.firstIndex(of: story.home) ?? 0 }

  init(seed: Int) async throws {
    self.seed = seed
    // With a delay, nearly all of the test's time would be spent waiting for batches.
    story = try await Story(batchDelay: .zero)
    random = Seeded(seed)
    for name in ["Gallery 1", "Two", "Three"] {
      galleries.append(try await story.library.findOrCreateGallery(named: name))
    }
    try await story.configureWriter("PRAGMA synchronous = OFF")
    story.loader.load = { [weak self] plan in
      guard let self else { throw CancellationError() }
      return try await self.load(plan.title)
    }
  }

  /// A third of the steps do not wait for the library, so that edits overtake each other's answers.
  func step() async throws -> Action {
    while true {
      let action = random.pick(Self.odds)
      if isScreenBehind, ![.undo, .redo].contains(action) { try await compare() }
      guard try await perform(action) else { continue }
      history.append(action)
      if random.below(3) > 0 || !Self.hasty.contains(action) {
        try await compare()
      } else if random.below(2) == 0 {
        await Task.yield()
      }
      return action
    }
  }

  func restartAndCompare() async throws {
    try await compare()
    await story.library.close()
    let titles = try Connection(to: story.library.location).read { library in
      try library.integrity.verify()
      return try galleries.map { try library.pictures.all(in: $0).map(\.title) }
    }
    #expect(titles == galleries.indices.map(model.pictures), "seed \(seed)")
  }

  /// False if there is nothing to do it to.
  private func perform(_ action: Action) async throws -> Bool {
    switch action {
    case .drag, .cancelledDrag, .trash:
      guard let titles = select() else { return false }
      try drag(titles, action)
    case .send:
      guard let titles = select() else { return false }
      let other = (home + 1 + random.below(2)) % 3
      story.window.selectionCommands.send(to: galleries[other], moves: true)
      model.move(titles, to: other, at: model[other].count)
    case .drop:
      let titles = (0...random.below(3)).map { "p\(model.states.count + $0)" }
      let drop = story.outsideDrag(titles.map { "http://\($0).test/\($0).png" })
      let (point, index) = try hover(drop)
      model.add(titles, to: home, at: index)
      story.release(drop, at: point)
    case .complete, .fail, .cancel:
      guard let title = model.titles(.loading).randomElement(using: &random) else { return false }
      model.states[title] =
        switch action {
        case .complete: .ready
        case .fail: .failed
        default: .cancelled
        }
      if action == .cancel {
        story.window.adding.cancel(try #require(ids[title]).slot)
      } else {
        for gate in loads.removeValue(forKey: title) ?? [] { gate.finish() }
      }
    case .retry:
      guard let title = model.titles(.failed).randomElement(using: &random) else { return false }
      model.states[title] = .loading
      story.window.adding.retry([try #require(ids[title])])
    case .undo, .redo:
      story.window.history.step(action == .undo ? .undo : .redo)
      if action == .undo { model.undo() } else { model.redo() }
      isScreenBehind = true
    case .switchGallery:
      story.window.navigation.show(.gallery(random.pick(galleries)))
    case .mark, .startSection, .dragSection, .dissolve, .nest:
      return try await organise(action)
    }
    return true
  }

  private func organise(_ action: Action) async throws -> Bool {
    switch action {
    case .mark:
      // Only a picture that is saved as loaded takes marks.
      try await compare()
      guard let titles = select() else { return false }
      let tag = random.pick(["a", "b"])
      let change = random.pick([
        MarkChange.stars(random.below(6)), .flag(random.pick(Marks.Flag.allCases)), .tag(tag),
        .untag(tag),
      ])
      model.mark(titles, with: change)
      story.window.marks.markSelection(change)
    case .startSection:
      let heading = "§\(history.count)"
      let first = model.pictures(in: home).randomElement(using: &random)
      model.startSection(
        heading, in: home, at: first.flatMap(model[home].firstIndex) ?? model[home].count)
      story.window.sections.start(named: heading, before: first.flatMap { ids[$0] })
    case .nest:
      let (child, parent) = (random.below(3), random.pick([nil, 0, 1, 2]))
      guard parent != model.organisation.parents[child],
        parent.map({ model.isWithin($0, child) }) != true
      else { return false }
      model.nest(child, in: parent)
      story.window.galleries.move(
        galleries[child], to: GalleryPlace(in: parent.map { galleries[$0] }))
    default:
      guard let heading = model.headings(in: home).randomElement(using: &random) else {
        return false
      }
      let section = try #require(sections[heading])
      if action == .dissolve {
        model.dissolve(heading)
        story.window.sections.dissolve(section)
      } else {
        story.grid.reveal(section.id.slot)
        try drag(model.section(heading, in: home), .drag)
      }
    }
    return true
  }

  private func slot(of title: String) -> SlotID? { ids[title]?.slot ?? sections[title]?.id.slot }

  private func select() -> [String]? {
    let shown = model.pictures(in: home)
    guard !shown.isEmpty else { return nil }
    let chosen = Set((0...random.below(3)).map { _ in random.pick(shown) })
    let titles = shown.filter(chosen.contains)
    // As a click does, this selects at once. `Navigation.reveal` would wait for a read under way.
    let selected = titles.compactMap { ids[$0] }
    story.window.selection.value = Selection(selected)
    if let first = selected.first { story.window.viewport.reveal(first) }
    return titles
  }

  private func drag(_ titles: [String], _ action: Action) throws {
    let router = story.library.router
    let start = try #require(slot(of: titles[0]).flatMap(story.grid.frameInView))
      .center
    let drag = try #require(router.prepareDrag(from: story.grid.dragInteraction, at: start))
    router.begin(drag)
    let drop = try #require(drag.dropSession)
    let (point, index) = try hover(drop)
    switch action {
    case .drag:
      model.move(titles, to: home, at: index)
      story.release(drop, at: point)
    case .trash:
      model.trash(titles)
      router.exit(drop, from: story.grid.dropInteraction)
      story.release(drop, at: .zero, on: story.window.trashTarget.interaction)
    default:
      router.end(drag, with: .cancel)
    }
    try #require(
      story.contents.slots.slots.map(\.id) == model[home].map(slot),
      "seed \(seed): \(history), \(action)")
  }

  /// Returns where the pointer ends, and the place that the user sees the gap at.
  private func hover(_ drop: DropSession) throws -> (Point, Int) {
    var point = Point.zero
    for _ in 0...random.below(2) {
      point = Point(x: Double(random.below(1000)), y: Double(random.below(800)))
      story.library.router.update(drop, over: story.grid.dropInteraction, at: point)
    }
    return (
      point,
      try #require(story.grid.visibleCells(margin: 1e5).first { $0.dragState == .gap }).index
        .value
    )
  }

  private func load(_ title: String) async throws -> StagedPicture {
    if model.states[title] == .loading {
      let (stream, gate) = AsyncStream<Void>.makeStream()
      loads[title, default: []].append(gate)
      for await _ in stream {}
      try Task.checkCancellation()
    }
    guard model.states[title] == .ready else { throw DownloadError.connectionBroke }
    let facts = PictureFacts(
      format: .png, width: 1 + Int(title.utf8.last ?? 0) % 5, height: 3, frameCount: 1,
      hasAlpha: false, averageColor: 0, takenAt: nil)
    return StagedPicture(
      file: try story.scratch.write("library/staging/\(FileSystem.uniqueName())", title.utf8),
      original: Original(sha256: SHA256.hash(Array(title.utf8)), byteCount: 1, facts: facts),
      title: title, source: nil, page: nil,
      allowsDuplicate: false)
  }

  /// Waits until the library, the screen and the running jobs all agree with the model.
  private func compare() async throws {
    let expected = galleries.indices.map { gallery in
      model[gallery].map { title in
        model.states[title].map { "\(title) \($0) \(model.organisation.marks[title] ?? Marks())" }
          ?? title
      }
    }
    let parents = galleries.indices.map { model.organisation.parents[$0].map { galleries[$0] } }

    let deadline = ContinuousClock.now + .seconds(timeoutSeconds)
    if isScreenBehind { try await story.flush() }
    while true {
      let saved = try await story.saved { [galleries] in
        try galleries.map($0.pictures.all(in:))
      }
      for picture in saved.joined() { ids[picture.title] = picture.id }
      let headings = try await story.saved { [galleries] library in
        try galleries.map { try library.order.tiles(in: $0, folding: false).headings }
      }
      var found = saved.map { $0.map { "\($0.title) \($0.state) \($0.marks)" } }
      for gallery in found.indices {
        for heading in headings[gallery].reversed() {
          sections[heading.section.name] = heading.section
          found[gallery].insert(heading.section.name, at: min(heading.index, saved[gallery].count))
        }
      }
      let slots = story.contents.slots.slots
      if found == expected, galleries.map({ story.library.galleries[$0]?.parent }) == parents,
        story.contents.isLoaded, story.library.drops.isEmpty,
        slots.map(\.id) == model[home].map(slot),
        slots.filter({ !$0.isHeading }).map(\.isPlaceholder)
          == saved[home].map({ $0.state == .loading }),
        saved.joined().allSatisfy({
          story.library.imports.scheduler.isScheduled($0.id) == ($0.state == .loading)
        })
      {
        break
      }
      guard ContinuousClock.now < deadline else {
        throw TimedOut(
          description:
            "seed \(seed), step \(history.count), after \(history.suffix(6)): \(found) for \(expected), with \(slots.map(\.id.rawValue)) on screen"
        )
      }
    }
    isScreenBehind = false
  }
}

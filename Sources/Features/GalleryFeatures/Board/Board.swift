import Boards
import GalleryModel
import GalleryStore
import Observation

/// One gallery's board in memory, shared by every view of it. A change shows at once, and is saved behind it.
@MainActor @Observable
package final class Board {
  package let gallery: GalleryID
  /// With a placement for everything. Nil until the library has answered.
  package private(set) var content: BoardContent?
  /// Counts the reads that brought other pictures, or other facts of them.
  package private(set) var picturesVersion: Int = 0

  private let isSmart: Bool
  private let start: BoardStart
  private let reader: LibraryReader
  @ObservationIgnored private var saved: BoardContent = BoardContent()
  @ObservationIgnored private var pictureIDs: Set<PictureID> = []
  /// The places of what has none in the library. They stay when a picture goes, so that nothing else moves.
  @ObservationIgnored private var provisional: [BoardKey: Placement] = [:]
  /// The pictures that were given a provisional place before their shapes were known.
  @ObservationIgnored private var unmeasured: Set<PictureID> = []
  /// The changes that no read has confirmed, the oldest first. The first `settledCount` are saved, or have failed.
  @ObservationIgnored private var unconfirmed: [BoardChange] = []
  @ObservationIgnored private var settledCount: Int = 0
  @ObservationIgnored private var isReading: Bool = false
  /// Whether the next read must take the pictures too. Nil if none is due.
  @ObservationIgnored private var nextReadIsWhole: Bool?
  @ObservationIgnored private var waiting: [@MainActor () -> Void] = []

  init(of gallery: GalleryID, isSmart: Bool, start: BoardStart, reader: LibraryReader) {
    self.gallery = gallery
    self.isSmart = isSmart
    self.start = start
    self.reader = reader
    read(whole: true)
  }

  /// Whether it has no note and no picture has been placed, so that it lies as the grid does.
  var followsGrid: Bool {
    !saved.placements.keys.contains { $0.isNote || $0.picture.map(pictureIDs.contains) == true }
  }

  /// Calls `done` once it holds all that the feed has brought.
  func whenCurrent(_ done: @escaping @MainActor () -> Void) {
    if isReading { waiting.append(done) } else { done() }
  }

  /// Saves a change as one undo step. `other` is done in the same step, and `done` gets its effect.
  func commit(
    _ change: BoardChange, with editor: WindowEditor, and other: Edit = .nothing,
    then done: @escaping @MainActor (Effect?) -> Void = { _ in }
  ) {
    let isPossible = change.values.allSatisfy { $0?.isPossible != false }
    unconfirmed.append(isPossible ? change : [:])
    merge()
    editor.perform { [gallery, pins = provisional] library in
      try library.boardEdits.pin(pins, on: gallery)
      return try library.apply(.sequence([other, .place(change, on: gallery)]))
    } then: { [self] effect in
      settledCount += 1
      read(whole: false)
      done(effect)
    }
  }

  /// Saves the provisional places, so that they stay whatever is placed among them.
  func pin(with editor: WindowEditor) {
    guard !provisional.isEmpty else { return }
    editor.write { [gallery, pins = provisional] in try $0.boardEdits.pin(pins, on: gallery) }
  }

  func apply(_ changes: ChangeSet) {
    if changesPictures(changes) {
      read(whole: true)
    } else if changes.changesBoard(of: gallery) {
      read(whole: false)
    }
  }

  private func changesPictures(_ changes: ChangeSet) -> Bool {
    guard let rows = changes.pictures, !changes.hasUnlistedMarks,
      !changes.changesSections(of: gallery)
    else {
      return true
    }
    guard !isSmart, !saved.isTooLarge else {
      return !rows.ids.isEmpty || !changes.galleries.isEmpty
    }
    return !rows.ids.isDisjoint(with: pictureIDs)
      || rows.pictures.contains { $0.gallery == gallery }
  }

  private func read(whole: Bool) {
    guard !isReading else {
      nextReadIsWhole = whole || nextReadIsWhole == true
      return
    }
    isReading = true
    reader.read { [gallery, saved] library in
      guard !whole else { return try BoardContent(of: gallery, in: library) }
      var content = saved
      content.placements = try library.placements.all(on: gallery)
      return content
    } then: { [weak self, confirmedCount = settledCount] read in
      self?.finishRead(read, isWhole: whole, confirming: confirmedCount)
    }
  }

  private func finishRead(_ new: BoardContent?, isWhole: Bool, confirming count: Int) {
    isReading = false
    unconfirmed.removeFirst(count)
    settledCount -= count
    if let new { saved = new }
    if isWhole {
      pictureIDs = Set(saved.pictures.map(\.id))
      picturesVersion += 1
    }
    findProvisionalPlaces()
    merge()
    if let whole = nextReadIsWhole.take() { return read(whole: whole) }
    let callers = waiting
    waiting = []
    for done in callers { done() }
  }

  private func findProvisionalPlaces() {
    provisional = provisional.filter { saved.placements[$0.key] == nil }
    let unplaced = saved.pictures.filter { saved.placements[.picture($0.id)] == nil }
    let needsPlace = unplaced.contains {
      provisional[.picture($0.id)] == nil || (unmeasured.contains($0.id) && $0.state != .loading)
    }
    let needsFrame = saved.runs.contains { section, pictures in
      guard pictures.isEmpty, let key = section.map({ BoardKey.frame($0.id) }) else { return false }
      return (saved.placements[key] ?? provisional[key]) == nil
    }
    guard needsPlace || needsFrame else { return }
    provisional = start.placements(lackingIn: saved)
    unmeasured = Set(unplaced.filter { $0.state == .loading }.map(\.id))
  }

  private func merge() {
    var merged = saved
    merged.placements.merge(provisional) { own, _ in own }
    for (key, placement) in unconfirmed.joined() { merged.placements[key] = placement }
    content = merged
  }
}

/// Gives every view of a gallery the same `Board`, and keeps it current while anyone holds it.
@MainActor
final class BoardCache: ChangeSubscriber {
  private struct Entry {
    weak var board: Board?
  }

  private let reader: LibraryReader
  private var entries: [GalleryID: Entry] = [:]

  init(reader: LibraryReader) {
    self.reader = reader
  }

  /// `start` counts only if nobody holds the board yet.
  func board(of gallery: GalleryID, isSmart: Bool, start: BoardStart) -> Board {
    let board =
      entries[gallery]?.board ?? Board(of: gallery, isSmart: isSmart, start: start, reader: reader)
    entries = entries.filter { $0.value.board != nil }
    entries[gallery] = Entry(board: board)
    return board
  }

  func apply(_ changes: ChangeSet) {
    for entry in entries.values { entry.board?.apply(changes) }
  }
}

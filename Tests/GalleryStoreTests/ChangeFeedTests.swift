import GalleryModel
import Posix
import TestSupport
import Testing

@testable import GalleryStore

@MainActor
struct ChangeFeedTests {
  final class Recorder: ChangeSubscriber {
    var sets: [ChangeSet] = []
    var onFirst: () -> Void = {}

    func apply(_ changes: ChangeSet) {
      sets.append(changes)
      if sets.count == 1 { onFirst() }
    }
  }

  let test: TestLibrary
  /// It follows what `test.library` writes.
  let follower: Connection
  let reader: LibraryReader
  var library: Connection { test.library }

  init() throws {
    test = try TestLibrary()
    follower = try Connection(to: test.location, as: .reader)
    reader = LibraryReader(location: test.location) { Issue.record($0) }
  }

  func changes(madeBy work: () throws -> Void) throws -> ChangeSet {
    let seen = try follower.changes(after: nil).sequence
    try work()
    return try follower.changes(after: seen)
  }

  @Test func severalCommitsArriveAsTheirRowsAreNow() throws {
    let ids = try test.append("ABCDE")
    let changes = try changes {
      try library.apply(.move([ids[4]], to: Destination(test.gallery, before: ids[1])))
      try library.apply(.describe(ids[2], PicturePatch(title: "c")))
      try library.apply(.trash([ids[1]]))
      try library.purge(.everything)
    }
    let rows = try #require(changes.pictures)
    #expect(rows.ids == [ids[1], ids[2], ids[4]] && rows.changedTiles == [ids[1], ids[4]])
    #expect(rows.pictures.map(\.title) == ["c", "E"])
    #expect(
      rows.placedTiles.map(\.tile.id) == [ids[4]] && rows.placedTiles[0].before == .picture(ids[2]))
    #expect(changes.galleries.rows.map(\.count) == [4])
  }

  @Test func aWriteThatChangesNothingIsNoCommit() throws {
    let before = library.lastCommit
    try library.apply(.trash([PictureID(99)]))
    #expect(try follower.changes(after: nil).sequence == before)
  }

  @Test(arguments: [false, true])
  func aPicturesCopiesChangeOnlyIfAddingItAgainBringsBackTheirFile(wasMissing: Bool) throws {
    let copy = try #require(try test.append("A").first)
    let again = try test.stage("A", allowsDuplicate: true)
    if wasMissing { try FileSystem.remove(test.location.path(of: again.original)) }
    let changes = try changes { try test.append(again) }
    #expect(changes.pictures?.ids.contains(copy) == wasMissing)
  }

  @Test func repairingADamagedFileChangesItsPictures() throws {
    let ids = try test.append("A")
    let fresh = try test.stage("A")
    let changes = try changes { try library.write { try $0.importEdits.repair(with: fresh) } }
    #expect(changes.pictures?.ids == Set(ids))
  }

  /// A change set lists 256 pictures, and a row of the feed 2,000.
  @Test(arguments: [256, 257, 2000, 2001], [1, 4])
  func tooManyPicturesAreNotListedButTheirImportsAndSearchFollow(count: Int, commits: Int) throws {
    #expect(try follower.search("a").isEmpty)
    let changes = try changes {
      for commit in 0..<commits {
        try test.addLoading((0..<count).filter { $0 % commits == commit }.map { "a\($0)" })
      }
    }
    #expect(changes.pictures?.ids.count == (count <= ChangeSet.mostPictureRows ? count : nil))
    #expect(changes.pendingImports.count == count && changes.galleries.rows.map(\.count) == [count])
    #expect(try follower.search("a").count == count)
  }

  @Test func aFollowerThatIsFurtherBehindThanTheFeedReadsEverything() throws {
    let ids = try test.append("AB")
    #expect(try follower.search("zebra").isEmpty)
    let changes = try changes {
      try library.apply(.describe(ids[0], PicturePatch(title: "zebra")))
      for count in 0..<1100 { try library.apply(.describe(ids[1], PicturePatch(note: "\(count)"))) }
    }
    #expect(try changes.pictures == nil && follower.search("zebra").map(\.id) == [ids[0]])
    #expect(try !library.database.exists("FROM changes WHERE sequence <= 100"))
  }

  @Test func anEditAmongThousandsOfGalleriesReadsOnlyItsOwn() throws {
    try library.write { transaction in
      for number in 0..<5500 {
        let id = try transaction.galleryEdits.findOrCreate(named: "\(number)")
        if number >= 500 { try transaction.apply(.trashGallery(id)) }
      }
    }
    #expect(try follower.changes(after: 1).galleries.rows.count == 5501)
    #expect(try changes { try test.append("A") }.galleries.rows.map(\.id) == [test.gallery])
  }

  @Test func subscribersGetAnotherConnectionsCommitsEvenOneMadeAsTheFeedStarts() async throws {
    let ids = try test.append("AB")
    let recorder = Recorder()
    recorder.onFirst = { #expect(throws: Never.self) { try library.apply(.trash([ids[0]])) } }
    let feed = ChangeFeed(reader: reader)
    feed.subscribe(recorder)
    try await feed.start()
    try await eventually("the first commit") { recorder.sets.last?.pictures?.ids == [ids[0]] }
    try library.apply(.trash([ids[1]]))
    try await eventually("the second commit") { recorder.sets.last?.pictures?.ids == [ids[1]] }
    feed.stop()
    await reader.close()
  }

  @Test func readingDoesNotWaitForAWriteThatWaitsForAnotherProgram() async throws {
    let ids = try test.append("AB")
    let writer = LibraryWriter(location: test.location)
    // On a busy machine the lock may be held for longer than a write usually waits.
    try await withCheckedThrowingContinuation { continuation in
      writer.submit(
        LibraryWriter.Options(),
        { try $0.database.execute(script: "PRAGMA busy_timeout = 600000") },
        then: { continuation.resume(with: $0) })
    }
    try library.database.execute(script: "BEGIN IMMEDIATE")
    var isSaved = false
    writer.write(
      LibraryWriter.Options(), { try $0.apply(.trash([ids[0]])) }, then: { _ in isSaved = true })
    let gallery = test.gallery
    #expect(try await reader.run { try $0.pictures.tiles(in: gallery) }.map(\.id) == ids)
    #expect(try await reader.run { try $0.search("a") }.count == 1)
    #expect(!isSaved)
    try library.database.execute(script: "COMMIT")
    await reader.close()
    try await writer.close()
    #expect(try test.titles() == "B")
  }
}

extension ChangeSet.GalleryRows {
  fileprivate var rows: [Gallery] {
    switch self {
    case .all(let rows), .some(_, let rows): rows
    }
  }
}

import GalleryModel
import Hashing
import Posix
import TestSupport
import Testing

@testable import GalleryStore

/// A library in a scratch folder, with one gallery. A picture's title is its content too.
struct TestLibrary {
  let scratch: Scratch
  let library: Library
  let gallery: GalleryID

  init() throws {
    scratch = try Scratch()
    library = try Library(at: LibraryLocation(directory: scratch.path))
    gallery = try library.findOrCreateGallery(named: "G")
    // These tests are about order, and thousands of syncs would only slow them.
    try library.database.execute(script: "PRAGMA synchronous = OFF")
  }

  func stage(_ title: String, allowsDuplicate: Bool = false) throws -> StagedPicture {
    let facts = PictureFacts(
      format: .png, width: 4, height: 2, frameCount: 1, hasAlpha: false, averageColor: 0x102030,
      takenAt: nil)
    return StagedPicture(
      file: try scratch.write("staging/\(FileSystem.uniqueName())", title.utf8),
      original: Original(
        sha256: SHA256.hash(Array(title.utf8)), byteCount: title.utf8.count, facts: facts),
      title: title,
      source: nil, page: nil, allowsDuplicate: allowsDuplicate)
  }

  @discardableResult
  func append(_ titles: String, to other: GalleryID? = nil) throws -> [PictureID] {
    try library.append(titles.map { try stage(String($0)) }, to: other ?? gallery).map(\.id)
  }

  func titles(in other: GalleryID? = nil) throws -> String {
    try library.pictures(in: other ?? gallery).map(\.title).joined()
  }
  func order() throws -> [PictureID] { try library.tiles(in: gallery).map(\.id) }
}

struct LibraryTests {
  let test: TestLibrary
  var library: Library { test.library }

  init() throws { test = try TestLibrary() }

  @Test func everyMoveMatchesAnArrayAndItsInverseTakesItBack() throws {
    let ids = try test.append("ABCDE")
    for mask in 1..<32 {
      let moved = ids.indices.filter { mask >> $0 & 1 == 1 }.map { ids[$0] }
      for anchor in ids + [nil] {
        let effect = try library.apply(.move(moved, to: test.gallery, before: anchor))
        let expected = ids.moving(moved, before: anchor)
        #expect(try test.order() == expected)
        #expect((effect.inverse == .nothing) == (expected == ids))
        try library.apply(effect.inverse)
        #expect(try test.order() == ids)
      }
    }
  }

  @Test(arguments: 0..<15)
  func anyEditsCanBeUndoneAndRedoneStepByStep(seed: Int) throws {
    var random = Seeded(seed)
    try test.append("ABCDEFGH")
    var (orders, inverses): ([[PictureID]], [Edit]) = ([try test.order()], [])
    for _ in 0..<30 {
      let order = orders[orders.count - 1]
      let some = order.filter { _ in random.below(4) == 0 }.shuffled(using: &random)
      let anchor = random.pick(order + [nil])
      let arrival = Arrival(title: "n", source: nil, page: nil, plan: "")
      let edit = random.pick([
        Edit.move(some, to: test.gallery, before: anchor), .trash(some),
        .add([arrival, arrival], to: test.gallery, before: anchor),
      ])
      let effect = try library.apply(edit)
      switch edit {
      case .trash: #expect(try test.order() == order.filter { !some.contains($0) })
      case .move: #expect(try test.order() == order.moving(some, before: anchor))
      default: #expect(try test.order() == order.moving(effect.pictures, before: anchor))
      }
      inverses.append(effect.inverse)
      orders.append(try test.order())
    }
    for index in inverses.indices.reversed() {
      inverses[index] = try library.apply(inverses[index]).inverse
      #expect(try test.order() == orders[index])
    }
    for index in inverses.indices {
      try library.apply(inverses[index])
      #expect(try test.order() == orders[index + 1])
    }
  }

  @Test func aMoveWritesOnlyTheMovedRow() throws {
    let ids = try test.append("ABCDE")
    let before = try ids.map(library.place(of:))
    try library.apply(.move([ids[4]], to: test.gallery, before: ids[1]))
    #expect(
      try zip(before, ids.map(library.place(of:))).map(==) == [true, true, true, true, false])
  }

  @Test func undoCopesWhenTheOldPlaceHasBeenTaken() throws {
    let ids = try test.append("ABC")
    let effect = try library.apply(.move([ids[2]], to: test.gallery, before: ids[0]))
    try test.append("D")
    try library.apply(effect.inverse)
    #expect(try test.titles() == "ABCD")
  }

  @Test func undoKeepsTheOrderWhenARememberedKeyHasBeenReused() throws {
    let ids = try test.append("ABCDEFG")
    let edits: [Edit] = [
      .move([1, 2, 4, 5].map { ids[$0] }, to: test.gallery, before: nil),
      .move([ids[3]], to: test.gallery, before: nil),
      .add(
        [Arrival(title: "n", source: nil, page: nil, plan: "")], to: test.gallery, before: ids[6]),
    ]
    for effect in try edits.map(library.apply).reversed() { try library.apply(effect.inverse) }
    #expect(try test.titles() == "ABCDEFG")
  }

  @Test func whatWasTypedSurvivesTheEndOfAnImportAndATwin() throws {
    let arrival = Arrival(title: "", source: nil, page: nil, plan: "")
    let ids = try library.apply(.add([arrival, arrival], to: test.gallery, before: nil)).pictures
    try library.apply(.describe(ids[1], title: "Mine", note: "a note"))
    for id in ids.reversed() { _ = try library.settle([(id, .loaded(test.stage("A")))]) }
    #expect(try test.titles() == "Mine" && library.search("note").map(\.id) == [ids[1]])
  }

  @Test func originalsAreKeptByteForByteAndSharedBetweenGalleries() throws {
    let other = try library.findOrCreateGallery(named: "Other")
    let pictures = try library.pictures(test.append("A") + test.append("A", to: other))
    let paths = Set(pictures.compactMap(\.original).map(library.location.path(of:)))
    #expect(pictures.count == 2 && paths.count == 1)
    #expect(try paths.map(FileSystem.contents(of:)) == [Array("A".utf8)])
    #expect(try FileSystem.entries(of: library.location.staging).isEmpty)
  }

  @Test func aDuplicateIsAddedOnlyIfAskedForOrIfTheFirstIsInTheTrash() throws {
    let ids = try test.append("ABA")
    #expect(try test.titles() == "AB" && ids[2] == ids[0])
    try library.apply(.trash([ids[0]]))
    try test.append("A")
    _ = try library.append([test.stage("B", allowsDuplicate: true)], to: test.gallery)
    #expect(try test.titles() == "BAB")
  }

  @Test(arguments: [[0, 1, 2], [2, 1, 0]])
  func ofEqualPicturesInOneDropTheFirstStays(finishing: [Int]) throws {
    let arrival = Arrival(title: "", source: nil, page: nil, plan: "")
    let ids = try library.apply(.add([arrival, arrival, arrival], to: test.gallery, before: nil))
      .pictures
    for index in finishing {
      _ = try library.settle([(ids[index], .loaded(test.stage(["A", "B", "A"][index])))])
    }
    #expect(try test.titles() == "AB" && library.trashedTiles().isEmpty)
  }

  @Test func aFailedEditLeavesNothingBehind() throws {
    let ids = try test.append("AB")
    #expect(throws: LibraryError.galleryGone) {
      try library.apply(.sequence([.trash(ids), .move(ids, to: GalleryID(99), before: nil)]))
    }
    #expect(try test.titles() == "AB")
  }

  @Test func anotherConnectionsEditsAreNoticedAndOurOwnAreNot() throws {
    let ids = try test.append("AB")
    #expect(try !library.takeOutsideChange())
    try Library(at: library.location).apply(.trash([ids[0]]))
    #expect(try library.takeOutsideChange() && test.titles() == "B")
  }

  @Test func aNewerLibraryIsRefusedUntouched() throws {
    try library.database.execute(
      script: "PRAGMA user_version = 99; PRAGMA wal_checkpoint(TRUNCATE)")
    let before = try FileSystem.contents(of: library.location.database)
    #expect(throws: LibraryError.newerVersion(99)) { try Library(at: library.location) }
    #expect(try FileSystem.contents(of: library.location.database) == before)
  }
}

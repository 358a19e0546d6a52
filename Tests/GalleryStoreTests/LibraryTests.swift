import GalleryModel
import Posix
import TestSupport
import Testing

@testable import GalleryStore

struct LibraryTests {
  let test: TestLibrary
  var library: Connection { test.library }

  init() throws { test = try TestLibrary() }

  @Test func everyMoveMatchesAnArrayAndItsInverseTakesItBack() throws {
    let ids = try test.append("ABCDE")
    for mask in 1..<32 {
      let moved = ids.indices.filter { mask >> $0 & 1 == 1 }.map { ids[$0] }
      for anchor in ids + [nil] {
        let effect = try library.apply(.move(moved, to: Destination(test.gallery, before: anchor)))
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
    var orders = [try test.order()]
    var inverses: [Edit] = []
    for _ in 0..<30 {
      let order = orders[orders.count - 1]
      let some = order.filter { _ in random.below(4) == 0 }.shuffled(using: &random)
      let anchor = random.pick(order + [nil])
      let arrival = Arrival(texts: PictureTexts(title: "n"), plan: "")
      let edit = random.pick([
        Edit.move(some, to: Destination(test.gallery, before: anchor)), .trash(some),
        .add([arrival, arrival], to: Destination(test.gallery, before: anchor)),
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
    let before = try library.read { try ids.map($0.pictures.place(of:)) }
    try library.apply(.move([ids[4]], to: Destination(test.gallery, before: ids[1])))
    let after = try library.read { try ids.map($0.pictures.place(of:)) }
    #expect(zip(before, after).map(==) == [true, true, true, true, false])
  }

  @Test func undoCopesWhenTheOldPlaceHasBeenTaken() throws {
    let ids = try test.append("ABC")
    let effect = try library.apply(.move([ids[2]], to: Destination(test.gallery, before: ids[0])))
    try test.append("D")
    try library.apply(effect.inverse)
    #expect(try test.titles() == "ABCD")
  }

  @Test func undoKeepsTheOrderWhenARememberedKeyHasBeenReused() throws {
    let ids = try test.append("ABCDEFG")
    let edits: [Edit] = [
      .move([1, 2, 4, 5].map { ids[$0] }, to: Destination(test.gallery)),
      .move([ids[3]], to: Destination(test.gallery)),
      .add(
        [Arrival(texts: PictureTexts(title: "n"), plan: "")],
        to: Destination(test.gallery, before: ids[6])),
    ]
    for effect in try edits.map(library.apply).reversed() { try library.apply(effect.inverse) }
    #expect(try test.titles() == "ABCDEFG")
  }

  @Test func whatWasTypedSurvivesTheEndOfAnImportAndATwin() throws {
    let arrival = Arrival(texts: PictureTexts(title: ""), plan: "")
    let ids = try library.apply(.add([arrival, arrival], to: Destination(test.gallery))).pictures
    try library.apply(.describe(ids[1], PicturePatch(title: "Mine", note: "a note")))
    for id in ids.reversed() { try test.complete(id, as: "A") }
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
    try test.append(test.stage("B", allowsDuplicate: true))
    #expect(try test.titles() == "BAB")
  }

  @Test(arguments: [[0, 1, 2], [2, 1, 0]])
  func ofEqualPicturesInOneDropTheFirstStays(finishing: [Int]) throws {
    let arrival = Arrival(texts: PictureTexts(title: ""), plan: "")
    let ids = try library.apply(.add([arrival, arrival, arrival], to: Destination(test.gallery)))
      .pictures
    for index in finishing {
      try test.complete(ids[index], as: ["A", "B", "A"][index])
    }
    #expect(try test.titles() == "AB" && library.trashedTiles().isEmpty)
  }

  @Test func aFailedEditLeavesNothingBehind() throws {
    let ids = try test.append("AB")
    #expect(throws: LibraryError.galleryGone) {
      try library.apply(.sequence([.trash(ids), .move(ids, to: Destination(GalleryID(99)))]))
    }
    #expect(try test.titles() == "AB")
  }

  @Test func anotherConnectionsEditsAreNoticedAndOldOnesAreNotRepeated() throws {
    let ids = try test.append("AB")
    let seen = try library.changes(after: nil).sequence
    #expect(try library.changes(after: seen).pictures?.ids == [])
    try Connection(to: library.location).apply(.trash([ids[0]]))
    #expect(try library.changes(after: seen).pictures?.ids == [ids[0]] && test.titles() == "B")
  }

  @Test func aNewerLibraryIsRefusedUntouched() throws {
    try library.database.execute(
      script: "PRAGMA user_version = 99; PRAGMA wal_checkpoint(TRUNCATE)")
    let before = try FileSystem.contents(of: library.location.database)
    #expect(throws: LibraryError.newerVersion(99)) { try Connection(to: library.location) }
    #expect(try FileSystem.contents(of: library.location.database) == before)
  }
}

import GalleryModel
import Posix
import Testing

@testable import GalleryStore

struct SearchAndTrashTests {
  let test: TestLibrary
  var library: Connection { test.library }

  init() throws { test = try TestLibrary() }

  @Test(arguments: [
    ("cafe", "0"), ("CAFÉ crème", "0"), ("cafe\u{301}", "0"), ("北京", "1"), ("ＡＢＣ", "1"),
    ("ελλαδα", "2"), ("STRASSE lodz", "2"),
    ("москва", "3"), ("#sky", "0"), ("sky", "03"), ("が", "3"), ("100%", "3"), ("%", "3"),
    ("\"", ""), ("cafe 北京", ""), (" ", ""),
  ])
  func searchIgnoresCaseAndAccentsInAnyScript(query: String, expected: String) throws {
    let ids =
      try test.append("AB") + test.append("CD", to: library.findOrCreateGallery(named: "Other"))
    let texts = [
      ("Café Crème", "blue #Sky"), ("我在北京旅行 abc", ""), ("Ελλάδα", "Straße in Łódź"),
      ("МОСКВА sky", "ひらがな 100%"),
    ]
    for (id, text) in zip(ids, texts) {
      try library.apply(.describe(id, PicturePatch(title: text.0, note: text.1)))
    }
    #expect(
      try library.search(query).compactMap { ids.firstIndex(of: $0.id) }.map(String.init).joined()
        == expected)
  }

  @Test func searchFindsSourcesButNothingInTheTrash() throws {
    let arrival = Arrival(
      texts: PictureTexts(title: "x", source: "https://h.test/Caf%C3%A9.png#top"), plan: "")
    let ids = try library.apply(.add([arrival, arrival], to: Destination(test.gallery))).pictures
    try library.apply(.trash([ids[0]]))
    #expect(
      try library.search("h.test cafe").map(\.id) == [ids[1]] && library.search("#top").isEmpty)
    try library.apply(.trashGallery(test.gallery))
    #expect(try library.search("cafe").isEmpty)
  }

  @Test func aRepeatedSearchFollowsAnotherProgramsChanges() throws {
    let ids = try test.append("ABC")
    for id in ids { try library.apply(.describe(id, PicturePatch(title: "a", note: ""))) }
    #expect(try library.search("a").map(\.id) == ids)
    try Connection(to: library.location).apply(.trash([ids[1]]))
    #expect(try library.search("a").map(\.id) == [ids[0], ids[2]])
  }

  @Test func aRepeatedSearchFollowsEachKindOfEditAndItsUndo() throws {
    let ids = try test.append("ABC")
    for id in ids { try library.apply(.describe(id, PicturePatch(title: "a", note: ""))) }
    let other = try library.findOrCreateGallery(named: "Other")
    let arrival = Arrival(texts: PictureTexts(title: "a"), plan: "")
    let loading = try library.apply(.add([arrival], to: Destination(other))).pictures[0]
    var last = try library.search("a")
    func expectChange(_ story: Comment) throws {
      let found = try library.search("a")
      #expect(try found != last && found == Connection(to: library.location).search("a"), story)
      last = found
    }
    for edit: Edit in [
      .move([ids[0]], to: Destination(test.gallery)), .move([ids[0]], to: Destination(other)),
      .copy([ids[0]], to: Destination(other), allowsDuplicates: false), .trash([ids[1]]),
      .describe(ids[2], PicturePatch(title: "b", note: nil)),
      .moveGallery(other, to: GalleryPlace(in: nil, before: test.gallery)),
      .trashGallery(other),
    ] {
      let undo = try library.apply(edit).inverse
      try expectChange("\(edit)")
      try library.apply(undo)
      try expectChange("\(undo)")
    }
    try library.write { try $0.importEdits.fail(loading, code: "no") }
    try expectChange("a failed download")
  }

  @Test func aSelectionIsSortedAmongItsOwnPlaces() throws {
    let ids = try test.append("EDCBA")
    let effect = try library.apply(.sort([ids[0], ids[2], ids[4]], in: test.gallery, by: .name))
    #expect(try test.titles() == "ADCBE")
    try library.apply(effect.inverse)
    #expect(try test.titles() == "EDCBA")
    for (order, expected) in [(PictureOrder.name, "ABCDE"), (.added, "EDCBA"), (.reverse, "ABCDE")]
    {
      try library.apply(.sort(nil, in: test.gallery, by: order))
      #expect(try test.titles() == expected)
    }
    try library.apply(.sort(nil, in: test.gallery, by: .shuffle))
    #expect(try String(test.titles().sorted()) == "ABCDE")
  }

  @Test func coloursGoRoundTheWheelAndUndatedPicturesGoLast() {
    let traits: [(UInt32, String?)] = [
      (0x808080, nil), (0x2020E0, "2001"), (0xE01030, nil), (0x20E020, "1999"), (0xF0F0F0, "2000"),
    ]
    let ranks = traits.map { PictureOrder.rank(of: $0.0) }
    let instants = traits.map { PictureOrder.instant(of: $0.1) }
    #expect(traits.indices.sorted { ranks[$0] < ranks[$1] } == [2, 3, 1, 4, 0])

    #expect(traits.indices.sorted { instants[$0] < instants[$1] } == [3, 4, 1, 0, 2])
  }

  @Test func onlyWhatIsInTheTrashCanBePurgedAndASharedFileStays() throws {
    let ids = try test.append("ABC")
    let other = try library.findOrCreateGallery(named: "Other")
    try test.append("B", to: other)
    try library.apply(
      library.apply(.copy([ids[0]], to: Destination(other), allowsDuplicates: false)).inverse)
    let paths = try library.pictures(ids).compactMap(\.original).map(library.location.path(of:))
    try library.apply(.trash([ids[0], ids[1]]))
    #expect(try library.trashedTiles().count == 2)
    try library.purge(.pictures(ids))
    try library.purge(.gallery(other))
    try library.removePurgedFiles()
    #expect(paths.map(FileSystem.exists) == [false, true, true])
    #expect(try test.titles() == "C" && test.titles(in: other) == "B")
  }

  @Test func undoingACopyNeverHidesTheLastOfAPicture() throws {
    let ids = try test.append("A")
    let copy = try library.apply(
      .copy(
        ids, to: Destination(library.findOrCreateGallery(named: "Other")), allowsDuplicates: false))
    try library.apply(.trash(ids))
    try library.purge(.everything)
    try library.apply(copy.inverse)
    try library.write { try $0.purging.deleteHiddenPictures() }
    #expect(try library.trashedTiles().map(\.id) == copy.pictures)
  }

  @Test func aPictureOutlivesItsPurgedGalleryAndBringsItBack() throws {
    let ids = try test.append("AB")
    try library.apply(.sequence([.trash([ids[0]]), .trashGallery(test.gallery)]))
    _ = try library.findOrCreateGallery(named: "G")
    try library.purge(.gallery(test.gallery))
    #expect(
      try library.read { try $0.galleries.trashed() }.isEmpty
        && library.trashedTiles().map(\.id) == [ids[0]])
    #expect(try library.apply(.restoreGallery(test.gallery)).inverse == .nothing)
    try library.apply(.restore([ids[0]]))
    #expect(
      try library.read { try $0.galleries.live() }.map(\.name) == ["G 2", "G"]
        && test.titles() == "A")
  }

  @Test(arguments: [false, true])
  func anUndoPutsNoPictureIntoADeletedGallery(isPurged: Bool) throws {
    let other = try library.findOrCreateGallery(named: "Other")
    let move = try library.apply(.move(test.append("A"), to: Destination(other)))
    try library.apply(.trashGallery(test.gallery))
    if isPurged { try library.purge(.gallery(test.gallery)) }
    try library.apply(move.inverse)
    try library.purge(.everything)
    #expect(try test.titles(in: other) == "A")
  }
}

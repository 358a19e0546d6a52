import GalleryModel
import Testing

@testable import GalleryStore

/// "G" has A, B and C.
struct MarkTests {
  let test: TestLibrary
  let ids: [PictureID]
  var library: Connection { test.library }

  init() throws {
    test = try TestLibrary()
    ids = try test.append("ABC")
  }

  func marks() throws -> [Marks] { try library.pictures(ids).map(\.marks) }

  func tags() throws -> [String] {
    try library.read { try $0.tags.inUse() }.map { "\($0.name) \($0.count)" }
  }

  @Test func undoGivesEachPictureItsOwnMarksBack() throws {
    try library.apply(.mark([ids[0]], [.stars(2), .tag("sea"), .flag(.reject)]))
    try library.apply(.mark([ids[1]], [.stars(5), .tag("old")]))
    let edit = Edit.mark(ids, [.stars(5), .flag(.pick), .tag("sea"), .untag("old")])
    let expected = Marks(stars: 5, flag: .pick, tags: ["sea"])
    #expect(try test.afterUndoable(edit, state: marks) == [expected, expected, expected])
    #expect(try !library.apply(edit).changedAnything)
  }

  @Test func copiesShareTheirMarksButNotTheirTitles() throws {
    let destination = Destination(.galleryNamed("H"))
    let copy = try library.apply(.copy([ids[0]], to: destination, allowsDuplicates: false)).pictures
    try library.apply(.mark(copy, [.stars(3), .tag("sea")]))
    try library.apply(.describe(copy[0], PicturePatch(title: "Z")))
    #expect(try marks()[0] == Marks(stars: 3, tags: ["sea"]) && test.titles() == "ABC")
    #expect(try tags() == ["sea 1"])
  }

  @Test(arguments: [
    ("Street Food", " street  FOOD "), ("Straße", "STRASSE"), ("Café", "cafe\u{301}"),
    ("Ελλάς", "ΕΛΛΆΣ"), ("海", "#海"), ("空", "＃空"),
  ])
  func aTagIsTheSameInAnyLetterCaseAndKeepsItsFirstSpelling(first: String, second: String) throws {
    try library.apply(.mark([ids[0]], [.tag(first)]))
    try library.apply(.mark([ids[1]], [.tag(second)]))
    #expect(try tags() == ["\(first) 2"] && test.found(QueryToken(.tag, second).text) == "AB")
  }

  @Test func accentsTellTagsApart() throws {
    try library.apply(.mark([ids[0]], [.tag("año"), .tag("ano")]))
    #expect(try tags().count == 2)
  }

  @Test func aBlankTagIsRefusedAndNothingOfItsEditStays() throws {
    #expect(throws: LibraryError.emptyTag) {
      try library.apply(.mark(ids, [.stars(1), .tag(" ")]))
    }
    #expect(try marks().allSatisfy(\.isEmpty))
  }

  @Test func aTagIsRenamedMergedAndDeletedAndSmartGalleriesFollow() throws {
    try library.apply(.mark([ids[0], ids[1]], [.tag("see")]))
    try library.apply(.mark([ids[1], ids[2]], [.tag("ocean")]))
    let smart = try test.newGallery("S", query: "#SEE -#ocean")
    func state() throws -> String {
      let query = try library.read { try $0.galleries[smart]?.query } ?? ""
      return try marks().map { $0.tags.joined(separator: "+") }.joined(separator: ",") + " " + query
    }
    #expect(
      try test.afterUndoable(.renameTag("see", to: "the sea"), state: state)
        == "the sea,ocean+the sea,ocean tag:\"the sea\" -#ocean")
    #expect(
      try test.afterUndoable(.renameTag("ocean", to: "The Sea"), state: state)
        == "the sea,the sea,the sea tag:\"the sea\" -tag:\"the sea\"")
    #expect(try test.afterUndoable(.deleteTag("THE SEA"), state: tags) == [])
  }

  @Test func theTrashIsNotCountedAndMarksComeBackFromIt() throws {
    try library.apply(.mark(ids, [.tag("sea"), .stars(4)]))
    #expect(try test.afterUndoable(.trash([ids[0]]), state: tags) == ["sea 2"])
    #expect(try test.afterUndoable(.trashGallery(test.gallery), state: tags) == [])
    try library.apply(.restore([ids[0]]))
    #expect(try tags() == ["sea 3"] && test.found("stars:4") == "ABC")
  }

  @Test func aPictureThatWasDeletedForEverComesAgainWithoutMarks() throws {
    let marking = try library.apply(.mark([ids[2]], [.tag("sea"), .stars(4)]))
    let redo = try library.apply(marking.inverse).inverse
    try library.apply(redo)
    try library.apply(.trash([ids[2]]))
    try library.purge(.everything)
    let again = try test.append("C")
    try library.apply(redo)
    #expect(try library.pictures(again).map(\.marks) == [Marks()] && tags() == [])
  }

  @Test func aPatternNumbersInTheOrderGiven() throws {
    try test.newSection("S", before: ids[1])
    let pattern = try TitlePattern("{{{gallery}}} {section}{n} {title}{taken};")
    #expect(
      try test.afterUndoable(.retitle([ids[2], ids[0]], pattern)) { try test.titles() }
        == "{G} 002 A;B{G} S001 C;")
  }

  @Test(arguments: [
    ("#sea, #Low-tide. (#sky)", ["sea", "Low-tide", "sky"]), ("#a#b", ["a", "b"]),
    ("北京#海边 #東京", ["海边", "東京"]), ("#12 #ff8800 #FFF #1-2", []),
    ("#1920s #cafe", ["1920s", "cafe"]),
    ("https://h.test/#top C# a#b &#x41; # ##", []),
  ])
  func wordsInNotesAreTagsButNumbersAndColoursAreNot(note: String, tags: [String]) {
    #expect(NoteTags.all(in: note) == tags)
  }
}

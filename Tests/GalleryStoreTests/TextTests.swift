import GalleryModel
import Testing

@testable import GalleryStore

struct TextTests {
  let test: TestLibrary
  var library: Connection { test.library }

  init() throws { test = try TestLibrary() }

  @Test func anEditAndItsUndoLeaveTheFieldThatAnotherProgramChanged() throws {
    let ids = try test.append("A")
    let other = try Connection(to: test.location)
    try other.apply(.describe(ids[0], PicturePatch(note: "first")))
    let effect = try library.apply(.describe(ids[0], PicturePatch(title: "B")))
    #expect(try library.pictures(ids).map(\.texts) == [PictureTexts(title: "B", note: "first")])
    try other.apply(.describe(ids[0], PicturePatch(note: "second")))
    try library.apply(effect.inverse)
    #expect(try library.pictures(ids).map(\.texts) == [PictureTexts(title: "A", note: "second")])
  }

  @Test func aSearchKeepsAPictureThatNoLongerMatchesOnlyWhileItIsLive() throws {
    let ids = try test.addLoading(["zebra", "zebra", "horse"])
    try library.apply(.describe(ids[0], PicturePatch(title: "H")))
    func found() throws -> [PictureID] {
      try library.read { try $0.find(Query("zebra"), in: .everything, keeping: [ids[0]]) }.tiles
        .map(\.id)
    }
    #expect(try found() == [ids[0], ids[1]] && library.search("zebra").map(\.id) == [ids[1]])
    try library.apply(.trash([ids[0]]))
    #expect(try found() == [ids[1]])
  }

  @Test func everyWordOfALongSearchCounts() throws {
    let words = (10..<50).map { "w\($0)" }
    let titles = words.map { missing in words.filter { $0 != missing }.joined(separator: " ") }
    let ids = try test.addLoading(titles + [words.joined(separator: " ")])
    #expect(try library.search(words.joined(separator: " ")).map(\.id) == ids.suffix(1))
  }

  @Test func namesSortBesideTheirBaseLettersAndNumbersByValue() throws {
    let sorted = ["Äpfel", "apple", "Éclair", "Fig 2", "Fig 10", "Øresund", "Zebra"]
    try test.addLoading(sorted.reversed())
    try library.apply(.sort(nil, in: test.gallery, by: .name))
    #expect(try test.titles() == sorted.joined())
  }

  @Test(arguments: [TextLimit.title, .note, .galleryName, .sectionName, .tag, .query])
  func aNewTextMayHaveTheLimitsBytesAndNoMore(limit: TextLimit) throws {
    let id = try test.append("A")[0]
    func edits(_ text: String) -> [Edit] {
      switch limit {
      case .title: [.describe(id, PicturePatch(title: text))]
      case .note: [.sequence([.describe(id, PicturePatch(note: text))])]
      case .galleryName:
        [
          .renameGallery(test.gallery, text), .createGallery(name: text),
          .move([id], to: Destination(.galleryNamed(text))),
        ]
      case .sectionName:
        [.addSection(name: text, at: Destination(test.gallery)), .group([id], name: text)]
      case .tag: [.mark([id], [.tag(text)]), .renameTag("old", to: text)]
      case .query: [.createGallery(name: nil, query: text)]
      }
    }
    let longest = "ZZ" + String(repeating: "\u{301}", count: limit.bytes / 2 - 1)
    for edit in edits(longest + "Z") {
      #expect(throws: LibraryError.textTooLong(limit)) { try library.apply(edit) }
    }
    for edit in edits(longest) { try library.apply(edit) }
  }

  @Test func aStoredTextOverTheLimitIsKeptWholeThroughEditsAndUndo() throws {
    let long = "Z" + String(repeating: "\u{301}", count: 50_000)
    let ids = try test.append("A")
    try library.database.run("UPDATE texts SET title = ?", long)
    try library.database.run("UPDATE galleries SET name = ?", long)
    try library.apply(.describe(ids[0], PicturePatch(note: "a note")))
    let edits: [Edit] = [
      .describe(ids[0], PicturePatch(title: "short")), .renameGallery(test.gallery, "short"),
      .trashGallery(test.gallery),
    ]
    for edit in edits { try library.write { try $0.applyInverse($0.apply(edit).inverse) } }
    #expect(try test.titles() == long && library.findOrCreateGallery(named: long) == test.gallery)
  }
}

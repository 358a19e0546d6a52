import GalleryModel
import Testing

@testable import GalleryStore

/// There are enough pictures to have their texts indexed.
struct TrigramTests {
  let test: TestLibrary
  let ids: [PictureID]

  init() throws {
    test = try TestLibrary()
    ids = try test.addLoading((100..<400).map { "Café \"\($0)\" 北京市" })
  }

  func candidates(_ word: String) throws -> Set<PictureID>? {
    try test.library.read { try $0.trigrams.candidates(for: [word], limit: 50) }.map(Set.init)
  }

  @Test func aRareWordHasFewCandidatesAndACommonOrShortOneNone() throws {
    #expect(try candidates("\"123\"") == [ids[23]] && candidates("zebra") == [])
    #expect(try candidates("北京市") == nil && candidates("12") == nil)
    #expect(try test.found("cafe 123 北京") == "Café \"123\" 北京市")
  }

  @Test func aChangedTextIsFoundAtOnceAndOnlyByItsNewWords() throws {
    try test.library.apply(.describe(ids[23], PicturePatch(title: "Zebra")))
    #expect(try test.found("zebra") == "Zebra" && test.found("123").isEmpty)
    try test.addLoading((500..<800).map { "more \($0)" })
    #expect(try candidates("zebra") == [ids[23]] && candidates("123") == [])
  }

  @Test func wordsAfterAZeroByteAreFound() throws {
    try test.library.apply(.describe(ids[0], PicturePatch(title: "Zero", note: "one\0zebra")))
    try test.addLoading((500..<800).map { "more \($0)" })
    #expect(try test.found("zebra") == "Zero")
  }

  @Test func aPurgedPicturesTextLeavesTheListAndTheResults() throws {
    try test.library.apply(.trash([ids[23]]))
    try test.library.purge(.everything)
    #expect(try candidates("123") == [] && !test.library.database.exists("FROM unindexed_texts"))
  }

  /// From 3.44 on, SQLite's own check looks into the index too.
  @Test func aBackupOfAnIndexWithChangesPassesItsCheck() throws {
    try test.library.apply(.describe(ids[1], PicturePatch(title: "Zebra")))
    try test.library.apply(.trash([ids[23]]))
    try test.library.purge(.everything)
    try Backups(location: test.location).make()
    #expect(try Backups(location: test.location).latestSound() != nil)
  }

}

import GalleryModel
import Posix
import Testing

@testable import GalleryStore

struct TransactionTests {
  let test: TestLibrary
  var library: Connection { test.library }

  init() throws { test = try TestLibrary() }

  @Test func anAttemptThatFailsIsRolledBackAloneAndTheTransactionGoesOn() throws {
    let ids = try test.append("ABC")
    let failing = Edit.sequence([
      .trash([ids[1]]), .createGallery(name: "New"),
      .move(ids, to: Destination(GalleryID(99))),
    ])
    try library.write { transaction in
      try transaction.apply(.trash([ids[0]]))
      #expect(throws: LibraryError.galleryGone) {
        try transaction.attempt { try transaction.apply(failing) }
      }
      try transaction.apply(.describe(ids[2], PicturePatch(title: "c")))
    }
    #expect(try test.titles() == "Bc")
    #expect(try library.read { try $0.galleries.all() }.map(\.count) == [2])
  }

  @Test func aTransactionThatFailsTakesBackItsEditsItsFilesAndItsSearchResults() throws {
    let ids = try test.append("A")
    let staged = try test.stage("B")
    let seen = try library.changes(after: nil).sequence
    #expect(throws: LibraryError.inUse) {
      try library.write { transaction in
        try transaction.apply(.describe(ids[0], PicturePatch(title: "zebra")))
        _ = try transaction.importEdits.append(staged, to: test.gallery)
        #expect(try transaction.search("zebra").count == 1)
        throw LibraryError.inUse
      }
    }
    #expect(try test.titles() == "A" && library.changes(after: nil).sequence == seen)
    #expect(try FileSystem.exists(staged.file) && test.location.originalFiles().count == 1)
    try test.append("C")
    #expect(try library.search("zebra").isEmpty)
  }

  @Test func aPictureThatIsCancelledBeforeItsBatchIsSavedStaysCancelled() throws {
    let ids = try test.addLoading(["A"])
    try library.write { try $0.importEdits.cancel(ids[0]) }
    #expect(try test.complete(ids[0], as: "A") == .notPending)
    #expect(try library.pictures(ids).map(\.state) == [.loading] && library.trashedTiles().isEmpty)
    #expect(try FileSystem.entries(of: test.location.staging).isEmpty)
  }

  @Test func aPictureOfAnUnknownFormatIsListedCopiedAndPurgedWithItsFile() throws {
    let ids = try test.append("A")
    let original = try #require(library.pictures(ids).first?.original)
    let file = test.location.path(sha256: original.sha256, fileExtension: "mkv")
    try FileSystem.rename(test.location.path(of: original), to: file)
    try library.database.run("UPDATE originals SET format = 'matroska'")
    let copies = try library.apply(
      .copy(ids, to: Destination(test.gallery), allowsDuplicates: true)
    ).pictures
    let found = try #require(library.pictures(copies).first?.original)
    #expect(found.facts.format == .other("matroska") && test.location.path(of: found) == file)
    #expect(FileFault(of: found, in: test.location) == nil)
    try library.read { try $0.integrity.verify() }
    #expect(try library.read { try $0.originals.orphanFiles() }.isEmpty)
    try library.apply(.trash(ids + copies))
    try library.purge(.everything)
    try library.removePurgedFiles()
    #expect(!FileSystem.exists(file))
  }

  @Test func purgingLeavesNoRowNoSearchResultAndNoSpooledFile() throws {
    let name = "dropped-\(FileSystem.uniqueName()).png"
    let spooled = try test.scratch.write("staging/\(name)", [1])
    let arrival = Arrival(texts: PictureTexts(title: "a"), plan: "", spooledFiles: [name])
    let failed = try library.apply(.add([arrival], to: Destination(test.gallery))).pictures
    try library.write { try $0.importEdits.fail(failed[0], code: "no") }
    let ids = try failed + test.append("A")
    #expect(try library.search("a").count == 2)
    try library.apply(.trash(ids))
    try library.removePurgedFiles()
    #expect(FileSystem.exists(spooled))
    try library.purge(.pictures(ids))
    try library.removePurgedFiles()
    for table in ["pictures", "texts", "imports", "spooled_files", "originals", "purged_originals"]
    {
      #expect(try !library.database.exists("FROM \(table)"), "\(table)")
    }
    #expect(try library.search("a").isEmpty && test.location.originalFiles().isEmpty)
    #expect(!FileSystem.exists(spooled))
  }
}

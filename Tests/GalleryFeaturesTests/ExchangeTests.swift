import Exchange
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct ExchangeTests {
  @Test func aSelectionIsExportedAndTheDroppedDocumentBecomesAGalleryInOneStep() async throws {
    let story = try await Story("ABC")
    try story.click("C")
    try story.click("A", .control)
    story.window.exporting.makeSheet(format: .salon).export(to: story.scratch["two.salon"].uri)
    try await eventually("the export") { story.library.exports.progress == nil }
    #expect(story.notices.map(\.text) == ["2 pictures exported to “two.salon”."])
    try await story.drop([story.scratch["two.salon"].uri])
    try await story.wait(for: "AC")
    story.window.history.step(.undo)
    #expect(try await story.shown() == "ABC" && story.library.galleries.live.count == 1)
  }

  @Test func aCancelledExportLeavesNothing() async throws {
    let story = try await Story("ABC")
    try FileSystem.makeDirectories(story.scratch["out"])
    story.window.exporting.makeSheet(format: .html).export(to: story.scratch["out/site"].uri)
    await story.library.exports.stop()
    #expect(try FileSystem.entries(of: story.scratch["out"]).isEmpty && story.notices.isEmpty)
  }

  @Test func aListInAFolderOrOnTheWebIsNoCollection() async throws {
    let story = try await Story()
    let list = Array(try story.file("A").uri.utf8)
    try await story.drop([
      try story.scratch.write("folder/list.txt", list).parent.uri,
      story.server.serve("/list.txt", list),
    ])
    try await story.settle()
    #expect(try await story.shown() == "!" && story.library.galleries.live.count == 1)
  }

  @Test func anExportNamesThePicturesThatItLeftOut() async throws {
    let story = try await Story("ABC")
    try await story.drop([story.server.url("/F.png")])
    try await story.settle()
    try FileSystem.remove(story.library.location.path(of: story.original("B")))
    let exporting = story.window.exporting
    exporting.makeSheet(format: .html).export(to: story.scratch["site"].uri)
    try await eventually("the export") { story.library.exports.progress == nil }
    let notice = try #require(story.notices.last)
    #expect(notice.text == "2 pictures exported to “site”. 1 was left out. 1 had not loaded.")
    #expect(notice.problems == ["“B” was left out. Its file in the library is missing."])
  }

  @Test func printingSendsAPDFAndLeavesNoCopy() async throws {
    let story = try await Story("AB")
    var sent: [UInt8] = []
    let sheet = story.window.exporting.makeSheet(format: .pdf)
    sheet.print(sheet.settings, setup: PrintSetup(paper: sheet.settings.pageBounds, ranges: [])) {
      sent = try FileSystem.contents(of: $0)
    }
    try await eventually("the print job") { story.library.exports.progress == nil }
    #expect(story.notices.map(\.text) == ["2 pictures sent to the printer."])
    #expect(sent.starts(with: "%PDF".utf8))
    #expect(try FileSystem.entries(of: story.library.location.handOuts).isEmpty)
  }
}

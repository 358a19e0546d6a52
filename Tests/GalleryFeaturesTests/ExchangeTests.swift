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
    story.session.exports.export(
      Exports.Subject(of: story.grid), as: .salon, to: story.scratch["two.salon"])
    try await eventually("the export") { story.session.exports.progress == nil }
    #expect(story.notices.map(\.text) == ["2 pictures exported to “two.salon”"])
    try await story.drop([story.scratch["two.salon"].uri])
    try await story.wait(for: "AC")
    story.session.step(.undo)
    #expect(try await story.shown() == "ABC" && story.session.galleries.count == 1)
  }

  @Test func aCancelledExportLeavesNothing() async throws {
    let story = try await Story("ABC")
    try FileSystem.makeDirectories(story.scratch["out"])
    story.session.exports.export(
      Exports.Subject(of: story.grid), as: .html, to: story.scratch["out/site"])
    await story.session.exports.stop()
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
    #expect(try await story.shown() == "!" && story.session.galleries.count == 1)
  }
}

import TestSupport
import Testing

@testable import GalleryFeatures

/// Which window is told of a result. The story's own is the front one.
@MainActor
struct SeveralWindowsTests {
  @Test func aResultGoesToTheWindowThatAskedAndNotToTheFrontOne() async throws {
    let story = try await Story("A")
    let other = WindowModel.opened(on: story.home, in: story)
    other.adding.add(typed: story.server.url("/P.png"))
    try await story.settle()
    #expect(story.notices.isEmpty && other.notices.takeAll().count == 1)
  }

  @Test(arguments: [true, false])
  func anImportsResultGoesToAnotherWindowOnceItsOwnHasClosed(isFreed: Bool) async throws {
    let story = try await Story("A")
    let download = story.held("P", status: 404)
    var other: WindowModel? = .opened(on: story.home, in: story)
    other?.adding.add(typed: download.url)
    try await story.wait(for: "Ap")
    other?.close()
    if isFreed { other = nil }
    download.gate.open()
    try await story.settle()
    #expect(
      story.notices.map(\.text) == ["“P.png” was not added. The server answered 404 Not Found."])
    #expect(other?.notices.takeAll().isEmpty != false)
  }

  @Test func aClosedWindowsExportAndEditAreReportedElsewhereAndCanBeUndoneThere() async throws {
    let story = try await Story("AB")
    var other: WindowModel? = .opened(on: story.home, in: story)
    if let other {
      other.exporting.makeSheet(format: .salon).export(to: story.scratch["a.salon"].uri)
      other.pictures.trash([try story.id("A")])
      other.close()
    }
    other = nil
    try await eventually("both results") { story.notices.count == 2 }
    #expect(
      Set(story.notices.map(\.text)) == [
        "2 pictures exported to “a.salon”.", "“A” moved to the trash",
      ])
    try #require(story.notices.compactMap(\.action).first).run()
    #expect(try await story.shown() == "AB")
  }
}

import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import GalleryFeatures
@testable import GalleryStore

@MainActor
struct LargeGalleryStoryTests {
  /// A gallery that no window shows yet, with copies of one picture.
  func fill(_ story: Story, count: Int) async throws -> GalleryID {
    let gallery = try await story.library.findOrCreateGallery(named: "Large")
    try await story.library.writer.run {
      try $0.database.execute(
        script: """
          WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n <= \(count))
          INSERT INTO pictures (id, gallery, position, state, sha256, original, aspect_ratio, added_at)
          SELECT n, \(gallery.rawValue), CAST(printf('%05dx', n) AS BLOB), state, sha256, original, 1, 0
          FROM numbers, pictures WHERE id = 1;
          INSERT INTO texts (id, title, search_text) SELECT id, 'copy', 'copy' FROM pictures WHERE id > 1
          """)
    }
    return gallery
  }

  @Test func itsStartShowsFirstAndSelectingAllThenTakesTheRestToo() async throws {
    let story = try await Story("A")
    let count = Source.mostReadAtOnce + 1
    story.window.navigation.show(.gallery(try await fill(story, count: count)))
    await withCheckedContinuation { done in
      story.library.screenReader.afterPendingReads {
        #expect(!story.contents.isLoaded && (1..<count).contains(story.contents.slots.slots.count))
        story.window.selectionCommands.selectAll()
        #expect(story.window.selection.orderedIDs.isEmpty && !story.contents.canReorder)
        story.library.contents.whenCurrent(story.contents) { done.resume() }
      }
    }
    #expect(story.contents.isLoaded && story.window.selection.count == count)
  }

  @Test func aLongEditReportsItsProgressAndLeavesNothingIfItIsCancelled() async throws {
    let story = try await Story("A")
    let gallery = try await fill(story, count: 25_000)
    let library = try Connection(to: story.library.location)
    var reports: [Int] = []
    library.reportProgress = { progress in
      reports.append(100 * progress.done / progress.total)
      if reports.count == 4 { progress.cancellation.cancel() }
    }
    #expect(throws: CancellationError.self) {
      try library.write {
        try $0.apply(.sort(nil, in: gallery, by: .name))
        try $0.apply(.sort(nil, in: gallery, by: .reverse))
      }
    }
    #expect(reports.count == 4 && reports.prefix(3) == [20, 40, 50])
    #expect(try library.read { try $0.pictures.ids(in: gallery) }.first == PictureID(2))
  }
}

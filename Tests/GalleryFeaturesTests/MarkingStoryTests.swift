import DragDrop
import GalleryModel
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct MarkingStoryTests {
  let story: Story
  var window: WindowModel { story.window }

  init() async throws { story = try await Story("ABCD") }

  /// What the cells show, as the stars and then the tags of each.
  func badges() async throws -> String {
    try await story.flush()
    return await story.drawnCells().map { window.cells.state(of: $0) }.map {
      "\($0.marks.stars)" + $0.marks.tags.joined(separator: "+")
    }.joined(separator: " ")
  }

  func summary() async throws -> SelectionSummary {
    try await story.flush()
    _ = window.summary.latest
    try await story.flush()
    return try #require(window.summary.current)
  }

  @Test func oneKeyMarksTheSelectionAsOneStep() async throws {
    try story.click("A")
    try story.click("C", .control)
    window.marks.markSelection(.stars(4))
    window.marks.tagSelection(with: "sea, #sky，,")
    #expect(try await badges() == "4sea+sky 0 4sea+sky 0")
    #expect(story.announcements.contains("2 pictures: 4 stars"))
    window.history.step(.undo)
    #expect(try await badges() == "4 0 4 0")
    #expect(story.announcements.last == "Undone")
  }

  @Test func changesThatMoveNoFocusAreAnnounced() async throws {
    window.study.isGrey = true
    try await story.flush()
    #expect(story.announcements == ["Grey view on"])
    try story.click("A")
    window.marks.markSelection(.stars(4))
    try await story.flush()
    window.search(for: "stars:4")
    try await eventually("the count") { story.announcements.last == "1 result" }
  }

  @Test(arguments: [false, true])
  func cullingGoesOnWithoutWaitingForTheLibrary(inViewer: Bool) async throws {
    try story.click("A")
    if inViewer { window.viewer.open(try story.id("A")) }
    for stars in 1...4 { window.marks.markSelection(.stars(stars), advancing: true) }
    #expect(try await badges() == "1 2 3 4")
  }

  @Test func aRejectLeavesAFilterAndTheNextPictureIsSelected() async throws {
    story.filter("-flag:reject")
    try await story.flush()
    try story.click("B")
    window.marks.markSelection(.flag(.reject))
    #expect(try await story.outline() == "ACD" && window.selection.orderedIDs == [story.id("C")])
    window.finding.close()
    #expect(try await story.shown() == "ABCD" && story.state(of: "B").look.isRejected)
  }

  @Test func aPictureThatIsStillLoadingIsSaidNotToBeMarked() async throws {
    let (url, gate) = story.held("E")
    try await story.drop([url])
    window.marks.tag(story.contents.slots.slots.pictures, with: "sea")
    try await story.flush()
    #expect(story.notices.last?.text == "1 picture has not loaded, and was not marked.")
    gate.open()
    try await story.settle()
  }

  @Test func detailsShowMixedValuesAndEveryGalleryThatHoldsACopy() async throws {
    let other = try await story.addGallery("Other", of: "B")
    try story.click("A")
    window.marks.markSelectionInPlace([.stars(2), .tag("one")])
    try story.click("B", .control)
    window.marks.markSelectionInPlace([.flag(.pick), .tag("both")])
    let mixed = try await summary()
    #expect(mixed.stars == nil && mixed.title == nil && mixed.flag == .pick && mixed.note == "")
    #expect(mixed.tags == [.init(name: "both", isOnAll: true), .init(name: "one", isOnAll: false)])
    #expect(mixed.holders.map(\.gallery) == [story.home, other])
    for note in ["a", "ab", "abc"] { window.details.setNote(note, of: mixed.ids) }
    window.details.endTyping()
    #expect(try await summary().note == "abc")
    window.history.step(.undo)
    #expect(try await summary().note == "")
  }

  @Test func retitlingGoesFromPictureToPictureAndManyTakeAPattern() async throws {
    let prompting = window.prompting
    try story.click("B")
    prompting.retitle()
    for title in ["X", "Y"] {
      prompting.type(title)
      prompting.submit()
    }
    prompting.type("forgotten")
    prompting.cancel()
    #expect(try await story.shown() == "AXYD")
    window.selectionCommands.selectAll()
    prompting.retitle()
    prompting.type("{name}")
    prompting.submit()
    #expect(
      prompting.preview?.isProblem == true && prompting.preview?.text.contains("{name}") == true)
    prompting.type("{n}{title}")
    try await story.flush()
    #expect(prompting.preview?.text == "001A\n002X\n…")
    prompting.submit()
    #expect(try await story.shown() == "001A002X003Y004D" && prompting.question == nil)
  }

  @Test func picturesAreDroppedOnATagAndATagOnPictures() async throws {
    window.marks.tag([try story.id("A")], with: "sea")
    try await story.flush()
    try story.release(story.lift("B"), onRow: "sea")
    #expect(try await badges() == "0sea 0sea 0 0")
    try story.click("C")
    try story.click("D", .control)
    let drop = try story.liftRow("sea")
    story.library.router.update(drop, over: story.grid.dropInteraction, at: try story.center("D"))
    #expect(
      try window.dropHint.text == "Tag 2 pictures “sea”" && story.state(of: "C").look.isTargeted)
    story.release(drop, at: try story.center("D"))
    try story.release(story.outsideDrag([story.file("E").uri]), onRow: "sea")
    try await story.wait(for: "ABCDE")
    #expect(
      try await badges() == "0sea 0sea 0sea 0sea 0sea"
        && story.library.tallies.tags.map(\.count) == [5])
  }

  @Test func aTagIsMergedAndDeletedByDraggingAndThePicturesStay() async throws {
    window.marks.tag([try story.id("A")], with: "sea")
    window.marks.tag([try story.id("B")], with: "see")
    try await story.flush()
    try story.release(story.liftRow("see"), onRow: "sea")
    #expect(try await badges() == "0sea 0sea 0 0")
    window.galleryList.select(try story.row("sea"))
    #expect(try await story.shown() == "AB")
    story.release(try story.liftRow("sea"), at: .zero, on: window.trashTarget.interaction)
    #expect(try await badges() == "0 0 0 0" && story.contents.source == .gallery(story.home))
    story.notices.last?.action?.run()
    #expect(try await badges() == "0sea 0sea 0 0")
  }

  @Test func cutPicturesMoveAtTheFirstPasteAndAreCopiedAtTheNext() async throws {
    let first = story.home
    let others = [
      try await story.addGallery("Two", of: ""), try await story.addGallery("Three", of: ""),
    ]
    try story.click("B")
    let offer = try #require(window.clipboard.copy(cutting: true))
    #expect(try await story.shown() == "ABCD")
    for gallery in others {
      window.navigation.open(gallery)
      await window.clipboard.paste(offer)
      try await story.flush()
    }
    for (gallery, titles) in zip([first] + others, ["ACD", "B", "B"]) {
      window.navigation.open(gallery)
      #expect(try await story.shown() == titles)
    }
  }
}

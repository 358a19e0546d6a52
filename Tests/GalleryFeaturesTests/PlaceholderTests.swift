import DragDrop
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures
@testable import GalleryStore
@testable import Importing

@MainActor
struct PlaceholderTests {
  @Test(arguments: ["PQR", "PRQ", "QPR", "QRP", "RPQ", "RQP"])
  func picturesLandInTheirPlacesWhateverOrderTheyFinishIn(finishing: String) async throws {
    let story = try await Story("AB")
    let downloads = ["P": story.held("P"), "Q": story.held("Q", status: 404), "R": story.held("R")]
    try await story.drop(["P", "Q", "R"].compactMap { downloads[$0]?.url }, onto: "B")
    var expected = "ApqrB"
    #expect(try await story.shown() == expected)
    for title in finishing.map(String.init) {
      downloads[title]?.gate.open()
      expected.replace(title.lowercased(), with: title == "Q" ? "!" : title)
      try await story.wait(for: expected)
    }
    #expect(
      story.notices.map(\.text) == ["“Q.png” was not added. The server answered 404 Not Found."])
    story.window.history.step(.undo)
    #expect(try await story.shown() == "AB")
  }

  @Test func aDropHoldsItsPlaceBeforeItHasBeenRead() async throws {
    let story = try await Story("AB")
    story.release(story.outsideDrag([try story.file("P").uri]), at: try story.center("B"))
    #expect(story.contents.slots.slots.map(\.isPlaceholder) == [false, true, false])
    story.window.pictures.move([try story.id("A")], in: story.contents, before: nil)
    try await story.wait(for: "PBA")
  }

  @Test func twoDropsAtOnePlaceKeepTheirOrderWhileBothAreBeingRead() async throws {
    let story = try await Story()
    let drops = (0..<2).map { _ in story.library.drops.begin(in: story.contents) }
    for (drop, title, expected) in [(drops[0], "X", "X"), (drops[1], "Y", "XY")] {
      story.window.intake.run(drop) { try story.plans(title) }
      try await story.wait(for: expected)
    }
  }

  @Test func theUserGoesOnWhileTheyLoad() async throws {
    let story = try await Story("ABC")
    let p = story.held("P")
    let q = story.held("Q")
    let home = story.home
    try await story.drop([p.url, q.url], onto: "B")
    try story.drag("C", onto: "Q")
    story.window.pictures.trash([try story.id("A")])
    try await story.drop([try story.file("D").uri])
    try await story.wait(for: "pCqBD")
    story.window.navigation.show(
      .gallery(try await story.library.findOrCreateGallery(named: "Other")))
    q.gate.open()
    try await eventually("Q in the library") {
      try await story.saved { try $0.imports.pending().count == 1 }
    }
    story.window.navigation.show(.gallery(home))
    #expect(try await story.shown() == "pCQBD")
    p.gate.open()
    try await story.wait(for: "PCQBD")
  }

  @Test func trashingAPictureThatIsLoadingSaysThatItIsCancelled() async throws {
    let story = try await Story("A")
    try await story.drop([story.held("P").url])
    try await story.wait(for: "Ap")
    story.window.pictures.trash([try story.id("A"), try story.id("P")])
    try await story.wait(for: "")
    #expect(
      story.notices.last?.text
        == "2 pictures moved to the trash. 1 picture had not loaded, and was cancelled.")
  }

  @Test func undoDuringAnImportCancelsTheRestAndRedoTakesItUp() async throws {
    let story = try await Story("A")
    let slow = story.held("Q")
    try await story.drop([try story.file("P").uri, slow.url])
    try await story.wait(for: "APq")
    story.window.history.step(.undo)
    #expect(try await story.shown() == "A" && !story.window.adding.isBusy)
    slow.gate.open()
    story.window.history.step(.redo)
    try await story.wait(for: "APQ")
  }

  @Test func aDropOfHundredsCanBeUndoneAtOnceAndThenLoadsEachPictureOnce() async throws {
    let story = try await Story("A")
    var loads = 0
    story.loader.load = { _ in
      try await Task.sleep(for: .seconds(600))
      throw CancellationError()
    }
    story.window.adding.add(typed: (0..<600).map { story.server.url("/\($0).png") + "\n" }.joined())
    try await eventually("the start of the import") { story.library.imports.isLoading }
    story.window.history.step(.undo)
    try await story.settle()
    #expect(story.contents.slots.slots.count == 1)
    story.loader.load = { _ in
      loads += 1
      throw DownloadError.hostNotFound(host: "h.test")
    }
    story.window.history.step(.redo)
    try await story.settle()
    #expect(loads == 600)
    #expect(story.contents.slots.slots.filter { !$0.isPlaceholder }.count == 601)
  }

  @Test(arguments: ["http://ann:hunter#2", "http:/ann:hunter2", "ann:hunter#2"])
  func aTypedURLNeedsNoSchemeAndABrokenOneIsReportedWithoutItsPassword(start: String)
    async throws
  {
    let story = try await Story()
    story.window.adding.add(typed: "\(start)@h.test/a.png\n\(try story.file("A"))")
    try await story.settle()
    #expect(try await story.shown() == "A")
    #expect(
      story.notices.map(\.text) == [
        "Not everything was added. The address is not valid; in a password, write # as %23, / as %2F and ? as %3F."
      ])
    story.window.adding.add(typed: "127.0.0.1:1/B.png")
    try await story.wait(for: "A!")
    #expect(
      try await story.saved { try $0.pictures.all(in: $0.galleries.live()[0].id).last?.source }
        == "https://127.0.0.1:1/B.png")
  }

  @Test func aSelectedPictureThatCannotBeFetchedIsReported() async throws {
    let story = try await Story()
    let url = story.server.serve("/A.png", Story.picture("A"))
    let html = "<img src=\(url)><img alt=Sketch src=blob:http://h.test/1>"
    story.window.adding.add(
      try Offer(types: ["text/html"], payloads: ["text/html": Array(html.utf8)]).plans())
    try await story.settle()
    #expect(try await story.shown() == "A")
    #expect(
      story.notices.map(\.text) == [
        "“Sketch” was not added. Its address is not known; drag the picture by itself."
      ])
  }

  @Test func placeholdersShowProgressAndCanBeCancelled() async throws {
    let story = try await Story()
    let half = story.server.route("/H.png") { request in
      request.begin(headers: ["Content-Length": "80000"])
      request.send(Story.picture("H") + Array(repeating: 0, count: 40000))
      request.waitForClose()
    }
    try await story.drop(
      [half] + "PQRST".map { story.held(String($0)).url } + [try story.file("A").uri])
    try await story.wait(for: "hpqrstA")
    let first = try story.id("H").slot
    try await eventually("half of it") {
      story.contents.slots.placeholder(first)?.progress == 0.5
    }
    story.window.adding.cancel(first)
    #expect(try await story.shown() == "pqrstA" && story.library.imports.progress?.done == 2)
    story.window.adding.cancelAll()
    #expect(
      try await story.shown() == "A" && story.library.imports.progress == nil
        && story.notices.isEmpty)
    #expect(try await Story(restarting: story).shown() == "A")
  }

  @Test func aFailedDownloadKeepsItsSquareAcrossARestartAndCanBeRetried() async throws {
    var story = try await Story("AB")
    try await story.drop([story.server.url("/P.png")], onto: "B")
    try await story.wait(for: "A!B")
    story = try await Story(restarting: story)
    let failed = try story.id("P")
    #expect(
      try story.state(of: "P").status == .failed(reason: "The server answered 404 Not Found."))
    #expect(story.contents.slots[failed.slot]?.aspectRatio == 1)
    story.server.serve("/P.png", Story.picture("P"))
    story.window.adding.retry([failed])
    try await story.wait(for: "APB")
  }

  @Test func aDownloadThatAQuitInterruptedResumes() async throws {
    let story = try await Story("AB")
    let slow = story.held("P")
    try await story.drop([slow.url], onto: "B")
    await story.library.close()
    slow.gate.open()
    #expect(try await Story(restarting: story).shown() == "APB")
  }

  @Test func badFilesAreNamedAndTheirNeighboursArrive() async throws {
    let story = try await Story("A")
    let text = try story.scratch.write("notes.txt", "hello".utf8)
    try await story.drop([
      try story.file("P").uri, text.uri, story.scratch["gone.png"].uri, try story.file("Q").uri,
    ])
    try await story.settle()
    #expect(try await story.shown() == "APQ")
    #expect(story.notices.map(\.text) == ["2 pictures added. 2 not added (gone.png, notes.txt)."])
    #expect(
      story.notices.first?.problems.last
        == "\(text): It is not a picture in a format that Salon reads.")
    #expect(try FileSystem.entries(of: story.library.location.staging).isEmpty)
  }

  @Test func aSourceThatNeverSendsIsFinishedOnceAndTheNextDropWorks() async throws {
    let story = try await Story()
    let silent = ItemProvider()
    silent.register("text/uri-list") { throw OfferError.stalled }
    var finishes = 0
    story.library.router.perform(
      DropSession(offer: silent), on: story.grid.dropInteraction, at: .zero
    ) { _ in finishes += 1 }
    try await story.drop([try story.file("A").uri])
    try await story.wait(for: "A")
    #expect(
      finishes == 1
        && story.notices.map(\.text) == [
          "Nothing was added. The other application did not send the data in time."
        ])
  }

  @Test func aDuplicateIsRevealedAndCanBeAddedAnywayWhereItWasDropped() async throws {
    let story = try await Story("ABC")
    try await story.drop([try story.file("C").uri], onto: "B")
    try await story.settle()
    #expect(
      try await story.shown() == "ABC" && story.window.selection.orderedIDs == [story.id("C")])
    #expect(
      story.notices.map(\.text) == ["“C” is already in this gallery"]
        && story.notices[0].action?.label == "Add Anyway")
    story.notices[0].action?.run()
    try await story.wait(for: "ACBC")
  }

  @Test func aTrashedPictureComesBackWhenItIsDroppedAgain() async throws {
    let story = try await Story("AB")
    story.window.pictures.trash([try story.id("A")])
    try await story.drop([try story.file("A").uri])
    try await story.wait(for: "BA")
  }

  @Test func aPictureCancelledWhileItWaitsForItsBatchLeavesNoRowAndNoFile() async throws {
    let story = try await Story(batchDelay: .seconds(3600))
    let location = story.library.location
    let slow = story.held("Q")
    // Placeholders that are on screen wait for no batch.
    let other = try await story.library.findOrCreateGallery(named: "Other")
    let contents = story.library.contents.contents(of: .gallery(other))
    let urls = [story.server.serve("/P.png", Story.picture("P")), slow.url]
    let plans = urls.flatMap { SourceReference.all(inWritten: Array($0.utf8)) }.map(\.plan)
    story.window.intake.add(plans, to: contents)
    try await eventually("P waiting") { story.library.imports.scheduler.nextBatchCount == 1 }
    try #require(FileSystem.entries(of: location.staging).count == 1)
    story.window.adding.cancel(contents.slots.slots[0].id)
    try await eventually("no staged file") { try FileSystem.entries(of: location.staging).isEmpty }
    slow.gate.open()
    try await story.settle()
    #expect(
      try await story.saved {
        try $0.originals.visible(after: nil, limit: 9).map(\.original).flatMap($0.pictures.visible)
          .map(\.title)
      } == ["Q"])
  }

  @Test(arguments: [true, false])
  func aCancelledPasteLeavesNoCopyOfItsBytes(isSaved: Bool) async throws {
    let story = try await Story()
    let staging = story.library.location.staging
    story.loader.load = { _ in
      try await Task.sleep(for: .seconds(3600))
      throw CancellationError()
    }
    let offer = ItemProvider()
    offer.register("image/png") { Story.picture("P") }
    await story.window.clipboard.paste(offer)
    try #require(FileSystem.entries(of: staging).count == 1)
    if isSaved { try await eventually("its place") { story.library.drops.isEmpty } }
    story.window.adding.cancel(story.contents.slots.slots[0].id)
    try await eventually("no file") { try FileSystem.entries(of: staging).isEmpty }
    #expect(try await story.shown() == "" && story.notices.isEmpty)
  }

  @Test func aDropOfMorePicturesThanAChangeSetListsArrivesInOrderAndIsOneStep() async throws {
    let story = try await Story("AB")
    let titles = (1...ChangeSet.mostPictureRows + 1).map { "p\($0)" }
    let files = try titles.enumerated().map {
      try story.scratch.write("many/\($1).png", Pictures.png(UInt32($0), width: 2, height: 2))
    }
    try await story.drop([files[0].parent.uri], onto: "B")
    try await story.settle()
    #expect(try await story.shown() == "A\(titles.joined())B")
    #expect(story.notices.map(\.text) == ["\(titles.count) pictures added."])
    story.window.history.step(.undo)
    #expect(try await story.shown() == "AB")
    story.window.history.step(.redo)
    try await story.flush()
    story.window.navigation.show(.trash)
    #expect(try await story.shown() == "")
    story.window.navigation.goHome()
    try await story.flush()
    story.window.selectionCommands.selectAll()
    story.window.selectionCommands.trash()
    #expect(try await story.shown() == "")
    story.window.history.step(.undo)
    #expect(try await story.shown() == "A\(titles.joined())B")
    #expect(story.window.selection.count == titles.count + 2)
  }
}

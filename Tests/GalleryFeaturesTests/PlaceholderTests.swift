import DragDrop
import Importing
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct PlaceholderTests {
  @Test(arguments: ["PQR", "PRQ", "QPR", "QRP", "RPQ", "RQP"])
  func picturesLandInTheirPlacesWhateverOrderTheyFinishIn(finishing: String) async throws {
    let story = try await Story("AB")
    let downloads = ["P": story.held("P"), "Q": story.held("Q", status: 404), "R": story.held("R")]
    try await story.drop(["P", "Q", "R"].compactMap { downloads[$0]?.address }, onto: "B")
    var expected = "ApqrB"
    #expect(try await story.shown() == expected)
    for title in finishing.map(String.init) {
      downloads[title]?.gate.open()
      expected.replace(title.lowercased(), with: title == "Q" ? "!" : title)
      try await story.wait(for: expected)
    }
    #expect(
      story.notices.map(\.text) == ["“Q.png” was not added: The server answered 404 Not Found."])
    story.session.step(.undo)
    #expect(try await story.shown() == "AB")
  }

  @Test func aDropHoldsItsPlaceBeforeItHasBeenRead() async throws {
    let story = try await Story("AB")
    story.release(story.outsideDrag([try story.file("P").uri]), at: try story.center("B"))
    #expect(story.grid.contents.slots.slots.map(\.isPlaceholder) == [false, true, false])
    story.session.move([try story.id("A")], in: story.grid.contents, before: nil)
    try await story.wait(for: "PBA")
  }

  @Test func twoDropsAtOnePlaceKeepTheirOrderWhileBothAreBeingRead() async throws {
    let story = try await Story()
    let intakes = (0..<2).map { _ in
      story.session.imports.begin(in: story.grid.contents, before: nil)
    }
    for (intake, title, expected) in [(intakes[0], "X", "X"), (intakes[1], "Y", "XY")] {
      story.session.imports.run(intake) { [SourceReference.file(try story.file(title).uri).plan] }
      try await story.wait(for: expected)
    }
  }

  @Test func theUserGoesOnWhileTheyLoad() async throws {
    let story = try await Story("ABC")
    let (p, q, home) = (story.held("P"), story.held("Q"), story.grid.home)
    try await story.drop([p.address, q.address], onto: "B")
    try story.drag("C", onto: "Q")
    story.session.trash([try story.id("A")])
    try await story.drop([try story.file("D").uri])
    try await story.wait(for: "pCqBD")
    story.grid.show(try await story.session.findOrCreateGallery(named: "Other"))
    q.gate.open()
    try await eventually("Q in the library") {
      try await story.session.library.run { try $0.plans().count == 1 }
    }
    story.grid.show(home)
    #expect(try await story.shown() == "pCQBD")
    p.gate.open()
    try await story.wait(for: "PCQBD")
  }

  @Test func undoDuringAnImportCancelsTheRestAndRedoTakesItUp() async throws {
    let story = try await Story("A")
    let slow = story.held("Q")
    try await story.drop([try story.file("P").uri, slow.address])
    try await story.wait(for: "APq")
    story.session.step(.undo)
    #expect(try await story.shown() == "A" && !story.session.imports.isBusy)
    slow.gate.open()
    story.session.step(.redo)
    try await story.wait(for: "APQ")
  }

  @Test(arguments: ["http://ann:hunter#2", "http:/ann:hunter2", "ann:hunter#2"])
  func aTypedAddressNeedsNoSchemeAndABrokenOneIsReportedWithoutItsPassword(start: String)
    async throws
  {
    let story = try await Story()
    story.grid.add(addresses: "\(start)@h.test/a.png\n\(try story.file("A"))")
    try await story.settle()
    #expect(try await story.shown() == "A")
    #expect(
      story.notices.map(\.text) == [
        "Not everything was added: The address is not valid; in a password, write # as %23, / as %2F and ? as %3F."
      ])
    story.grid.add(addresses: "127.0.0.1:1/B.png")
    try await story.wait(for: "A!")
    #expect(
      try await story.session.library.run { try $0.pictures(in: $0.galleries()[0].id).last?.source }
        == "https://127.0.0.1:1/B.png")
  }

  @Test func aSelectedPictureThatCannotBeFetchedIsReported() async throws {
    let story = try await Story()
    let address = story.server.serve("/A.png", Story.picture("A"))
    let html = "<img src=\(address)><img alt=Sketch src=blob:http://h.test/1>"
    story.grid.add(
      try Offer(types: ["text/html"], payloads: ["text/html": Array(html.utf8)]).plans())
    try await story.settle()
    #expect(try await story.shown() == "A")
    #expect(
      story.notices.map(\.text) == [
        "“Sketch” was not added: Its address is not known; drag the picture by itself."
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
      [half] + "PQRST".map { story.held(String($0)).address } + [try story.file("A").uri])
    try await story.wait(for: "hpqrstA")
    let first = try story.id("H").slot
    try await eventually("half of it") {
      story.grid.contents.slots.placeholder(first)?.progress == 0.5
    }
    story.session.imports.cancel(first)
    #expect(try await story.shown() == "pqrstA" && story.session.imports.progress?.done == 2)
    story.session.imports.cancelAll()
    #expect(
      try await story.shown() == "A" && story.session.imports.progress == nil
        && story.notices.isEmpty)
    #expect(try await Story(restarting: story).shown() == "A")
  }

  @Test func aFailedDownloadKeepsItsSquareAcrossARestartAndCanBeRetried() async throws {
    var story = try await Story("AB")
    try await story.drop([story.server.url("/P.png")], onto: "B")
    try await story.wait(for: "A!B")
    story = try await Story(restarting: story)
    let failed = try story.id("P")
    #expect(story.session.details[failed]?.error == "The server answered 404 Not Found.")
    #expect(story.grid.contents.slots[failed.slot]?.aspectRatio == 1)
    story.server.serve("/P.png", Story.picture("P"))
    story.session.imports.retry([failed])
    try await story.wait(for: "APB")
  }

  @Test func aDownloadThatAQuitInterruptedResumes() async throws {
    let story = try await Story("AB")
    let slow = story.held("P")
    try await story.drop([slow.address], onto: "B")
    await story.session.close()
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
    #expect(story.notices.map(\.text) == ["2 pictures added, 2 not added (gone.png, notes.txt)"])
    #expect(
      story.notices.first?.problems.last
        == "\(text): It is not a picture in a format that Salon reads.")
    #expect(try FileSystem.entries(of: story.session.location.staging).isEmpty)
  }

  @Test func aSourceThatNeverSendsIsFinishedOnceAndTheNextDropWorks() async throws {
    let story = try await Story()
    let silent = ItemProvider()
    silent.register("text/uri-list") { throw OfferError.stalled }
    var finishes = 0
    story.session.router.perform(
      DropSession(offer: silent), on: story.grid.collection.dropInteraction, at: .zero
    ) { _ in finishes += 1 }
    try await story.drop([try story.file("A").uri])
    try await story.wait(for: "A")
    #expect(
      finishes == 1
        && story.notices.map(\.text) == [
          "Nothing was added: The other application did not send the data in time."
        ])
  }

  @Test func aDuplicateIsRevealedAndCanBeAddedAnywayWhereItWasDropped() async throws {
    let story = try await Story("ABC")
    try await story.drop([try story.file("C").uri], onto: "B")
    try await story.settle()
    #expect(try await story.shown() == "ABC" && story.grid.selectedIDs == [story.id("C")])
    #expect(
      story.notices.map(\.text) == ["“C” is already in this gallery"]
        && story.notices[0].action?.label == "Add Anyway")
    story.notices[0].action?.run()
    try await story.wait(for: "ACBC")
  }

  @Test func aTrashedPictureComesBackWhenItIsDroppedAgain() async throws {
    let story = try await Story("AB")
    story.session.trash([try story.id("A")])
    try await story.drop([try story.file("A").uri])
    try await story.wait(for: "BA")
  }
}

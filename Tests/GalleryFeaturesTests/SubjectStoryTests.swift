import Analysis
import DragDrop
import GalleryModel
import PixelGeometry
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

/// To the tiny model, A and D show a fox, B a frog and `fox` a whale. Q is half a fox and half a frog.
@MainActor
struct SubjectStoryTests {
  let story: Story
  var window: WindowModel { story.window }

  init() async throws {
    story = try await Story()
    let halves = Pictures.png(width: 40, height: 30) { x, _ in
      (x < 20 ? TinyModel.fox : TinyModel.frog) << 8 | 0xFF
    }
    try await story.add([
      ("D", Pictures.png(0xC83028)), ("B", Pictures.png(TinyModel.frog)),
      ("A", Pictures.png(TinyModel.fox)),
      ("fox", Pictures.png(TinyModel.whale)), ("Q", halves),
    ])
  }

  func analyseWithModel() async throws {
    try await story.chooseTinyModel()
    try await story.analyse()
  }

  func drop(_ session: DropSession) {
    story.release(session, at: .zero, on: window.analysing.fieldTarget.interaction)
  }

  @Test func theModelIsOfferedOnceAndAgainWhenItIsNeeded() async throws {
    story.search("stars:1")
    try await eventually("the model's state") { story.library.models.isAbsent }
    #expect(story.status.line == nil)
    story.search("fox")
    let offer = try #require(story.status.line)
    #expect(
      offer.kind == .offer && offer.text.contains(/1\.5.GB/) && offer.text.contains("Apache-2.0"))
    window.finding.close()
    story.search("fox")
    #expect(story.status.line == nil)
    story.search("shows:fox")
    #expect(story.status.line?.kind == .offer)
    story.status.dismissOffer()
    #expect(story.status.line == nil)
    window.finding.close()
    window.analysing.likeness.sort()
    try await eventually("the offer") { story.status.line?.kind == .offer }

    story.library.models.choose(folder: story.scratch.path.uri)
    try await eventually("the refusal") {
      story.status.line?.text.contains("model.safetensors is not in") == true
    }
    try await story.chooseTinyModel()
    #expect(story.status.line == nil)
    story.library.models.remove()
    try await eventually("its removal") { story.library.models.isAbsent }
    #expect(story.status.line == nil)
  }

  @Test func resultsGrowWhileTheServiceWorksAndNotWhileItRests() async throws {
    try await story.chooseTinyModel()
    let service = story.library.analysing
    service.isPaused = true
    service.start()
    story.search("fox")
    try await story.wait(forOutline: "fox")
    #expect(story.status.line?.kind == .paused)
    service.isSavingPower = true
    service.isPaused = false
    #expect(story.status.line?.text.contains("battery saver") == true)
    #expect(try await story.library.analysis.analysedCount(by: nil) == 0)
    service.isSavingPower = false
    try await story.wait(forOutline: "fox[By What They Show]AD")
    try await story.add([("N", Pictures.png(0xC03830))])
    story.search("fox")
    try await story.wait(forOutline: "fox[By What They Show]ADN")
    try FileSystem.remove(story.library.location.index)
    window.finding.close()
    story.search("shows:frog")
    try await story.wait(forOutline: "B")
    window.finding.save()
    try await eventually("its count") { Array(story.library.tallies.smartResults.values) == [1] }
    await story.library.close()
  }

  @Test func weakerMatchesComeOnRequestUntilTheQueryChanges() async throws {
    story.search("frog")
    try await story.flush()
    #expect(window.cells.emptiness == .noResults(.noModel) && !window.availability.meets(.subject))
    try await analyseWithModel()
    try await story.wait(forOutline: "[By What They Show]B")
    #expect(window.availability.meets(.subject))
    for _ in 0..<150 {
      window.navigation.showMore()
    }
    try await eventually("every picture") { story.contents.pictureCount == 5 }
    #expect(try await story.outline().hasPrefix("[By What They Show]BQ"))
    story.search("shows:frog")
    try await story.wait(forOutline: "B")
  }

  @Test func aRankedFilterCannotBeReorderedAndItsHeadingIsNoSection() async throws {
    try await analyseWithModel()
    story.filter("fox")
    try await story.wait(forOutline: "fox[By What They Show]AD")
    try story.drag("D", onto: "fox")
    try story.click("A")
    window.selectionCommands.move(.start)
    #expect(
      !window.availability.meets(.ownOrder) && !window.availability.meets(.section)
        && !window.availability.meets(.movable)
        && story.contents.sections.isEmpty)
    window.keyboard.handle(.move(.up))
    #expect(try window.selection.orderedIDs == [story.id("fox")])
    try await story.drop([story.file("N").uri], onto: "A")
    window.finding.close()
    try await story.wait(for: "DBAfoxQN")
  }

  @Test func moreLikeThisTakesThePartInTheCropFrameAndSavesNoCrop() async throws {
    try await analyseWithModel()
    let id = try story.id("Q")
    window.history.perform(.adjust([id], .crop(PixelArea(x: 24, y: 0, width: 16, height: 30))))
    try await story.flush()
    try story.click("Q")
    window.looking.toggleCrop()
    window.history.perform(.adjust([id], .revert))
    try await story.flush()
    window.analysing.likeness.findLikeSelection()
    try await story.wait(forOutline: "B")
    #expect(window.viewer.current == nil && !window.finding.canSave)
    #expect(try await story.saved { try $0.pictures[id]?.adjustments } == .unchanged)
    window.finding.setText("stars:1")
    try await story.wait(forOutline: "")
    window.finding.close()
    try await story.wait(for: "DBAfoxQ")
  }

  @Test func whatIsDroppedOnTheFieldIsLookedForAndNotAdded() async throws {
    try await analyseWithModel()
    drop(try story.lift("A"))
    try await eventually("the like of A") {
      try await story.outline().hasPrefix("D") && window.finding.sample != nil
    }
    drop(story.outsideDrag([story.server.serve("/x.png", Pictures.png(0x2860D0))]))
    try await story.wait(forOutline: "fox")
    drop(story.outsideDrag([story.server.url("/gone.png")]))
    try await eventually("the failure") { story.notices.last?.text.contains("404") == true }
    window.finding.close()

    let offer = ItemProvider()
    offer.register("application/x-color") { [0x80, 0x32, 0, 0xA0, 0xFF, 0x32, 0xFF, 0xFF] }
    drop(DropSession(offer: offer))
    try await story.wait(forOutline: "BQ")
    #expect(window.finding.text == "colour:#32a032 ")
    window.finding.close()
    #expect(try await story.shown() == "DBAfoxQ")
  }

  @Test func aSwatchIsCopiedAndFoundAndOfferedToOthersAsAColour() async throws {
    try await story.analyse()
    let image = AdjustedImage(try story.original("B"))
    try await eventually("the palette") {
      window.analysing.palette.colors(of: image) == [TinyModel.frog]
    }
    window.colors.copy(TinyModel.frog)
    #expect(window.colors.copies.takeAll() == ["#32A032"])
    try #require(story.notices.last?.action).run()
    try await story.wait(forOutline: "BQ")

    let swatch = SwatchDrag()
    swatch.color = TinyModel.whale
    let drag = try #require(story.library.router.prepareDrag(from: swatch.interaction, at: .zero))
    #expect(
      try await drag.items[0].itemProvider.loadData("application/x-color") == [
        0x28, 0x28, 0x64, 0x64, 0xD2, 0xD2, 0xFF, 0xFF,
      ])
    story.library.router.begin(drag)
    drop(try #require(drag.dropSession))
    try await story.wait(forOutline: "fox")
  }

  @Test func sortingByLikenessIsOneUndoStepAndPutsTheUnseenLast() async throws {
    try await analyseWithModel()
    try await story.drop([story.file("N").uri], onto: "D")
    try await story.wait(for: "NDBAfoxQ")
    window.selection.clear()
    window.analysing.likeness.sort()
    try await eventually("the sort") { try await story.shown().hasSuffix("N") }
    #expect(try await story.shown().contains(/AD|DA/))
    #expect(story.notices.contains { $0.text.contains("1 picture has not been analysed") })
    window.history.step(.undo)
    try await story.wait(for: "NDBAfoxQ")
  }
}

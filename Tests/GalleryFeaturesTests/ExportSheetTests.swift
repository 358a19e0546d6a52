import DragDrop
import Exchange
import FoundationEssentials
import GalleryModel
import PixelGeometry
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct ExportSheetTests {
  func finishExports(of story: Story) async throws {
    try await eventually("the exports") { story.library.exports.progress == nil }
  }

  func summary(of sheet: ExportSheet) async throws -> String {
    sheet.preview.setRoom(PixelSize(width: 200, height: 150))
    try await eventually("the preview") { !sheet.preview.isBusy }
    return sheet.preview.problem ?? sheet.preview.summary
  }

  @Test func itTakesASelectionAFiltersResultAGalleryOrATree() async throws {
    let story = try await Story("ABC")
    let inner = try await story.addGallery("Inner", of: "DE")
    try story.editElsewhere(.moveGallery(inner, to: GalleryPlace(in: story.home)))
    try await eventually("the nesting") { story.library.galleries.tree.hasChildren(story.home) }
    try story.click("B")
    let exporting = story.window.exporting
    #expect(
      exporting.subjects.map { "\($0.kind) \($0.count)" } == ["selection 1", "gallery 3", "tree 5"])
    #expect(
      exporting.makeSheet().subject.kind == .gallery
        && exporting.makeSheet(format: .salon).subject.kind == .tree)
    try story.click("C", .control)
    #expect(
      exporting.makeSheet().subject.count == 2
        && exporting.makeSheet(ofSelection: false).subject.count == 3)
    let sheet = exporting.makeSheet()
    sheet.chosenSubject = 2
    sheet.export(to: story.scratch["tree"].uri)
    story.filter("B")
    try await eventually("the filter") { story.contents.pictureCount == 1 }
    exporting.makeSheet(ofSelection: false).export(to: story.scratch["found"].uri)
    try await finishExports(of: story)
    #expect(
      story.notices.map(\.text) == [
        "5 pictures exported to “tree”.", "1 picture exported to “found”.",
      ])
  }

  @Test func notesAndTagsStayBehindUnlessChosen() async throws {
    let story = try await Story("A")
    try story.editElsewhere(.describe(story.id("A"), PicturePatch(note: "secret")))
    let sheet = story.window.exporting.makeSheet()
    #expect(
      sheet.chosenPreset == 0 && !sheet.settings.keepsLocations
        && sheet.settings.labels == .withheld)
    sheet.export(to: story.scratch["client"].uri)
    sheet.settings.keepsNotes = true
    sheet.export(to: story.scratch["own"].uri)
    try await finishExports(of: story)
    let tables = try ["client", "own"].map {
      try FileSystem.contents(of: story.scratch[$0 + "/pictures.csv"])
    }
    #expect(tables.map { $0.contains("secret".utf8) } == [false, true])
    #expect(sheet.subtitle.hasSuffix("With notes"))
  }

  @Test func exportsQueueAndCancellingOneLetsTheNextRun() async throws {
    let story = try await Story("ABC")
    let sheet = story.window.exporting.makeSheet(format: .pdf)
    for name in ["1.pdf", "2.pdf", "3.pdf", "3.pdf"] {
      sheet.export(to: story.scratch["out/" + name].uri)
    }
    try FileSystem.makeDirectories(story.scratch["out"])
    #expect(story.library.exports.waitingCount == 3)
    story.library.exports.cancel()
    try await finishExports(of: story)
    #expect(
      try FileSystem.entries(of: story.scratch["out"]).map(\.name).sorted() == ["2.pdf", "3.pdf"])
    #expect(story.notices.map(\.file?.path.name) == ["2.pdf", "3.pdf", nil])
    #expect(story.notices.last?.text.contains("3.pdf already exists") == true)
  }

  @Test func theNextExportIsOfferedTheSameFolderAndAFreeName() async throws {
    let story = try await Story("A")
    let sheet = story.window.exporting.makeSheet(format: .image)
    #expect(await sheet.suggestDestination().name == "Gallery 1.png")
    sheet.export(to: story.scratch["Gallery 1.png"].uri)
    #expect(await sheet.suggestDestination() == (story.scratch["x"].parent.uri, "Gallery 1 2.png"))
    try await finishExports(of: story)
    // The dialog would complete a folder named "Gallery 1" to the picture's name.
    sheet.choose(.folder)
    #expect(await sheet.suggestDestination().name == "Gallery 1 2")
  }

  @Test func theCoverTellsOfLaterPagesThatWillLookSoft() async throws {
    let story = try await Story()
    let sharp = try story.scratch.write("A.png", Pictures.png(0x204060, width: 1600, height: 1200))
    try await story.drop([sharp.uri, story.file("B").uri, story.file("C").uri])
    try await story.wait(for: "ABC")
    let sheet = story.window.exporting.makeSheet()
    sheet.choosePreset(3)
    #expect(try await summary(of: sheet) == "Page 1 of 5")
    #expect(
      sheet.preview.remarks
        == "Pictures on 2 pages will look soft in print. The first is on page 4.")
  }

  @Test func thePreviewFollowsTheSettingsAndAgreesWithTheExport() async throws {
    let story = try await Story("ABC")
    let sheet = story.window.exporting.makeSheet()
    sheet.choosePreset(3)
    #expect(try await summary(of: sheet) == "Page 1 of 5")
    #expect(sheet.preview.remarks.hasSuffix("will look soft in print."))
    sheet.preview.turn(by: 9)
    #expect(
      try await summary(of: sheet) == "Pages 4 and 5 of 5" && sheet.preview.step?.leaves.count == 2)
    sheet.choosePreset(1)
    sheet.settings.size = 20
    sheet.export(to: story.scratch["web"].uri)
    try await finishExports(of: story)
    _ = try await summary(of: sheet)
    guard case .file(let name, let size, let byteCount, _) = sheet.preview.step?.facts else {
      throw CancellationError()
    }
    #expect(
      try size.width == 20
        && FileSystem.contents(of: story.scratch["web/" + name]).count == byteCount)
    #expect(try FileSystem.entries(of: story.library.location.handOuts).isEmpty)
    sheet.settings.names = "{wrong}"
    #expect(try await summary(of: sheet).contains("is not a field") && !sheet.canExport)
  }

  @Test func settingsWordsAndPresetsAreRemembered() async throws {
    let story = try await Story("A")
    let sheet = story.window.exporting.makeSheet(format: .pdf)
    sheet.settings.paper = .letter
    sheet.settings.isLandscape = true
    sheet.front.author = "The Studio"
    sheet.title = "Spring"
    #expect(sheet.chosenPreset == nil)
    sheet.savePreset(named: " Wide ")
    sheet.choose(.html)
    await story.library.preferences.flush()
    let read = Preferences(path: story.library.location.preferences, clock: SystemDragClock())
      .exports
    #expect(read.format == .html && read[.pdf].isLandscape && read.presets.map(\.name) == ["Wide"])
    #expect(
      read[frontOf: story.home].title == "Spring" && read[frontOf: nil].author == "The Studio"
        && read[frontOf: nil].title == "")
    sheet.choosePreset(3)
    #expect(sheet.settings.paper == .letter && !sheet.canDeletePreset)
    sheet.choosePreset(4)
    sheet.deletePreset()
    #expect(sheet.presets.count == 4 && sheet.settings.isLandscape)
  }

  /// The text is as the first release with an export sheet wrote it, and must never be brought up to date.
  @Test func storedSettingsAreReadByEveryLaterVersion() throws {
    let stored = """
      {"format":"pdf","presets":[],"author":"A","fronts":{"1":{"title":"T","author":"A","date":"","introduction":""}},
      "settings":{"pdf":{"format":"pdf","watermark":"","keepsAdjustments":true,"labels":"withheld","keepsNotes":false,
      "keepsLocations":false,"keepsMetadata":true,"hasCaptions":true,"hasNumbers":true,"hasCredits":false,
      "names":"{n} {title}","hasFolders":false,"hasTable":true,"paper":"a5","isLandscape":false,"layout":"book",
      "columns":0,"hasCover":true,"hasMargins":true,"hasTitle":false,"background":16777215,"shape":"free"}}}
      """
    let memory = try JSONDecoder().decode(ExportMemory.self, from: Data(stored.utf8))
    #expect(
      memory[.pdf].paper == .a5 && memory[.pdf].columns == 2
        && memory[frontOf: GalleryID(1)].title == "T")
  }

  @Test(arguments: [([1...1], "B"), ([2...Int.max, 0...0], "CA"), ([3...5], "")])
  func printingHonoursTheRanges(ranges: [ClosedRange<Int>], titles: String) async throws {
    let story = try await Story("ABC")
    let sheet = story.window.exporting.makeSheet()
    var settings = sheet.settings(forPrinting: .single)
    settings.hasNumbers = false
    var printed = ""
    sheet.print(
      settings, setup: PrintSetup(paper: Rect(x: 0, y: 0, width: 300, height: 200), ranges: ranges)
    ) {
      printed = try await Program.succeed("pdftotext", ["\($0)", "-"]).output.filter(\.isLetter)
    }
    try await finishExports(of: story)
    #expect(printed == titles)
    #expect(
      story.notices.last?.text.contains(
        titles.isEmpty ? "There are only 3 pages" : "\(titles.count) picture") == true)
  }

  @Test func aFinishedExportIsDraggedAsItsFile() async throws {
    let story = try await Story("A")
    story.window.exporting.makeSheet(format: .pdf).export(to: story.scratch["a b.pdf"].uri)
    try await finishExports(of: story)
    let file = try #require(story.notices.last?.file)
    let source = DragInteraction(delegate: file)
    let drag = try #require(story.library.router.prepareDrag(from: source, at: Point(x: 1, y: 1)))
    let list = try await drag.makeOffer().loadData(ItemProvider.uriListType)
    #expect(list == Array("\(story.scratch["a b.pdf"].uri)\r\n".utf8) && !drag.allowsMoveOperation)
  }
}

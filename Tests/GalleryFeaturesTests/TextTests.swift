import Dispatch
import GalleryModel
import Testing

@testable import GalleryFeatures
@testable import GalleryStore

/// Titles, notes and names as the window shows, sorts and searches them.
@MainActor
struct TextTests {
  static let pileOfAccents = "Z" + String(repeating: "\u{301}", count: 50_000)

  @Test func aSearchResultStaysSelectedWhileItsTitleIsRetyped() async throws {
    let story = try await Story()
    story.window.adding.add(try story.plans(["Zebra", "Other"]))
    try await story.settle()
    story.search("zebra")
    #expect(try await story.shown() == "Zebra")
    try story.click("Zebra")
    let picture = try #require(story.window.details.picture)
    for typed in ["H", "Ho", "Horse"] {
      story.window.details.setTitle(typed, of: picture.id)
      #expect(try await story.shown() == typed && story.window.details.picture?.title == typed)
    }
    story.window.details.setTitle(" ", of: picture.id)
    #expect(try await story.shown() == "Zebra")
    story.window.details.setTitle("Horse", of: picture.id)
    story.search("")
    try await story.flush()
    story.search("zebra")
    #expect(try await story.shown() == "")
  }

  @Test func aSearchThatAnswersLateKeepsThePictureBeingEdited() async throws {
    let story = try await Story("QB")
    let edited = try story.id("Q")
    let other = try story.id("B")
    story.search("q")
    try await story.flush()
    try story.click("Q")
    let gate = DispatchSemaphore(value: 0)
    story.library.backgroundReader.read({ _ in gate.wait() }, then: { _ in })
    story.window.pictures.describe(other, with: PicturePatch(note: "x"))
    await story.library.writer.waitUntilSaved()
    story.window.details.setTitle("H", of: edited)
    await story.library.writer.waitUntilSaved()
    gate.signal()
    #expect(try await story.shown() == "H" && story.window.selection.orderedIDs == [edited])
  }

  @Test func typedTextCountsAsUnsavedUntilThePictureShowsIt() async throws {
    let story = try await Story("A")
    try story.click("A")
    let details = story.window.details
    let gate = DispatchSemaphore(value: 0)
    story.window.history.write { _ in gate.wait() }
    details.setNote("typed", of: try story.id("A"))
    #expect(details.isSaving && details.picture?.note == "")
    gate.signal()
    while details.isSaving { await Task.yield() }
    #expect(details.picture?.note == "typed")
  }

  @Test func onlyATextThatShowsWholeAndFitsItsLimitCanBeEdited() {
    #expect(EditableText(String(repeating: "北", count: 682), limit: .title).canEdit)
    #expect(!EditableText(String(repeating: "北", count: 683), limit: .title).canEdit)
    #expect(!EditableText("Z" + String(repeating: "\u{301}", count: 40), limit: .title).canEdit)
  }

  @Test func everyWordOfALongSearchCounts() async throws {
    let story = try await Story("AB")
    let twelve = (1...12).map { "word\($0)" }.joined(separator: " ")
    story.window.details.setNote(twelve, of: try story.id("A"))
    story.window.details.setNote(twelve + " last", of: try story.id("B"))
    story.search(twelve)
    #expect(try await story.shown() == "AB")
    story.search(twelve + " last")
    #expect(try await story.shown() == "B")
  }

  @Test func aDroppedFolderAndSortingPutAccentedNamesBesideTheirBaseLetters() async throws {
    let story = try await Story()
    let names = ["Äpfel", "apple", "Éclair", "Fig 2", "Fig 10", "Øresund", "Zebra"]
    _ = try story.plans(names)
    try await story.drop([story.scratch["sources"].uri])
    try await story.settle()
    #expect(try await story.shown() == names.joined())
    story.window.pictures.move(try names.reversed().map(story.id), in: story.contents, before: nil)
    #expect(try await story.shown() == names.reversed().joined())
    story.window.selectionCommands.sort(by: .name)
    #expect(try await story.shown() == names.joined())
  }

  @Test func aNewTextOverItsLimitIsRefusedWithTheLimit() async throws {
    let story = try await Story("A")
    story.window.details.setTitle(Self.pileOfAccents, of: try story.id("A"))
    story.window.galleryList.rename(story.home.slot, to: Self.pileOfAccents)
    #expect(try await story.shown() == "A" && story.window.heading.title == "Gallery 1")
    #expect(story.notices.count == 2)
    #expect(story.notices.allSatisfy { $0.text.contains(/is over the limit of 2,?048 bytes/) })
  }

  @Test func aStoredTextOfAnyLengthIsKeptWholeAndCutWhereverItShows() async throws {
    let story = try await Story("A")
    let id = try story.id("A")
    let stored = try await store(Self.pileOfAccents, in: story)
    for text in try await textsShown(of: id, in: story) {
      #expect(text.contains("Z") && text.utf8.count < 200)
    }
    #expect(stored.editableTitle.text.utf8.count < 200 && !stored.editableTitle.canEdit)
    let gallery = try #require(story.library.galleries[story.home])
    story.window.galleryList.rename(gallery.id.slot, to: gallery.displayName)
    story.window.details.setNote("a note", of: id)
    let kept = try await story.saved {
      [try $0.pictures[id]?.title, try $0.galleries.live()[0].name]
    }
    #expect(kept.allSatisfy { $0?.utf8.count == Self.pileOfAccents.utf8.count })
  }

  @Test func controlCharactersReachNoLabelAndNoFileName() async throws {
    let story = try await Story("A")
    let id = try story.id("A")
    _ = try await store("Z\u{202E}gnp\u{9B}\u{FFFE}.exe", in: story)
    let file = try #require(await story.window.handOuts.file(for: id))
    let sheet = story.window.exporting.makeSheet(format: .pdf)
    let others = await [file.name, sheet.suggestDestination().name, sheet.subtitle]
    for text in try await others + textsShown(of: id, in: story) {
      #expect(text.contains("Z") && !text.unicodeScalars.contains(where: \.isUnsafeInALine))
    }
  }

  /// Gives the first picture and its gallery a name with no checks, as an older Salon could.
  private func store(_ name: String, in story: Story) async throws -> Picture {
    let id = try #require(story.contents.slots.slots.pictures.first)
    try await story.library.writer.run { [gallery = story.home] library in
      try library.texts.save(PictureTexts(title: name), of: id, isDescribed: true)
      try library.galleries.rename(gallery, to: name)
    }
    return try #require(story.library.details[id])
  }

  /// The picture's and the gallery's names in a cell, a row, the header bar, announcements and toasts.
  private func textsShown(of id: PictureID, in story: Story) async throws -> [String] {
    var texts = [try await story.shown(), story.window.heading.title]
    texts += story.library.galleries.live.map(\.displayName)
    story.window.viewer.open(id)
    texts.append(story.window.heading.title)
    story.window.viewer.close()
    _ = story.window.clipboard.copy()
    story.window.pictures.trash([id])
    story.window.galleries.trash(story.home)
    for _ in 0..<2 { story.window.history.step(.undo) }
    try await story.flush()
    let announcements = story.announcements.filter { $0 != "Undone" }
    try #require(story.notices.count == 2 && announcements.count == 1)
    return texts + story.notices.map(\.text) + announcements
  }
}

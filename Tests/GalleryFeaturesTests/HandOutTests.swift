import DragDrop
import Foundation
import Importing
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

@MainActor
struct HandOutTests {
  func files(in offer: ItemProvider) async throws -> [FilePath] {
    try await String(decoding: offer.loadData("text/uri-list"), as: UTF8.self).split(
      separator: "\r\n"
    ).compactMap { FileURI.path(of: String($0)) }
  }

  @Test func copiesAreMadeOnlyWhenAskedForAndNothingDoneToThemReachesTheLibrary() async throws {
    let story = try await Story("AB")
    story.window.selectionCommands.selectAll()
    let offer = try #require(story.lift("B").localDragSession).makeOffer()
    #expect(
      offer.registeredTypes == ["text/uri-list"]
        && !FileSystem.exists(story.library.location.handOuts))
    let copies = try await files(in: offer)
    #expect(copies.map(\.name) == ["A.png", "B.png"])
    try File(overwriting: copies[0]).write([1])
    try FileSystem.rename(copies[1], to: story.scratch["taken.png"])
    for title in ["A", "B"] {
      let original = try #require(story.library.details[story.id(title)]?.original)
      #expect(
        try FileSystem.contents(of: story.library.location.path(of: original))
          == Story.picture(title))
    }
    #expect(try await FileSystem.contents(of: files(in: offer)[1]) == Story.picture("B"))
  }

  @Test func onePictureLeavesAsAFileWithItsTrueExtensionOrAsBytesButNeverBoth() async throws {
    let story = try await Story()
    let webp = try await FileSystem.contents(
      of: Pictures.vips("copy", story.file("W"), story.scratch["w.webp"]))
    try await story.drop([story.server.serve("/W.jpg", webp)])
    try await story.wait(for: "W")
    try story.click("W")
    let offer = try #require(story.window.clipboard.copy())
    #expect(offer.sharedTypes == ["text/uri-list"])
    #expect(try await files(in: offer).map(\.name) == ["W.webp"])
    let image = try #require(story.window.clipboard.copyImage())
    #expect(image.sharedTypes == ["image/webp", "image/png"])
    #expect(try await image.loadData("image/webp") == webp)
    #expect(try await image.loadData("image/png").starts(with: [0x89, 0x50]))
  }

  @Test func aPortalKeyIsOfferedOnlyWhileThePortalRuns() async throws {
    let story = try await Story("AB")
    story.window.selectionCommands.selectAll()
    let key = "application/vnd.portal.filetransfer"
    for isAvailable in [false, true] {
      story.library.portal.isAvailable = isAvailable
      let offers = [
        try story.lift("A").localDragSession?.makeOffer(), story.window.clipboard.copy(),
      ]
      #expect(offers.map { $0?.sharedTypes.contains(key) } == [isAvailable, isAvailable])
    }
  }

  @Test func copiedPicturesPasteIntoAnotherGalleryInOrder() async throws {
    let story = try await Story("EDCBA")
    story.window.selectionCommands.selectAll()
    let offer = try #require(story.window.clipboard.copy())
    story.window.navigation.show(
      .gallery(try await story.library.findOrCreateGallery(named: "Other")))
    await story.window.clipboard.paste(offer)
    try await story.wait(for: "EDCBA")
  }

  @Test func onlyOldHandOutsAreCleanedUp() async throws {
    let story = try await Story()
    await story.library.housekeeping.waitUntilDone()
    let old = try story.scratch.write(
      "library/cache/hand-outs/\(FileSystem.uniqueName())/a.png", [1])
    let recent = try story.scratch.write(
      "library/cache/hand-outs/\(FileSystem.uniqueName())/a.png", [1])
    try FileManager.default.setAttributes(
      [.modificationDate: Date(timeIntervalSinceNow: -8 * 86400)],
      ofItemAtPath: old.parent.description)
    try await Story(restarting: story).library.housekeeping.waitUntilDone()
    #expect(!FileSystem.exists(old) && FileSystem.exists(recent))
  }

  @Test func deleteForeverRemovesThePicturesCopiesAndNoOthers() async throws {
    let story = try await Story("AB")
    story.window.selectionCommands.selectAll()
    let copies = try await files(in: #require(story.window.clipboard.copy()))
    let row = story.window.handOuts.begin().folderProvider(named: "G") { [home = story.home] in
      try $0.pictures.all(in: home)
    }
    let folder = try await files(in: row)[0]
    let id = try story.id("A")
    story.window.pictures.trash([id])
    story.window.trash.deleteForever(.pictures([id]))
    try await story.flush()
    await story.library.housekeeping.waitUntilDone()
    #expect(copies.map(FileSystem.exists) == [false, true])
    #expect(try FileSystem.entries(of: folder).map(\.name) == ["002 B.png"])
  }

  @Test func theFirstPasteTakesAPictureOutOfTheTrashAndTheNextCopiesIt() async throws {
    let story = try await Story("AB")
    story.window.pictures.trash([try story.id("A")])
    story.window.navigation.show(.trash)
    try await story.flush()
    try story.click("A")
    let offer = try #require(story.window.clipboard.copy())
    await story.window.clipboard.paste(offer)
    #expect(try await story.shown() == "BA")
    await story.window.clipboard.paste(offer)
    #expect(try await story.shown() == "BA")
    try #require(story.notices.last?.action).run()
    #expect(try await story.shown() == "BAA")
  }
}

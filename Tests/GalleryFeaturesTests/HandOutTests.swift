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
    story.grid.selectAll()
    let offer = try #require(story.lift("B").localDragSession).makeOffer()
    #expect(
      offer.registeredTypes == ["text/uri-list"]
        && !FileSystem.exists(story.session.location.handOuts))
    let copies = try await files(in: offer)
    #expect(copies.map(\.name) == ["A.png", "B.png"])
    try File(overwriting: copies[0]).write([1])
    try FileSystem.rename(copies[1], to: story.scratch["taken.png"])
    for title in ["A", "B"] {
      let original = try #require(story.session.details[story.id(title)]?.original)
      #expect(
        try FileSystem.contents(of: story.session.location.path(of: original))
          == Story.picture(title))
    }
    #expect(try await FileSystem.contents(of: files(in: offer)[1]) == Story.picture("B"))
  }

  @Test func onePictureAlsoOffersItsBytesAndLeavesWithItsTrueEnding() async throws {
    let story = try await Story()
    let webp = try await FileSystem.contents(
      of: Pictures.vips("copy", story.file("W"), story.scratch["w.webp"]))
    try await story.drop([story.server.serve("/W.jpg", webp)])
    try await story.wait(for: "W")
    try story.click("W")
    let offer = try #require(await story.grid.clipboardContent())
    #expect(offer.sharedTypes == ["text/uri-list", "image/webp", "image/png"])
    #expect(try await files(in: offer).map(\.name) == ["W.webp"])
    #expect(try await offer.loadData("image/webp") == webp)
    #expect(try await offer.loadData("image/png").starts(with: [0x89, 0x50]))
  }

  @Test func copiedPicturesPasteIntoAnotherGalleryInOrder() async throws {
    let story = try await Story("EDCBA")
    story.grid.selectAll()
    let offer = try #require(await story.grid.clipboardContent())
    story.grid.show(try await story.session.findOrCreateGallery(named: "Other"))
    await story.grid.paste(offer)
    try await story.wait(for: "EDCBA")
  }

  @Test func onlyOldHandOutsAreCleanedUp() async throws {
    let story = try await Story()
    let (old, recent) = (
      try story.scratch.write("library/cache/hand-outs/\(FileSystem.uniqueName())/a.png", [1]),
      try story.scratch.write("library/cache/hand-outs/\(FileSystem.uniqueName())/a.png", [1])
    )
    try FileManager.default.setAttributes(
      [.modificationDate: Date(timeIntervalSinceNow: -8 * 86400)],
      ofItemAtPath: old.parent.description)
    _ = try await Story(restarting: story)
    #expect(!FileSystem.exists(old) && FileSystem.exists(recent))
  }
}

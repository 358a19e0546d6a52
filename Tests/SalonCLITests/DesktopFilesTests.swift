import GalleryModel
import Posix
import TestSupport
import Testing

struct DesktopFilesTests {
  let folder = Project.root.appending("Data/desktop")

  func text(_ name: String) throws -> String {
    String(decoding: try FileSystem.contents(of: folder.appending(name)), as: UTF8.self)
  }

  @Test func theManualPageHasEveryCommandAndFlagAndTheMetainfoTheVersion() async throws {
    let help = try await SalonCommand().run("--help").output
    let words =
      help.matches(of: /\n +salon ([a-z]+)/).map(\.1) + help.matches(of: /--[a-z-]+/).map(\.0)
    let page = try Set(
      text("salon.1").replacing("\\-", with: "-").split { $0.isWhitespace || $0 == "," })
    #expect(words.count > 30 && words.filter { !page.contains($0) } == [])
    #expect(
      try text("app.salon.Gallery.metainfo.xml").contains(
        #"<release version="\#(Installation.version)""#))
  }

  @Test func theDesktopFileTakesFoldersAndEveryKindOfPicture() throws {
    let line = try #require(try text("app.salon.Gallery.desktop").firstMatch(of: /MimeType=(.*)/)).1
    let wanted = PictureFormat.allCases.filter { !$0.isVideo }.map(\.mimeType) + ["inode/directory"]
    #expect(Set(wanted).subtracting(line.split(separator: ";").map(String.init)) == [])
  }
}

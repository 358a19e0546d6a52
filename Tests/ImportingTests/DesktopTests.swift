import Foundation
import GalleryStore
import Posix
import TestSupport
import Testing

@testable import Importing

struct DesktopTests {
  let pipeline: Pipeline
  var scratch: Scratch { pipeline.scratch }
  let red = Pictures.png(0xFF0000)

  init() throws { pipeline = try Pipeline() }

  @Test func aFolderGoesInByNaturalOrderPassingOverWhatIsNoPicture() async throws {
    for name in ["10.png", "2.PNG", "sub/1", "z.jpg", ".hidden.png", ".git/a.png"] {
      try scratch.write("in/\(name)", red)
    }
    try scratch.write("in/notes.txt", "hello".utf8)
    try FileSystem.replaceContents(
      of: scratch["in"].appending(FilePath(bytes: [0x7A, 0x7A, 0xFF] + ".png".bytes)), with: red)
    symlink("..", scratch["in/sub/loop"].description)
    symlink("nowhere", scratch["in/dangling.png"].description)
    mkfifo(scratch["in/pipe.png"].description, 0o600)
    let expansion = try await pipeline.importer.expandFolders(in: [
      SourceReference.file(scratch["in"].uri).plan
    ])
    #expect(expansion.passedOver == 3 && expansion.failures.isEmpty && expansion.folders == ["in"])
    #expect(
      try await pipeline.load(expansion.plans).map(\.title) == ["2", "10", "1", "z", "zz\u{FFFD}"])
  }

  @Test func theLibrarysOwnFilesAreNotImportedEvenThroughLinks() async throws {
    let own = [
      "library/originals/ab/a.png", "library/staging/b.png", "library/cache/thumbnails/c.png",
    ]
    for name in own + ["library/mine.png", "other.png"] { try scratch.write(name, red) }
    try scratch.write("library/library.sqlite", [0])
    symlink("library/cache/thumbnails", scratch["folder link"].description)
    symlink(own[0], scratch["file link.png"].description)
    func expand(_ folder: FilePath) async throws -> FolderExpansion {
      try await pipeline.importer.expandFolders(in: [SourceReference.file(folder.uri).plan])
    }
    let all = try await expand(scratch.path)
    #expect(all.plans.map(\.title) == ["mine", "other"] && all.passedOver == 0)
    #expect(try await expand(scratch["library/originals"]).plans.map(\.title) == ["a"])
  }

  @Test func aLibraryFolderThatHasGoneIsNotMadeAgain() async throws {
    try FileSystem.remove(scratch["library"])
    let plan = ImportPlan(candidates: [.bytes(red)])
    await #expect(throws: LibraryError.self) { try await pipeline.importer.secure([plan]) }
    await #expect(throws: SystemError.self) { try await pipeline.importer.load(plan) }
    #expect(!FileSystem.exists(scratch["library"]))
  }

  @Test func aPlanNamesItsSpooledFilesUntilTheyAreRemoved() async throws {
    let plan = try await pipeline.importer.secure([ImportPlan(candidates: [.bytes(red)])])[0]
    let staging = scratch["library/staging"]
    #expect(try FileSystem.entries(of: staging).map(\.name) == plan.spooledNames)
    #expect(plan.spooledNames.count == 1)
    pipeline.importer.removeSpooledFiles(of: plan)
    #expect(try FileSystem.entries(of: staging).isEmpty)
  }

  @Test func aFileThatCannotBeTakenSaysWhy() async throws {
    mkfifo(scratch["pipe"].description, 0o600)
    let cases = [
      (scratch["missing.png"].uri, "There is no such file"),
      (scratch["pipe"].uri, "not an ordinary file"),
      (scratch[String(repeating: "n", count: 300)].uri, "name is too long"),
      ("nosuch://host/a.png", "that kind of location"),
      (
        try scratch.write("a.NEF", FileSystem.contents(of: Project.fixture("tagged.tif"))).uri,
        "camera RAW"
      ),
      (try scratch.write("cut.png", red.dropLast(20)).uri, "PNG file is damaged"),
    ]
    for (uri, reason) in cases { #expect(await pipeline.failure(uri).contains(reason), "\(uri)") }
    #expect(try FileSystem.entries(of: scratch["library/staging"]).isEmpty)
  }

  @Test func aTemporaryCopyIsTakenBeforeItGoesAndTheWebURLIsItsSource() async throws {
    let copy = try scratch.write("dnd/a.png", red)
    let address = pipeline.server.url("/a.png")
    let plans = try offer([
      "text/uri-list": copy.uri.bytes, "application/x-moz-file-promise-url": address.littleEndian,
    ]).plans()
    let secured = try await pipeline.importer.secure(plans)
    try scratch.write("dnd/a.png", Pictures.png(0x0000FF))
    let pictures = try await pipeline.load(secured)
    #expect(
      pictures.map(\.source) == [address] && pictures[0].has(red)
        && pipeline.server.requests.isEmpty)
  }

  @MainActor
  @Test(arguments: [true, false], [true, false])
  func aPortalTransferUsesWhicheverWorks(isKeyGood: Bool, isPathGood: Bool) async throws {
    let file = try scratch.write("a.png", red)
    let listed = isPathGood ? file : scratch["sandbox/a.png"]
    let portal: OfferReader.Portal = { key in
      guard isKeyGood, key == "123" else { throw Refused() }
      return [file]
    }
    var reader = OfferReader(
      types: ["text/uri-list", "application/vnd.portal.filetransfer"], portal: portal
    ) {
      $0 == "text/uri-list" ? listed.uri.bytes : "123\0".bytes
    }
    guard isKeyGood || isPathGood else {
      await #expect(throws: OfferError.portalFailed(message: "Refused.")) {
        try await reader.read()
      }
      return
    }
    let plans = try await reader.read().plans
    #expect(try await pipeline.load(plans).map { $0.has(red) } == [true])
  }

  /// Nautilus offers a key with every drag while the portal runs.
  @MainActor
  @Test(arguments: [false, true])
  func aFolderThatComesWithAPortalKeyIsOpened(isPortalsPathGood: Bool) async throws {
    let folder = try scratch.write("album/a.png", red).parent
    let lent = isPortalsPathGood ? folder : scratch["doc/album"]
    let portal: OfferReader.Portal = { _ in [lent] }
    var reader = OfferReader(types: OfferType.portalKeys + ["text/uri-list"], portal: portal) {
      $0 == "text/uri-list" ? folder.uri.bytes : "123".bytes
    }
    let plans = try await reader.read().plans
    #expect(try await pipeline.importer.expandFolders(in: plans).plans.map(\.title) == ["a"])
  }

  @MainActor
  @Test func aPortalKeyAloneWithNoPortalSaysSo() async throws {
    let portal: OfferReader.Portal = { _ in throw Refused() }
    var reader = OfferReader(types: ["application/vnd.portal.files"], portal: portal) { _ in
      "1".bytes
    }
    await #expect(
      throws: OfferError.portalFailed(message: "Refused.")
    ) { try await reader.read() }
  }

  @MainActor
  @Test func aPortalKeyThatNeverComesLeavesTheOtherTypesToBeRead() async throws {
    let file = try scratch.write("a.png", red)
    var reader = OfferReader(types: OfferType.portalKeys + ["text/uri-list"]) {
      guard $0 == "text/uri-list" else { throw OfferError.stalled }
      return file.uri.bytes
    }
    #expect(try await pipeline.load(reader.read().plans).map { $0.has(red) } == [true])
  }

  @MainActor
  @Test func aLinkInNetscapesFormatAloneIsReadWithoutItsTitle() async throws {
    let address = pipeline.server.serve("/a.png", red)
    try #require(OfferType.mayHoldPictures(["_NETSCAPE_URL"]))
    var reader = OfferReader(types: ["_NETSCAPE_URL"]) { _ in
      "\(address)\nhttp://h.test/title".bytes
    }
    #expect(try await pipeline.load(reader.read().plans).map { $0.has(red) } == [true])
  }
}

import Glibc
import Hashing
import Posix
import Scheduling
import TestSupport
import Testing

@testable import GalleryFeatures
@testable import GalleryStore
@testable import Importing

@MainActor
struct TroubleTests {
  func setWritable(_ isWritable: Bool, in story: Story) async throws {
    try await story.configureWriter("PRAGMA query_only = \(!isWritable)")
  }

  @Test func anEditThatCannotBeSavedIsRolledBackOnScreenAndLeavesNoUndoStep() async throws {
    let story = try await Story("ABC")
    try story.drag("C", onto: "A")
    try await setWritable(false, in: story)
    try story.drag("C", onto: nil)
    story.window.pictures.trash([try story.id("A")])
    #expect(story.contents.slots.slots.count == 2)
    story.window.history.step(.undo)
    try await story.drop([try story.file("D").uri])
    #expect(try await story.shown() == "CAB")
    #expect(
      story.notices.count == 4
        && story.notices.allSatisfy {
          $0.text.hasPrefix("The change was not saved.") && $0.text.contains("attempt to write")
        })
    try await setWritable(true, in: story)
    story.window.history.step(.undo)
    #expect(try await story.shown() == "ABC")
  }

  @Test func anImportThatCannotBeSavedWaitsAndGoesOnAfterTheNextWrite() async throws {
    let story = try await Story("A")
    let p = story.held("P")
    let q = story.held("Q")
    try await story.drop([p.url, q.url])
    try await setWritable(false, in: story)
    p.gate.open()
    try await eventually("the pause") { story.library.imports.pauseCause != nil }
    #expect(try await story.shown() == "Apq" && !story.window.adding.isBusy)
    #expect(
      story.notices.count == 1 && story.notices[0].text.hasPrefix("Adding pictures has stopped"))
    try await setWritable(true, in: story)
    q.gate.open()
    story.window.adding.retry([try story.id("P")])
    try await story.wait(for: "APQ")
    #expect(try FileSystem.entries(of: story.library.location.staging).isEmpty)
  }

  @Test func aDroppedFileOutlastsAFullDiskAndTheClearingOfOldFiles() async throws {
    var story = try await Story()
    story.loader.load = { _ in
      throw SystemError(.write, "a file", code: ENOSPC)
    }
    try await story.drop([try story.file("P").uri])
    try await eventually("the pause") { story.library.imports.pauseCause != nil }
    try FileSystem.remove(story.scratch["sources"])
    try story.scratch.write("library/staging/\(FileSystem.uniqueName())", [1])
    let stranger = try story.scratch.write("library/staging/mine.jpg", [1])
    try await Program.succeed(
      "touch",
      ["-d", "3 days ago"]
        + FileSystem.entries(of: story.library.location.staging).map(\.description))
    try await story.library.writer.run { try $0.importEdits.removeStaleStagedFiles() }
    #expect(try FileSystem.entries(of: story.library.location.staging).count == 2)
    #expect(FileSystem.exists(stranger))
    story = try await Story(restarting: story)
    #expect(try await story.shown() == "P")
  }

  @Test func aMissingOriginalShowsAsSuchAndIsFetchedAgain() async throws {
    var story = try await Story()
    try await story.drop([story.server.serve("/P.png", Story.picture("P"))])
    try await story.wait(for: "P")
    let original = try #require(story.library.details[story.id("P")]?.original)
    try FileSystem.remove(story.library.location.path(of: original))
    story = try await Story(restarting: story)
    try story.click("P")
    #expect(
      story.library.details.isMissing(original) && story.window.availability.meets(.missingOriginal)
    )
    await story.window.repairing.refetch([try story.id("P")])
    try await story.flush()
    #expect(!story.library.details.isMissing(original) && story.notices.isEmpty)
    #expect(
      try FileSystem.contents(of: story.library.location.path(of: original)) == Story.picture("P"))
  }

  @Test func droppingTheLibraryOnItselfKeepsItsLocks() async throws {
    let story = try await Story("A")
    let location = story.library.location
    try await story.drop([location.root.uri, location.database.uri])
    try await story.settle()
    // A concurrent process that found no lock would delete the log, which is still in use.
    #expect(try await SalonCommand().run("--library", "\(location.root)", "list").status == 0)
    #expect(FileSystem.exists(location.root.appending("library.sqlite-wal")))
  }

  @Test func handedOutCopiesLieInAPrivateFolder() async throws {
    let story = try await Story("A")
    let copy = try #require(await story.window.handOuts.file(for: story.id("A")))
    #expect(
      try await Program.succeed("stat", ["-c", "%a", "\(copy.parent)"]).output == "700\n")
  }

  @Test(arguments: [true, false])
  func aFileThatChangesWhileItIsReadIsRefusedAndOneThatVanishesArrivesWhole(changes: Bool)
    async throws
  {
    let story = try await Story()
    let bytes = Story.picture("A") + [UInt8](repeating: 0, count: 3 << 20)
    let path = try story.scratch.write("large.png", bytes)
    let load = Task {
      try story.library.importer.staging.stage(
        fileAt: path.uri, cancellation: Cancellation()
      ) {
        fraction in
        guard fraction < 0.5 else { return }
        #expect(throws: Never.self) {
          if changes {
            try File(overwriting: path).write(bytes + [1])
          } else {
            try FileSystem.remove(path)
          }
        }
      }
    }
    if changes {
      await #expect(throws: FileChanged.self) { try await load.value }
    } else {
      #expect(try await load.value.sha256 == SHA256.hash(bytes))
    }
  }

  @Test func aFaultOfTheSystemKeepsTheOnlyCopyForARetry() async throws {
    let story = try await Story()
    story.loader.load = { _ in throw SystemError(.write, "a file", code: EIO) }
    try await story.drop([try story.file("P").uri])
    try await story.wait(for: "!")
    try FileSystem.remove(story.scratch["sources"])
    story.loader.load = nil
    story.window.adding.retry([try story.id("P")])
    try await story.wait(for: "P")
  }
}

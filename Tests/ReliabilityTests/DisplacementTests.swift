import GalleryModel
import Posix
import TestSupport
import Testing

@testable import GalleryStore

/// What a user, a restore or a sync tool may do to a library that is open.
enum Displacement: CaseIterable {
  case renameFolder, removeFolder, replaceFolder, replaceDatabase, overwriteDatabase
  case overwriteKeepingTimes, overwriteEveryFile

  var leavesNoLibrary: Bool { self == .renameFolder || self == .removeFolder }

  /// The site must have been saved as `copy`.
  func perform(on site: Site) async throws {
    let command =
      switch self {
      case .renameFolder: "mv library moved"
      case .removeFolder: "rm -r library"
      case .replaceFolder: "mv library moved && cp -a ../copy/library library"
      case .replaceDatabase:
        "cp ../copy/library/library.sqlite new && mv new library/library.sqlite"
      case .overwriteDatabase: "cp ../copy/library/library.sqlite library/"
      case .overwriteKeepingTimes: "cp -p ../copy/library/library.sqlite library/"
      case .overwriteEveryFile: "cp -a ../copy/library/. library/"
      }
    try await Program.succeed("env", ["-C", "\(site.folder)", "sh", "-c", command])
  }
}

@MainActor
struct DisplacementTests {
  let site: Site

  /// The copy holds A and B, and the library has gone on to A, B and C.
  init() async throws {
    site = try await Site("AB")
    try await site.save(as: "copy")
    try await site.succeed(["add", "G", site.source("C")])
  }

  @Test(arguments: Displacement.allCases)
  func nothingIsAcknowledgedAfterwardsAndTheLibraryAtThePathIsSound(displacement: Displacement)
    async throws
  {
    let writer = LibraryWriter(location: site.location)
    let reader = LibraryReader(location: site.location) { Issue.record($0) }
    let lateReader = LibraryReader(location: site.location) { _ in }
    // A read that is under way keeps the edit in the log, as it is for a moment after any commit.
    var concurrent: Connection? = try Connection(to: site.location, as: .reader)
    try concurrent?.database.execute(script: "BEGIN; SELECT * FROM pictures")
    try await writer.run { try $0.apply(.trash([PictureID(3)])) }
    _ = try await reader.run { try $0.galleries.live() }
    try await displacement.perform(on: site)
    concurrent = nil

    let root = site.location.root
    let expected: LibraryError = displacement.leavesNoLibrary ? .missing(root) : .replaced(root)
    await #expect(throws: expected) {
      try await writer.run { try $0.apply(.trash([PictureID(1)])) }
    }
    await #expect(throws: expected) { try await writer.run { _ in } }
    await #expect(throws: expected) { try await reader.run { try $0.galleries.live() } }

    // Neither a backup nor a reader that opens only now may copy the old log into the new database.
    await BackupScheduler(location: site.location) { _ in }.finish(hasWritten: true)
    lateReader.read({ try $0.galleries.live() }, then: { _ in })
    await lateReader.close()
    await reader.close()
    try await writer.close()
    if displacement.leavesNoLibrary {
      #expect(!FileSystem.exists(root))
    } else {
      #expect(try site.state() == "A,B|")
    }
    guard FileSystem.exists(site.folder.appending("moved")) else { return }
    try FileSystem.remove(root)
    try FileSystem.rename(site.folder.appending("moved"), to: root)
    #expect(try site.state() == "A,B|C")
  }

  @Test(arguments: Displacement.allCases)
  func addingFailsAndSaysWhy(displacement: Displacement) async throws {
    let server = try WebServer()
    let gate = server.hold("/E.png", Site.picture("E"))
    let adding = try site.salon.start(["add", "G", site.source("D"), server.url("/E.png")])
    try await eventually("the first picture") { try await site.salon.titles("G").count == 4 }
    try await displacement.perform(on: site)
    gate.open()
    let outcome = try await adding.finish()
    let cause =
      displacement.leavesNoLibrary ? "was moved or removed" : "was replaced or written over"
    #expect(outcome.status == 1 && outcome.errors.contains(cause), "\(outcome.errors)")
    if displacement.leavesNoLibrary {
      #expect(!FileSystem.exists(site.location.root))
    } else {
      #expect(try site.state() == "A,B|")
    }
  }

  @Test(arguments: ["touch library.sqlite", "cp library.sqlite new && mv new library.sqlite"])
  func editsInTheLogStayWithAnExactCopyOfTheirDatabase(command: String) async throws {
    let writer = LibraryWriter(location: site.location)
    var concurrent: Connection? = try Connection(to: site.location, as: .reader)
    try concurrent?.database.execute(script: "BEGIN; SELECT * FROM pictures")
    try await writer.run { try $0.apply(.trash([PictureID(3)])) }
    try await Program.succeed("env", ["-C", "\(site.location.root)", "sh", "-c", command])
    concurrent = nil
    try await writer.close()
    #expect(try site.state() == "A,B|C")
  }

  @Test func aMoveInTheMiddleOfATransactionRollsItBack() throws {
    let moved = site.folder.appending("moved")
    #expect(throws: LibraryError.missing(site.location.root)) {
      try Connection(to: site.location).write { library in
        try library.apply(.trash([PictureID(1)]))
        try FileSystem.rename(site.location.root, to: moved)
      }
    }
    try FileSystem.rename(moved, to: site.location.root)
    #expect(try site.state() == "A,B,C|")
  }

  @Test func anotherSalonsCheckpointsAndABackupOfTheFolderAreNoReplacement() async throws {
    let library = try Connection(to: site.location)
    try await site.succeed(["remove", "1"])
    try await Program.succeed("cp", ["-al", "\(site.location.root)", "\(site.folder)/linked"])
    try library.write { try $0.apply(.trash([PictureID(2)])) }
    #expect(try site.state() == "C|A,B")
  }
}

import GalleryModel
import Hashing
import Posix
import SQLiteBridge
import TestSupport
import Testing

@testable import GalleryStore

/// The migration from format 1, on a library that has a row in every state of that format.
struct Format2Tests {
  var site: Site
  let spooled: [String] = (0..<3).map { _ in "dropped-\(FileSystem.uniqueName()).png" }

  init() async throws {
    site = try await Site()
    let a = Self.hash("A")
    let b = Self.hash("B")
    let purged = Self.hash("purged")
    let plans = spooled.map {
      #"{"allowsDuplicate":false,"fileName":"pasted.png","candidates":[{"spooled":{"_0":"\#($0)"}}]}"#
    }
    try Format1Library.make(
      at: site.location,
      rows: """
        INSERT INTO galleries (id, name, position, trashed_at) VALUES (1, 'G', x'81', NULL),
          (2, 'G', x'82', 70), (3, 'Undone', x'83', 0), (4, 'Purged', x'84', -1), (9, 'Gone', x'85', 1);
        INSERT INTO originals VALUES ('\(a)', 1, 'png', 4, 2, 1, 0, 7, NULL, 'file:///a.png'),
          ('\(b)', 1, 'png', 4, 2, 1, 0, 7, NULL, NULL);
        INSERT INTO discarded VALUES ('\(purged)', 'png');
        INSERT INTO pictures (id, gallery, position, state, sha256, added_at, trashed_at, aspect_ratio)
        SELECT *, 2 FROM (VALUES
          (1, 1, x'81', 'ready', '\(a)', 5000000, NULL), (2, 1, x'82', 'ready', '\(b)', 10, 50),
          (3, 1, x'83', 'ready', '\(a)', 20, 0), (4, 1, x'84', 'loading', NULL, 30, NULL),
          (5, 1, x'85', 'loading', NULL, 30, 60), (6, 1, x'86', 'failed', NULL, 30, NULL),
          (7, 1, x'87', 'failed', NULL, 40, 61), (8, 2, x'81', 'ready', '\(a)', 41, NULL),
          (9, 4, x'81', 'ready', '\(b)', 42, 62), (10, 1, x'88', 'loading', NULL, 43, 63),
          (40, 1, x'89', 'loading', NULL, 44, NULL));
        INSERT INTO texts (id, title, search_text) SELECT id, 'P' || id, 'p' || id FROM pictures;
        UPDATE texts SET title = 'Café', note = '#sky', is_described = 1, source = 'http://h.test/a',
          page = 'http://h.test/', search_text = 'cafe #sky' WHERE id = 1;
        UPDATE texts SET plan = '\(plans[0])' WHERE id = 4;
        UPDATE texts SET plan = '\(plans[1])' WHERE id = 5;
        UPDATE texts SET plan = '\(plans[2])', error = 'der Server antwortete 404' WHERE id = 6;
        UPDATE texts SET plan = '{', error = 'no' WHERE id = 7;
        DELETE FROM pictures WHERE id = 40;
        DELETE FROM galleries WHERE id = 9
        """)
    for title in ["A", "B", "purged"] {
      try FileSystem.replaceContents(of: file(of: title), with: Site.picture(title))
    }
    for name in spooled {
      let file = try site.salon.home.write("site/library/staging/\(name)", Site.picture(name))
      try await Program.succeed("touch", ["-d", "3 days ago", "\(file)"])
    }
  }

  static func hash(_ title: String) -> String { SHA256.hash(Site.picture(title)) }

  func file(of title: String) -> FilePath {
    site.location.path(sha256: Self.hash(title), fileExtension: "png")
  }

  func ids(_ numbers: Int64...) -> [PictureID] { numbers.map(PictureID.init) }

  /// A reader sees an upgraded copy, and leaves the library in format 1.
  @Test(arguments: [Connection.Role.writer, .reader])
  func everyRowKeepsItsMeaning(role: Connection.Role) throws {
    try Connection(to: site.location, as: role).read { library in
      try library.integrity.verify()
      let pictures = try library.pictures.all((1...40).map(PictureID.init))
      #expect(
        pictures.map { "\($0.lifecycle) \($0.state)" } == [
          "live ready", "trashed ready", "undone ready", "live loading", "cancelled loading",
          "live failed", "trashed failed", "live ready", "trashed ready", "cancelled loading",
        ])
      #expect(
        pictures[0].texts
          == PictureTexts(
            title: "Café", note: "#sky", source: "http://h.test/a", page: "http://h.test/"))
      #expect(pictures[0].addedAt == 5 && pictures[0].original?.sha256 == Self.hash("A"))
      #expect(pictures[5].failure == .message("der Server antwortete 404"))
      #expect(try ids(1, 2).map(library.texts.isDescribed) == [true, false])
      #expect(
        try library.galleries.all().map { "\($0.name) \($0.lifecycle) \($0.count)" } == [
          "G live 3", "G trashed 1", "Undone undone 0", "Purged purged 0",
        ])
      #expect(try library.galleries.trashed().map(\.trashedAt) == [70])
      #expect(try library.pictures.tiles(in: GalleryID(1)).map(\.id) == ids(1, 4, 6))
      #expect(try library.pictures.trashedTiles().map(\.id) == ids(9, 7, 2))
      #expect(try library.imports.pending().map(\.id) == ids(4))
      #expect(
        try ids(6, 7).map { try library.imports.isInBatch($0, after: PictureID(4)) } == [
          true, false,
        ])
      #expect(try library.purgedOriginals.all().map(\.sha256) == [Self.hash("purged")])
      #expect(try library.originals.orphanFiles().isEmpty)
      #expect(try library.search("CAFÉ #sky").map(\.id) == ids(1))
      #expect(try library.search("p").map(\.id) == ids(4, 6))
    }
    #expect(try site.format() == (role == .reader ? 1 : Schema.current.latestVersion))
  }

  @Test(arguments: [false, true])
  func noIDIsGivenOutAgain(isEmpty: Bool) throws {
    if isEmpty {
      try Database(path: site.location.database).execute(
        script: "DELETE FROM texts; DELETE FROM pictures; DELETE FROM galleries")
    }
    let arrival = Arrival(texts: PictureTexts(title: "New"), plan: "")
    let effect = try Connection(to: site.location).write {
      try $0.apply(.add([arrival], to: Destination(.newGallery(at: .end))))
    }
    #expect(effect.pictures == ids(41) && effect.gallery == GalleryID(10))
  }

  @Test func whatWasInTheTrashComesBack() throws {
    let galleries = try Connection(to: site.location).write { library in
      try library.apply(.sequence([.restoreGallery(GalleryID(2)), .restore(ids(2, 7, 9))]))
      try library.integrity.verify()
      return try library.galleries.live()
    }
    #expect(galleries.map { "\($0.name): \($0.count)" } == ["G: 5", "G 2: 1", "Purged: 1"])
  }

  @Test func aSweepRemovesOnlyTheFilesThatNothingNeedsAndImportsGoOn() async throws {
    try Connection(to: site.location).write { library in
      try library.importEdits.removeStaleStagedFiles()
      #expect(site.files(in: "library/staging").count == 3)
      try library.purging.deleteHiddenPictures()
      try library.purging.removeFiles(of: library.purgedOriginals.all())
      try library.importEdits.retry(PictureID(6))
    }
    #expect(site.files(in: "library/staging") == [spooled[0], spooled[2]].sorted())
    #expect(["A", "B", "purged"].map { FileSystem.exists(file(of: $0)) } == [true, true, false])
    try await site.succeed(["check", "--repair"])
    #expect(
      try await site.salon.pictures("G").map(\.sha256)
        == ["A", spooled[0], spooled[2]].map(Self.hash))
    #expect(site.files(in: "library/staging").isEmpty)
  }

  @Test func theBackupHoldsEveryRowOfFormat1AndOutlivesRotation() async throws {
    func dump(_ file: FilePath) throws -> [String] {
      let query = """
        SELECT json_array(id, gallery, hex(position), state, trashed_at, title, plan, error) AS line
        FROM pictures JOIN texts USING (id) UNION ALL SELECT name || seq FROM sqlite_sequence
        """
      return try Database(path: file).rows(query) { $0.text("line") }
    }
    let before = try dump(site.location.database)
    try await site.succeed(["move", "1"])
    for day in 1...7 { try Backups(location: site.location).make(day: "2020-01-0\(day)") }
    #expect(try dump(#require(try Format1Library.backup(in: site))) == before)
  }

  @Test func concurrentCommandsUpgradeItOnce() async throws {
    let commands = try (0..<4).map { try site.salon.start(["new", "N\($0)"]) }
    for command in commands { #expect(try await command.finish().errors == "") }
    #expect(try await site.succeed(["list"]).split(separator: "\n").count == 5)
    try Format1Library.expectUntouchedOrBackedUp(site)
  }

  @Test func aDamagedLibraryIsNotUpgradedAndABackupInFormat1RecoversIt() async throws {
    try Backups(location: site.location).make()
    try Database(path: site.location.database).run("DELETE FROM texts WHERE id = 1")
    #expect(throws: LibraryError.damaged(.missingTexts)) { try Connection(to: site.location) }
    #expect(try site.format() == 1)
    try await site.succeed(["check", "--repair"])
    #expect(try await site.salon.titles("G") == ["Café", "pasted", "P6"])
  }

  @Test(arguments: ["", "/library.sqlite"])
  mutating func aReadOnlyLibraryIsReadAndStaysInFormat1(part: String) async throws {
    try await site.makeReadOnly(FilePath("\(site.location.root)\(part)"))
    let before = try FileSystem.contents(of: site.location.database)
    #expect(try await site.salon.titles("G") == ["Café", "P4", "P6"])
    #expect(try await site.succeed(["search", "cafe"]).contains("G: Café"))
    #expect(try await site.succeed(["check"]).contains("2 originals verified"))
    #expect(try await site.salon.run("move", "1").errors.contains("can only be read"))
    #expect(try FileSystem.contents(of: site.location.database) == before)
    try await Program.succeed("chmod", ["-R", "u+w", "\(site.location.root)"])
    try await site.succeed(["move", "1"])
    #expect(try await site.salon.titles("G") == ["P4", "P6", "Café"])
  }
}

import Hashing
import Posix
import TestSupport
import Testing

struct AddingAgainTests {
  let salon: SalonCommand

  init() throws { salon = try SalonCommand() }

  /// Below a megabyte a file is hashed before it is written, and above as it is written.
  func add(padding: Int) async throws -> (source: String, original: FilePath, bytes: [UInt8]) {
    let bytes = Pictures.png(0x336699) + [UInt8](repeating: 1, count: padding)
    let source = try salon.home.write("a.png", bytes).description
    try #require(try await salon.run("add", "G", source).status == 0)
    let hash = SHA256.hash(bytes)
    return (source, salon.library.appending("originals/\(hash.prefix(2))/\(hash).png"), bytes)
  }

  @Test(arguments: [0, 2 << 20])
  func aKnownFileIsNeitherCopiedNorDecoded(padding: Int) async throws {
    let (source, original, _) = try await add(padding: padding)
    let thumbnails = salon.home[".cache/salon/thumbnails/\(original.parent.name)"]
    let files = try [original, #require(FileSystem.entries(of: thumbnails).first)]
    let before = try files.map(FileSystem.version)
    #expect(try await salon.run("add", "H", source).status == 0)
    #expect(try await salon.titles("H") == ["a"])
    #expect(try files.map(FileSystem.version) == before)

    #expect(try FileSystem.entries(of: salon.library.appending("staging")).isEmpty)
  }

  @Test(arguments: [0, 2 << 20])
  func aDamagedOriginalIsStillRepaired(padding: Int) async throws {
    let (source, original, bytes) = try await add(padding: padding)
    try FileSystem.replaceContents(of: original, with: bytes.reversed())
    _ = try await salon.run("add", "G", source)
    #expect(try FileSystem.contents(of: original) == bytes)
  }

  @Test func aLostThumbnailIsMadeAgain() async throws {
    let (source, original, _) = try await add(padding: 0)
    let thumbnails = salon.home[".cache/salon/thumbnails/\(original.parent.name)"]
    try FileSystem.remove(thumbnails)
    _ = try await salon.run("add", "H", source)
    #expect(try FileSystem.entries(of: thumbnails).count == 1)
  }

  @Test func anotherImportsLinkToAnOldOriginalIsNotSweptAway() async throws {
    let (source, original, _) = try await add(padding: 0)
    try await Program.succeed("touch", ["-d", "2020-01-01", "\(original)"])
    let link = salon.library.appending("staging/\(FileSystem.uniqueName())")
    _ = try FileSystem.link(original, to: link)
    _ = try await salon.run("add", "H", source)
    #expect(FileSystem.exists(link))
  }

}

import Posix
import TestSupport
import Testing
import Texts

/// `--library` names a folder that is no library.
struct OtherFoldersTests {
  let salon: SalonCommand
  let picture: String
  var folder: FilePath { salon.home["mine"] }

  init() throws {
    salon = try SalonCommand()
    picture = try salon.home.write("a.png", Pictures.png(1)).description
    try salon.home.write("mine/letter.txt", [1])
  }

  func run(_ words: String...) async throws -> Program.Outcome {
    try await salon.start(["--library", "\(folder)"] + words).finish()
  }

  @Test(arguments: [
    "staging/2024010112345.png", "originals/01/wedding.png", "backups/20240101-accounts.sqlite",
    "damaged", "changed",
    "preferences.json",
  ])
  func aFileUnderOneOfSalonsNamesIsLeftAlone(name: String) async throws {
    let file = try salon.home.write("mine/\(name)", Pictures.png(2))
    try await Program.succeed("touch", ["-d", "3 days ago", "\(file)"])
    let adding = try await run("add", "G", picture)
    #expect(adding.status == 1 && adding.errors.contains("is not Salon’s"))
    #expect(try await run("check", "--repair").status == 1)
    #expect(try FileSystem.contents(of: file) == Pictures.png(2))
    #expect(try FileSystem.entries(of: folder).count == 2)
  }

  @Test func listingMakesNoLibrary() async throws {
    #expect(try await run("list", "--json").output.trimmed == "[]")
    #expect(try FileSystem.entries(of: folder).count == 1)
  }

  @Test func aRepairTakesOnlyWhatLiesWhereOriginalsDo() async throws {
    #expect(try await run("add", "G", picture).status == 0)
    let file = try salon.home.write("mine/originals/2019/wedding.png", Pictures.png(2))
    #expect(try await run("check", "--repair").status == 0 && FileSystem.exists(file))
  }

  @Test func lookingMakesNoLibrary() async throws {
    let check = try await run("check")
    #expect(check.status == 1 && check.errors.contains("There is no library"))
    #expect(try FileSystem.entries(of: folder).count == 1)
    try FileSystem.remove(folder)
    #expect(try await run("list", "--json").output == "[]\n" && !FileSystem.exists(folder))
  }

  @Test func anEmptyFolderOfSuchANameIsNoDamage() async throws {
    try FileSystem.makeDirectories(folder.appending("backups"))
    #expect(try await run("add", "G", picture).status == 0)
  }
}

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

  @Test(arguments: [
    ("re", "rename retag remove restore reread"), ("sort My", #"My\ Photos"#),
    ("sort G --by c", "colour"),
    ("check --r", "--repair"), ("export --format pdf My", #"My\ Photos"#),
    ("restore --gallery My", ""), ("new H --in My", #"My\ Photos"#), ("edit 1 --flag r", "reject"),
  ])
  func bashCompletes(typed: String, offered: String) async throws {
    let salon = try SalonCommand()
    try await salon.run("new", "My Photos")
    let script = """
      cd; source '\(folder)/salon.bash'; COMP_WORDS=('\(Project.program("salon"))' \(typed)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _salon; echo "${COMPREPLY[@]}"
      """
    #expect(
      try await Program.succeed("bash", ["-c", script], environment: salon.environment).output
        == offered + "\n")
  }
}

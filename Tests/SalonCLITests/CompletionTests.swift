import Posix
import TestSupport
import Testing

struct CompletionTests {
  let folder = Project.root.appending("Data/desktop")
  var salon: SalonCommand

  init() async throws {
    salon = try SalonCommand()
    salon.environment["PATH"] = "\(Project.program("salon").parent):/usr/bin:/bin"
    try salon.home.write("picture.png", Pictures.quarters)
    try await salon.run("new", "My Photos")
  }

  func output(of shell: String, _ arguments: String...) async throws -> String {
    try await Program.succeed(shell, arguments, environment: salon.environment).output
  }

  @Test(arguments: [
    ("re", "rename retag remove restore reread"), ("sort My", #"My\ Photos"#),
    ("sort G --by c", "colour"),
    ("check --r", "--repair"), ("export --format pdf My", #"My\ Photos"#),
    ("restore --gallery My", ""),
    ("new H --in My", #"My\ Photos"#), ("edit 1 --flag r", "reject"), ("add G pic", "picture.png"),
    ("rename G My", ""), ("--library none list My", ""), ("--fi", "--find"),
    ("sort G --by = c", "colour"),
  ])
  func bashCompletes(typed: String, offered: String) async throws {
    let script = """
      cd; source '\(folder)/salon.bash'; COMP_WORDS=(salon \(typed)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _salon; echo "${COMPREPLY[@]}"
      """
    #expect(try await output(of: "bash", "-c", script) == offered + "\n")
    #expect(!FileSystem.exists(salon.home["none"]))
  }

  @Test(arguments: [
    ("sor", "sort\tSort a gallery once"), (#"list My\\ P"#, "My Photos"),
    ("add G pic", "picture.png"),
  ])
  func fishCompletes(typed: String, offered: String) async throws {
    let script = "cd; source '\(folder)/salon.fish'; complete --do-complete 'salon \(typed)'"
    #expect(try await output(of: "fish", "--no-config", "-c", script) == offered + "\n")
  }

  /// zsh completes only on a terminal. The function `salon` passes completions on, and shows the finished line.
  @Test func zshCompletesAndANameStaysText() async throws {
    try await salon.run("new", "Odd: $(touch ran) 'name'")
    try salon.home.write("functions/_salon", FileSystem.contents(of: folder.appending("salon.zsh")))
    try salon.home.write(
      ".zshrc",
      """
      cd; fpath=(~/functions $fpath); autoload compinit; compinit -u
      salon() { if [[ $1 == --complete ]]; then command salon "$@"; else print -rl -- "$@" >line; exit; fi }
      PS1=ready
      """.utf8)
    let script = #"""
      zmodload zsh/zpty; zpty shell zsh -i; zpty -r shell seen '*ready*'
      zpty -w shell $'salon expo\tOd\t--paper=let\tpic\t'; zpty -r shell >/dev/null; cat ~/line
      """#
    let words = try await output(of: "zsh", "-fc", script).split(separator: "\n")
    #expect(words == ["export", "Odd: $(touch ran) 'name'", "--paper=letter", "picture.png"])
    #expect(!FileSystem.exists(salon.home["ran"]))
  }
}

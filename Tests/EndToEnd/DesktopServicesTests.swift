import Glibc
import Posix
import TestSupport
import Testing

@MainActor
struct DesktopServicesTests {
  static let provider = "app.salon.Gallery.SearchProvider"

  @Test func f1OpensTheManualAndCtrlPPrints() async throws {
    let desktop = try await Desktop()
    try desktop.installViewer()
    try await desktop.add("AB")
    try await desktop.openSalon()
    try await desktop.expect("AB")
    try await desktop.display.press("F1")
    let page = String(decoding: try await desktop.viewedFile(), as: UTF8.self)
    #expect(page.contains("<title>Salon Manual"))
    #expect(page.utf8.count > 500_000 && page.contains("src=\"data:image/jpeg"))
    try await desktop.printToFile()
    try await desktop.quitSalon()
  }

  @Test func theShellsSearchFindsAPictureAndOpensTheWindowAtIt() async throws {
    let desktop = try await Desktop()
    let bus = try Bus(address: desktop.busAddress)
    func ask(_ method: String, _ arguments: String) throws -> String {
      try bus.call(
        Self.provider, "/app/salon/Gallery/SearchProvider", "org.gnome.Shell.SearchProvider2",
        method, arguments)
    }
    func startProvider() async throws -> Program {
      let program = try desktop.salon.start(["--search-provider"])
      try await Program.succeed(
        "gdbus", ["wait", "--session", Self.provider], environment: desktop.salon.environment)
      return program
    }
    let first = try await startProvider()
    #expect(try ask("GetInitialResultSet", "(['harbour'],)") == "([],)")
    #expect(!FileSystem.exists(desktop.salon.library.appending("library.sqlite")))

    try await desktop.add("ABC")
    try await desktop.salon.run("edit", "2", "--tag", "harbour", "--stars", "4")
    try await desktop.salon.run("edit", "3", "--note", "The Harbour")
    #expect(try ask("GetInitialResultSet", "(['harb'],)") == "(['2', '3'],)")
    #expect(try ask("GetSubsearchResultSet", "(['2', '3'], ['harb', 'stars:4'])") == "(['2'],)")
    #expect(try ask("GetInitialResultSet", "(['ha'],)") == "([],)")
    let entries = try ask("GetResultMetas", "(['2', '99'],)")
    for part in [
      "'name': <'B'>", "'description': <'Gallery 1'>", "'gicon': <'file://", "'id': <'99'>",
    ] {
      #expect(entries.contains(part))
    }

    _ = try ask("ActivateResult", "('2', ['harb'], uint32 0)")
    try await desktop.display.place("Salon$", at: Desktop.salonFrame)
    try await desktop.expectSelected("B")
    let second = try await startProvider()
    _ = try ask("LaunchSearch", "(['-stars:4', 'harb'], uint32 0)")
    try await desktop.see(order: "C")
    #expect(try await second.finish().status == 0)
    first.send(SIGTERM)
    #expect(try await first.finish().status == 0)
  }

  /// From libadwaita 1.7 on, these lie inside the window.
  @Test func dialogsKeepTheWindowsKeysAwayAndDoNotStopAQuit() async throws {
    let desktop = try await Desktop.showing("AB")
    try await desktop.click(desktop.center("A"))
    for (key, words) in [("ctrl+question", "Carry It"), ("ctrl+comma", "Make Room")] {
      try await desktop.display.press(key)
      try await desktop.hear(words)
      for key in ["Delete", "3"] { try await desktop.display.press(key) }
      guard words == "Carry It" else { break }
      try await desktop.display.press("Escape")
      try await desktop.expectFocus(on: "A")
    }
    try await desktop.quitSalon()
    #expect(try await desktop.salon.pictures().map(\.stars) == [0, 0])
  }

  /// Asked to, GTK warns of libadwaita's own colours too, and reports them at the first line.
  @Test func theStyleSheetHasNothingDeprecated() async throws {
    let desktop = try await Desktop()
    desktop.salon.environment["GTK_DEBUG"] = "css"
    try await desktop.openSalon()
    try await desktop.hear("Main Menu")
    #expect(try #require(desktop.window).errors().firstMatch(of: /<data>:(?!1:).*/)?.0 == nil)
  }

}

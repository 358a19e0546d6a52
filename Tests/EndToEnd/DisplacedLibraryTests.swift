import DragDrop
import Posix
import TestSupport
import Testing

@MainActor
struct DisplacedLibraryTests {
  nonisolated static let replacements = [
    #"mv "$1" gone && mv older "$1""#,
    #"cp -r older/originals "$1" && mv older/library.sqlite "$1""#,
    #"cp -r older/originals older/library.sqlite "$1""#,
  ]

  @Test(arguments: replacements.prefix(Stress.scale(1, to: 3)))
  func aReplacedLibraryIsToldOfAndOpenedAgainOnRequest(command: String) async throws {
    let desktop = try await Desktop.showing("AB")
    let library = desktop.salon.library
    let older = desktop.home["older"]
    var other = desktop.salon
    other.environment["SALON_LIBRARY"] = older.description
    try await other.start(
      ["add", "Gallery 1"] + desktop.files("CD", in: "more").map(\.description)
    )
    .finish()
    try await desktop.click(desktop.center("A"))
    try await Program.succeed(
      "env", ["-C", "\(desktop.home.path)", "sh", "-c", command, "-", "\(library)"])

    for key in ["alt+End", "ctrl+s"] { try await desktop.display.press(key) }
    try await desktop.hear("Changes cannot be saved")
    try await desktop.hear("The change was not saved")
    #expect(try !desktop.controls().contains { $0.name.contains("Everything is saved") })
    try await desktop.record("displaced")
    try await desktop.click(desktop.locate("Reopen Library"))
    try await desktop.wait(for: "the window without its banner") {
      let names = try desktop.controls().map(\.name)
      return names.contains("C") && !names.contains("Reopen Library")
    }
    try await desktop.display.place("Salon$", at: Desktop.salonFrame)
    try await desktop.drag(from: desktop.center("C"), to: Desktop.emptySpace)
    try await desktop.expect("DC")
    try await desktop.quitSalon()
  }
}

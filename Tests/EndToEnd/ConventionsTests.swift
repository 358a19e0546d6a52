import DragDrop
import Posix
import TestSupport
import Testing

@MainActor
struct ConventionsTests {
  func desktop(speaking language: String, showing titles: String) async throws -> Desktop {
    let desktop = try await Desktop()
    try await desktop.add(titles)
    try FileSystem.makeDirectories(desktop.home["locales"])
    try await Program.succeed(
      "localedef", ["-f", "UTF-8", "-i", language, "\(desktop.home["locales/\(language).UTF-8"])"])
    desktop.salon.environment.merge([
      "LOCPATH": desktop.home["locales"].description, "LANG": "\(language).UTF-8",
    ]) { $1 }
    return desktop
  }

  @Test func otherProgramsFindEveryReleasedActionOnTheBus() async throws {
    let released = """
      about add-address add-pictures arrangement back captions close copy copy-to delete-forever \
      delete-gallery details empty-trash export-folder export-html export-image export-pdf \
      export-salon full-screen import move-earlier move-end move-later move-start move-to \
      new-gallery new-window open-source open-with paste preferences print-sheet print-single quit \
      redo refetch rename-gallery restore retry save search select-all shortcuts show-in-gallery \
      sidebar slideshow sort trash undo zoom-in zoom-out
      """
    let desktop = try await Desktop.showing("AB")
    let actions = try desktop.callActions("List")
    #expect(released.split(separator: " ").filter { !actions.contains("'\($0)'") } == [])
    try desktop.callActions("Activate", "('sort', [<'reverse'>], @a{sv} {})")
    try await desktop.expect("BA")
    try await desktop.quitSalon()
  }

  @Test func spanishHasItsOwnWordsAndPlurals() async throws {
    let desktop = try await desktop(speaking: "es_ES", showing: "ABC")
    #expect(
      try await desktop.salon.run("check").output
        == "La biblioteca está bien: 3 originales verificados\n")
    try await desktop.openSalon()
    try await desktop.hear("3 imágenes")
    try await desktop.drag(from: desktop.center("A"), to: desktop.locate("Papelera"))
    try await desktop.hear("«A» se movió a la papelera")
    try await desktop.display.press("ctrl+a")
    try await desktop.display.press("Delete")
    try await desktop.hear("2 imágenes se movieron a la papelera")
    try await desktop.record("spanish")
    try await desktop.quitSalon()
  }

  @Test func rightToLeftMirrorsTheGridItsDragsAndItsKeys() async throws {
    let desktop = try await desktop(speaking: "he_IL", showing: "ABCD")
    // GTK takes the direction from its own catalog, which slim systems leave out.
    desktop.salon.environment["GTK_DEBUG"] =
      FileSystem.exists(FilePath("/usr/share/locale/he/LC_MESSAGES/gtk40.mo"))
      ? nil : "invert-text-dir"
    try await desktop.openSalon()
    let cells = try await desktop.see(order: "CBAD")
    #expect(try #require(cells["D"]).center.x > Desktop.salonFrame.center.x)
    try await desktop.pickUp(at: desktop.center("A"))
    try await desktop.carry(to: #require(cells["B"]).center)
    try await desktop.see(order: "CABD")
    try await desktop.record("mirrored")
    try await desktop.letGo()
    try await desktop.expectSaved("BACD")
    try await desktop.display.press("alt+Left")
    try await desktop.expectSaved("BCAD")
    try await desktop.drag(
      from: desktop.center("B"), to: Point(x: 640, y: #require(cells["D"]).center.y))
    try await desktop.expectSaved("CADB")
    try await desktop.quitSalon()
  }

  @Test func theMainJobCanBeDoneByKeyboardAloneAndEveryControlHasAName() async throws {
    let desktop = try await Desktop()
    try desktop.files("ABC", in: "photos")
    try desktop.home.write(Desktop.preferences, Desktop.settings(showsSidebar: true).utf8)
    try await desktop.openSalon()
    func press(
      _ keys: String, thenFocus name: String, at place: String = "", isSelected: Bool? = nil
    ) async throws {
      for key in keys.split(separator: " ") { try await desktop.display.press(String(key)) }
      try await desktop.wait(for: "the focus on \(name), \(place)") {
        try desktop.controls().contains {
          $0.isFocused && $0.name == name && $0.description.hasSuffix(place)
            && $0.isSelected == isSelected ?? $0.isSelected
        }
      }
    }
    func expectNames() throws {
      let active = [
        "push button", "toggle button", "text", "slider", "table cell", "check box", "switch",
        "combo box", "button",
      ]
      let controls = try desktop.controls().filter {
        active.contains($0.role) && $0.frame.width > 0
      }
      #expect(
        controls.count > 5 && controls.filter(\.name.isEmpty).isEmpty,
        "\(controls.filter(\.name.isEmpty))")
    }
    try await desktop.hear("Drag Pictures Here")
    try await desktop.openWindow(by: "ctrl+l")
    try await desktop.hear("The address of a picture")
    try await desktop.x11.xdotool("type", "\(desktop.home["photos"])")
    try await desktop.display.press("Return")
    try await desktop.expectSaved("ABC")
    try await press("Home", thenFocus: "A", at: "1 of 3", isSelected: true)
    try await press("ctrl+Right", thenFocus: "B", at: "2 of 3", isSelected: false)
    try await press("Home space End space", thenFocus: "A", at: "3 of 3")
    try await desktop.expectSaved("BCA")
    try await press("Delete", thenFocus: "C", at: "2 of 2")
    try await press("ctrl+z", thenFocus: "A", at: "3 of 3")
    for key in ["ctrl+i", "ctrl+f"] { try await desktop.display.press(key) }
    try await desktop.hear("In Galleries")
    try expectNames()
    for key in ["Escape", "Home", "Return"] { try await desktop.display.press(key) }
    try await desktop.hear("Fit or 100%")
    try expectNames()
    try await desktop.quitSalon()
  }

  @Test func preferencesChangeTheGridAndTheShortcutsAreListed() async throws {
    let desktop = try await Desktop.showing("AB")
    try await desktop.openWindow(by: "ctrl+comma")
    try await desktop.hear("Make Room")
    try await desktop.wait(for: "the focus on the switch") {
      try await desktop.display.press("Tab")
      return try desktop.controls().contains { $0.isFocused && $0.name == "Captions" }
    }
    try await desktop.display.press("space")
    try await desktop.wait(for: "the saved choice") {
      try FileSystem.contents(of: desktop.home[Desktop.preferences]).contains(
        #""showsCaptions":true"#.utf8)
    }
    try await desktop.record("preferences")
    try await desktop.display.press("Escape")
    try await desktop.wait(for: "its closing") {
      try !desktop.controls().contains { $0.name == "Make Room" }
    }
    try await desktop.display.press("ctrl+question")
    try await desktop.hear("Lift or Drop the Selection")
    try await Task.sleep(for: .milliseconds(300))
    try await desktop.record("shortcuts")
    try await desktop.quitSalon()
  }
}

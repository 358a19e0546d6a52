import DragDrop
import Foundation
import Posix
import TestSupport
import Testing
import Texts

@MainActor
struct ResilienceTests {
  @Test(.enabled { try await SmallDisk.isAvailable() })
  func onAFullDiskAMoveIsRolledBackAndWorksOnceThereIsRoom() async throws {
    let desktop = try await Desktop()
    let disk = try await SmallDisk(at: desktop.salon.library, megabytes: 4)
    desktop.salon.prefix = disk.prefix
    try await disk.run("echo '\(Desktop.settings())' >preferences.json")
    try await desktop.add("ABC")
    try await desktop.openSalon()
    try await desktop.expect("ABC")
    try await disk.fill()
    try await desktop.drag(from: desktop.center("A"), to: Desktop.emptySpace)
    try await desktop.hear("No space left on device")
    try await desktop.expect("ABC")
    try await desktop.record("full-disk")
    try await disk.free()
    try await desktop.drag(from: desktop.center("A"), to: Desktop.emptySpace)
    try await desktop.expect("BCA")
    try await desktop.quitSalon()
  }

  @Test(.enabled { try await SmallDisk.isAvailable() })
  func theTrashCanBeEmptiedOnADiskThatWasFullFromTheStart() async throws {
    let desktop = try await Desktop()
    let disk = try await SmallDisk(at: desktop.salon.library, megabytes: 4)
    desktop.salon.prefix = disk.prefix
    desktop.salon.environment["XDG_CACHE_HOME"] = "\(desktop.salon.library)/cache"
    try await disk.run("echo '\(Desktop.settings())' >preferences.json")
    try await desktop.add("AB")
    try await desktop.salon.run("remove", "2")
    // As much as the thumbnails of ten photos.
    try await disk.run(
      "mkdir -p cache/salon/thumbnails/00 && head -c 250K /dev/zero >cache/salon/thumbnails/00/$(printf %064d 0)"
    )
    try await disk.fill()
    try await desktop.openSalon()
    try await desktop.click(desktop.locate("Trash"))
    try await desktop.see(order: "B")
    try await desktop.openWindow(named: "the question") {
      try await desktop.click(desktop.locate("Empty Trash"))
    }
    try await desktop.hear("Empty the Trash?")

    // The answer has the name of the button behind it, so it is reached by keys.

    for key in ["shift+Tab", "Return"] { try await desktop.display.press(key) }
    try await desktop.wait(for: "the space") {
      try await disk.run("find originals -type f | wc -l").trimmed == "1"
    }
    try await desktop.see(order: "")
    try await desktop.record("full-disk-emptied")
    try await desktop.quitSalon()
    #expect(try await desktop.salon.run("check").status == 0)
  }

  @Test func aDamagedLibraryIsRecoveredAndAMissingOriginalFetchedAgain() async throws {
    let desktop = try await Desktop()
    try await desktop.add("AB")
    try FileSystem.remove(FilePath(#require(await desktop.salon.pictures().last?.path)))
    try desktop.home.write(".local/share/salon/originals/00/spare.png", Desktop.picture("C"))
    try desktop.home.write(".local/share/salon/library.sqlite", [UInt8](repeating: 7, count: 9000))
    try await desktop.openSalon()
    try await desktop.hear("Salon can restore the backup of")
    try await desktop.record("damaged")
    try await desktop.click(desktop.locate("Recover Library"))
    try await desktop.display.place("Gallery 1 – Salon", at: Desktop.salonFrame)
    try await desktop.hear("The original is missing")
    try await desktop.expectSaved("Recovered 1", in: "Recovered")
    try await desktop.record("missing")
    try await desktop.click(desktop.locate("Fetch Again"))
    try await desktop.expect("AB")
    try await desktop.quitSalon()
    #expect(try await desktop.salon.run("check").status == 0)
  }

  @Test func aWindowAndRivalCommandsLoseNoEditAndOtherLibrariesStayApart() async throws {
    let desktop = try await Desktop.showing("AB")
    let salon = desktop.salon
    let files = try desktop.files("CDEF", in: "more")
    let rivals = files.map { file in
      Task.detached {
        var errors = ""
        for round in 0..<4 {
          let added = try await salon.run("add", "Other", "\(file)", "--json")
          let id = added.output.firstMatch(of: /"id":(\d+)/).map { String($0.1) } ?? ""
          errors += try await added.errors + salon.run(round == 3 ? "move" : "remove", id).errors
        }
        return errors
      }
    }
    try await desktop.click(desktop.center("A"))
    for _ in 0..<12 {
      try await desktop.display.press("alt+End")
      try await desktop.display.press("alt+Home")
    }
    try await desktop.display.press("alt+End")
    for rival in rivals { #expect(try await rival.value == "") }
    try await desktop.expect("BA")
    #expect(try await salon.titles("Other").sorted().joined() == "CDEF")
    #expect(try desktop.window?.errors().contains("locked") == false)

    var other = salon
    other.environment["XDG_DATA_HOME"] = desktop.home["other"].description
    let second = try other.start(["--gallery", "Apart", "\(files[0])"])
    try await desktop.display.place("Apart – Salon", at: Desktop.otherFrame)
    #expect(
      try await other.run("--library", "\(desktop.home["other/salon"])", "\(files[1])").status == 0)
    try await desktop.wait(for: "the other library's pictures") {
      try await other.titles("Apart") == ["C", "D"]
    }
    #expect(second.status == nil)
    #expect(try await !salon.run("list").output.contains("Apart"))
    try await desktop.quitSalon()
  }

  @Test func theDetailsFollowThePictureWhileAFactHasTheFocus() async throws {
    let desktop = try await Desktop.showing("AB")
    try await desktop.click(desktop.center("A"))
    try await desktop.display.press("Delete")
    try await desktop.display.press("ctrl+i")
    try await desktop.expect("B")
    try await desktop.click(desktop.locate("400 × 300 pixels"))
    try await desktop.display.press("ctrl+z")
    try await desktop.expect("AB")
    try await desktop.quitSalon()
  }

  @Test func closingAWindowAndQuittingInMidDragAndMidImportLoseNothing() async throws {
    let desktop = try await Desktop.showing("ABC")
    let server = try WebServer()
    let gate = server.hold("/D.png", Desktop.picture("D"))
    try await desktop.salon.run(server.url("/D.png"))
    try await desktop.expectSaved("ABC?")
    let first = try await desktop.x11.xdotool("getactivewindow").trimmed
    try await desktop.display.press("ctrl+shift+n")
    let second = try await desktop.wait(for: "a second window") {
      try await desktop.x11.xdotool("search", "--onlyvisible", "--name", "Salon$").split(
        separator: "\n"
      ).first { $0 != first }
    }
    try await desktop.x11.xdotool(
      "windowsize", "\(second)", "840", "800", "windowmove", "\(second)", "560", "0")
    for fileExtension in ["close", "quit"] {
      try await desktop.see(order: "ABC")
      let place = try await desktop.center("C")
      try await desktop.pickUp(at: desktop.center("A"))
      try await desktop.carry(to: place)
      try await desktop.see(order: "BCA")
      if fileExtension == "close" {
        try await Program.succeed(
          "wmctrl", ["-i", "-c", "\(second)"], environment: desktop.salon.environment)
        try await desktop.wait(for: "one window") {
          try desktop.controls().count { $0.name.hasSuffix("– Salon") } == 1
        }
      } else {
        try await desktop.quitSalon()
      }
      try await desktop.letGo()
      try await desktop.expectSaved("ABC?")
    }
    gate.open()
    try await desktop.openSalon()
    try await desktop.expect("ABCD")
    try await desktop.quitSalon()
  }
}

import Foundation
import Posix
import SQLiteBridge
import Testing

@testable import GalleryStore

@MainActor
struct MainJobTests {
  @Test(arguments: Backend.usual)
  func dragInReorderTrashUndoAndFindItAllAfterAKill(backend: Backend) async throws {
    let desktop = try await Desktop.showing("", on: backend)
    try await desktop.hear("Salon keeps its own copies and never touches the source files")
    try desktop.files("ABCD", in: "photos")
    try await desktop.drag(from: desktop.openThunar(on: "photos"), to: Desktop.emptySpace)
    try await desktop.expect("ABCD")

    let place = try await desktop.center("C")
    try await desktop.pickUp(at: desktop.center("A"))
    try await desktop.carry(to: place)
    try await desktop.see(order: "BCAD")
    try await desktop.record("reorder-\(backend)")
    #expect(try await desktop.salon.titles().joined() == "ABCD")
    try await desktop.letGo()
    try await desktop.expect("BCAD")
    try await desktop.drag(from: desktop.center("B"), to: Desktop.emptySpace)
    try await desktop.expect("CADB")

    try await desktop.drag(from: desktop.center("A"), to: desktop.locate("Trash"))
    try await desktop.expect("CDB")
    try await desktop.display.press("ctrl+z")
    try await desktop.expect("CADB")

    #expect(try FileSystem.entries(of: desktop.home["photos"]).count == 4)
    desktop.window?.send(SIGKILL)
    try await desktop.window?.finish()
    try FileSystem.remove(desktop.home["photos"])
    try FileSystem.remove(desktop.home[".cache/salon"])
    try await desktop.openSalon()
    try await desktop.expect("CADB")
    try await desktop.quitSalon()
  }

  @Test func aDropOpensAGapAndItsBadFilesAreNamed() async throws {
    let desktop = try await Desktop.showing("AB")
    try desktop.files("PQ", in: "mixed")
    try desktop.home.write("mixed/P2.txt", "hello".utf8)
    let place = try await desktop.center("B")
    try await desktop.pickUp(at: desktop.openThunar(on: "mixed"))
    try await desktop.carry(to: place)
    try await desktop.see("B making room") {
      desktop.cells(in: $0).last.map { !$0.frame.contains(place) }
    }
    try await desktop.record("outside-gap")
    try await desktop.letGo()
    try await desktop.expect("APQB")
    try await desktop.hear("“P2.txt” was not added. It is not a picture")
    try await desktop.quitSalon()
  }

  @Test func aSecondLaunchAndTheCommandLineReachTheOpenWindow() async throws {
    let desktop = try await Desktop.showing("A")
    let files = try desktop.files("BC", in: "more").map(\.description)
    #expect(try await desktop.salon.run(files[0]).status == 0)
    try await desktop.expect("AB")
    try await desktop.salon.run("add", "Gallery 1", files[1])
    try await desktop.expect("ABC")
    try await desktop.salon.run("\(desktop.home["more"])")
    try await desktop.expect("BC", in: "more")
    try await desktop.quitSalon()
  }

  @Test func aHundredThousandPicturesScrollWithAScreenfulOfWidgets() async throws {
    let desktop = try await Desktop()
    try await desktop.add("AB")
    try Database(path: LibraryLocation(directory: desktop.salon.library).database).execute(
      script: """
        WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 99998)
        INSERT INTO pictures (gallery, position, state, sha256, original, aspect_ratio, average_color, added_at)
        SELECT gallery, CAST(printf('k%06dk', n) AS BLOB), state, sha256, original, aspect_ratio, average_color, 0
        FROM numbers, pictures WHERE id = 1;
        INSERT INTO texts (id, title, search_text) SELECT id, 'Copy', 'copy' FROM pictures WHERE id > 2
        """)
    try await desktop.openSalon()
    try await desktop.hear("100,000 pictures")
    try await desktop.click(desktop.locate("Copy"))
    try await desktop.display.press("End")
    _ = try await desktop.center("B")
    #expect(
      (6...40).contains(try desktop.controls().count { ["Copy", "A", "B"].contains($0.name) }))
    try await desktop.quitSalon()
  }
}

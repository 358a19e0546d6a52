import Foundation
import Posix
import TestSupport
import Testing

/// The picture is 120 × 80, with red, green, blue and yellow quarters.
struct AdjustingCommandTests {
  let salon: SalonCommand
  var home: Scratch { salon.home }

  init() async throws {
    salon = try SalonCommand()
    try await salon.run("add", "G", "\(home.write("a.png", Pictures.quarters))")
  }

  func adjustments(_ gallery: String = "G") async throws -> String {
    let json = try await salon.run("list", gallery, "--json").output
    return String(try #require(json.firstMatch(of: /"adjustments":(.*?),"duration"/)).1)
  }

  /// A file's size, and which bands are bright in its top left corner.
  func look(of file: String) async throws -> String {
    let header = try await Program.succeed("vipsheader", [file]).output
    let corner = try await Program.succeed("vips", ["getpoint", file, "3", "3"]).output.split(
      separator: " ")
    let bright = zip("RGB", corner).filter { (Double($1) ?? 0) > 130 }.map(\.0)
    return "\(try #require(header.firstMatch(of: /: (\d+x\d+)/)).1) \(String(bright))"
  }

  @Test func turnsAndFlipsAddUpAndTheCropIsOfWhatTheyGive() async throws {
    try await salon.run("edit", "1", "1", "--rotate", "90")
    try await salon.run("edit", "1", "--flip", "--crop", "40, 0,40,100")
    #expect(
      try await adjustments()
        == #"{"crop":{"height":100,"width":40,"x":40,"y":0},"flip":true,"rotate":90}"#)
    let picture = try #require(await salon.pictures("G").first)
    #expect(
      try picture.width == 120
        && FileSystem.contents(of: FilePath(#require(picture.path))) == Pictures.quarters)
    #expect(try await look(of: #require(picture.thumbnail)) == "40x100 B")
    try await salon.run("edit", "1", "--rotate", "180")
    #expect(
      try await adjustments()
        == #"{"crop":{"height":100,"width":40,"x":0,"y":20},"flip":true,"rotate":270}"#)
    try await salon.run("edit", "1", "--revert")
    #expect(try await adjustments() == "null")
  }

  @Test func everyExportShowsWhatIsSeenAndADocumentKeepsBoth() async throws {
    try await salon.run("edit", "1", "--rotate", "270", "--crop", "0,0,80,100")
    for name in ["out", "page.html", "board.png", "a.pdf", "a.salon"] {
      #expect(try await salon.run("export", "G", "\(home[name])").status == 0)
    }
    #expect(try await look(of: "\(home["out/001 a.png"])") == "80x100 G")
    #expect(try await look(of: "\(home["page.html/pictures/001-large.jpg"])") == "80x100 G")
    let board = try await Program.succeed(
      "vips", ["getpoint", "\(home["board.png"])", "150", "150"]
    ).output
    #expect(
      board.split(separator: " ").prefix(3).map { (Double($0) ?? 0) > 130 } == [false, true, false])
    #expect(
      try await Program.succeed("pdfimages", ["-list", "\(home["a.pdf"])"]).output.contains(
        #/\b80 +100\b/#))

    try await salon.run("import", "\(home["a.salon"])", "--name", "Back")
    #expect(try await adjustments("Back") == adjustments())
    #expect(try await salon.pictures("Back").map(\.sha256) == salon.pictures("G").map(\.sha256))
    #expect(try await salon.run("find", "in:Back", "shape:portrait").output.contains("Back: a"))
  }

  @Test(arguments: [
    ("--rotate", "45", 2, "--rotate takes 90, 180, 270, not “45”."),
    ("--crop", "1,2,3", 2, "not “1,2,3”."),
    ("--crop", "0,0,0,5", 2, "not “0,0,0,5”."),
    ("--crop", "1,0,120,80", 1, "picture 1, which is 120 × 80 pixels"),
    ("--crop", "1,1,9223372036854775807,1", 1, "reaches beyond"),
  ])
  func aWrongValueIsNamedAndChangesNothing(
    flag: String, value: String, status: Int, message: String
  ) async throws {
    let outcome = try await salon.run("edit", "1", "--flip", "--title", "New", flag, value)
    #expect(outcome.status == status && outcome.errors.contains(message), "\(outcome.errors)")
    #expect(try await adjustments() == "null")
    #expect(try await salon.titles("G") == ["a"])
  }

  @Test func aBlankPageHasItsNeighboursShape() async throws {
    #expect(try await salon.run("blank", "G", "--before", "1").status == 0)
    let pictures = try await salon.pictures("G")
    #expect(pictures.map(\.title) == ["Blank Page", "a"])
    #expect(try await look(of: #require(pictures[0].path)).hasPrefix("120x80 "))
    try await salon.run("blank", "G", "--before", "1")
    try await salon.run("edit", "2", "--flag", "reject")
    #expect(try await salon.pictures("G").map(\.flag) == ["reject", nil, nil])
  }

  @Test func anotherCropOfAPictureIsNoDuplicate() async throws {
    try await salon.run("new", "H")
    try await salon.run("move", "1", "--copy", "--to", "H")
    try await salon.run("edit", "1", "--crop", "0,0,10,10")
    for _ in 0..<2 { try await salon.run("move", "1", "--copy", "--to", "H") }
    #expect(try await salon.pictures("H").count == 2)
  }
}

import TestSupport
import Testing

struct EditingTests {
  let salon: SalonCommand

  /// "G" has C, A and B, whose IDs are 1, 2 and 3.
  init() async throws {
    salon = try SalonCommand()
    let list = try zip(["C", "A", "B"], 1...).map { [salon] in
      "\(try salon.home.write("\($0).png", Pictures.png(UInt32($1))))"
    }
    try await salon.run("add", "G", "-", input: Array(list.joined(separator: "\r\n\r\n").utf8))
  }

  func after(_ command: String, _ gallery: String = "G") async throws -> String {
    let outcome = try await salon.start(command.split(separator: " ").map(String.init)).finish()
    #expect(outcome.status == 0 && outcome.output == "" && outcome.errors == "", "\(command)")
    return try await salon.titles(gallery).joined()
  }

  @Test func everyEditOfTheWindowHasItsCommand() async throws {
    let steps = [
      ("move 1", "G", "ABC"), ("move 1 3 --before 2", "G", "CBA"), ("sort G --by name", "G", "ABC"),
      ("sort G --by added --reverse", "G", "BAC"),
      ("remove 2", "G", "BC"), ("restore 2", "G", "BAC"), ("new H", "H", ""),
      ("move 2 --to H --copy", "H", "A"), ("move 3 --before 4", "H", "BA"),
      ("edit 4 --title Z --note #tag", "H", "BZ"), ("rename H I", "I", "BZ"),
      ("remove --gallery I", "G", "AC"), ("restore --gallery I", "I", "BZ"),
    ]
    for (command, gallery, expected) in steps {
      #expect(try await after(command, gallery) == expected, "\(command)")
    }
    #expect(try await salon.run("search", "#TAG").output == "4  I: Z  (40×30 PNG)\n")
  }

  @Test func aMissingPictureIsReportedAndTheRestAreEdited() async throws {
    let outcome = try await salon.run("remove", "9", "1", "--json")
    #expect(
      outcome.status == 1 && outcome.errors == "salon: There is no picture 9.\n"
        && outcome.output.contains("\"title\":\"C\""))
    #expect(try await salon.run("move", "1").errors == "salon: Picture 1 is in the trash.\n")
  }

  @Test func mistakesGetAHint() async throws {
    try await salon.run("new", "Holiday")
    #expect(try await salon.run("list", "holliday").errors.contains("Did you mean “Holiday”?"))
    #expect(try await salon.run("exprot").errors.contains("Did you mean “export”?"))
    #expect(try await salon.run("new", "G").status == 1)
    for wrong in [
      ["move", "x"], ["sort", "G"], ["sort", "G", "--by", "size"], ["edit", "1"], ["remove"],
      ["export", "G", "a.doc"],
    ] {
      #expect(try await salon.start(wrong).finish().status == 2, "\(wrong)")
    }
  }

  @Test func aTrashedGalleryIsShownAndNamed() async throws {
    #expect(
      try await salon.run("remove", "--gallery", "G", "--json").output.contains(#""name":"G""#))
    #expect(try await salon.run("list", "--trash").output == "The gallery “G”, with 3 pictures\n")
    for command in ["remove", "restore"] {
      #expect(try await salon.run(command, "1").errors.contains("“G” is in the trash"))
    }
  }

  @Test func standardInputLosesNoLine() async throws {
    var salon = salon
    salon.prefix = ["env", "-C", "\(salon.home.path)"]
    try salon.home.write("#1.png", Pictures.png(9))
    let outcome = try await salon.run(
      "add", "H", "-", input: Array("# a comment\n#1.png\nmissing.txt\n\"A.png\"\n".utf8))
    #expect(outcome.status == 1 && outcome.errors.contains("missing.txt: There is no such file"))
    #expect(try await salon.titles("H") == ["#1", "A"])
  }

  @Test func aListMayHaveBulletsAndSeveralAddressesOnALine() async throws {
    let server = try WebServer()
    let all = (1...3).map { server.serve("/p\($0).png", Pictures.png(UInt32($0))) }
    let list = Array("1. \(all[0])\n\(all[1]), \(all[2]) both nice\n".utf8)
    try await salon.run("add", "H", "-", input: list)
    try await salon.run("import", "\(salon.home.write("I.txt", list))")
    for name in ["H", "I"] { #expect(try await salon.titles(name) == ["p1", "p2", "p3"]) }
  }

  @Test func anAddThatBringsNothingMakesNoGallery() async throws {
    let before = try await salon.run("list").output
    let bad = try salon.home.write("bad.png", [1])
    #expect(try await salon.run("add", "H", "\(bad)", "missing.png").status == 1)
    #expect(try await salon.run("list").output == before)
  }

  @Test func outputThatCannotBeWrittenIsAFailure() async throws {
    var salon = salon
    salon.prefix = ["sh", "-c", #"exec "$@" >/dev/full"#, "-"]
    let outcome = try await salon.run("list", "G", "--json")
    #expect(outcome.status == 1 && outcome.errors.contains("stdout cannot be written"))
  }
}

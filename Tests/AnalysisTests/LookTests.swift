import Posix
import TestSupport
import Testing

/// What is found with no model.
struct LookTests {
  let salon: SalonCommand
  var home: Scratch { salon.home }

  init() throws {
    salon = try SalonCommand()
  }

  /// Each group as its titles, with `?` after those that are only probable.
  func duplicates(_ query: String...) async throws -> [String] {
    let found = try await salon.found(["--duplicates"] + query)
    return Set(found.compactMap(\.group)).sorted().map { group in
      found.filter { $0.group == group }.map { $0.title + ($0.match == "same" ? "" : "?") }.joined(
        separator: " ")
    }
  }

  @Test func coloursRankByTheirShareAndBlackWhiteAndGreyAreToldApart() async throws {
    let flat: [(String, UInt32)] = [
      ("red", 0xD82020), ("ink", 0), ("snow", 0xFFFFFF), ("ash", 0x858585), ("sky", 0x5A96DC),
    ]
    // A logo on nothing has the logo's colour, and not its backdrop's.
    let logo = Pictures.png(width: 40, height: 40) { x, _ in x < 8 ? 0x7D4B_9BFF : 0xFFFF_FF00 }
    try await salon.add(
      [("quarters", Pictures.quarters), ("logo", logo)] + flat.map { ($0, Pictures.png($1)) })
    try await salon.index()
    let expected = [
      "colour:red": "red quarters", "COLOR:#DC1E1E": "red quarters", "colour:d22": "red quarters",
      "colour:black": "ink",
      "colour:white": "snow", "colour:gray": "ash", "colour:purple": "logo",
      "colour:red colour:yellow": "quarters",
      "colour:red -colour:yellow": "red", "colour:teal": "",
    ]
    for (query, titles) in expected {
      #expect(try await salon.find(query) == titles, "\(query)")
    }
    #expect(
      try await Set(salon.find("colour:monochrome").split(separator: " ")) == [
        "ink", "snow", "ash",
      ])
    #expect(try await salon.find("colour:blue").hasPrefix("sky"))
    #expect(try await salon.found(["colour:teal", "--limit", "4"]).count == 4)
    let wrong = try await salon.run("find", "colour:reddish")
    #expect(wrong.status == 2 && wrong.errors.contains("#dc1e1e"))
  }

  @Test func resizedRecompressedMirroredAndFramedCopiesAreTheSame() async throws {
    let original = try home.write("big.png", Pictures.scene(1, width: 240))
    try await salon.add([
      try await Pictures.vips("resize", original, home["half.jpg[Q=60]"], "0.5"), original,
      try await Pictures.vips(
        "flip", home.write("t.png", Pictures.scene(1, width: 200)), home["mirror.png"], "horizontal"
      ),
      try await Pictures.vips(
        "embed", home.write("u.png", Pictures.scene(1)), home["framed.png"], "12", "12", "184",
        "144"),
    ])
    try await salon.add([
      ("other", Pictures.scene(2)), ("plain", Pictures.png(0xFFFFFF)),
      ("blank", Pictures.png(0xFEFEFE)),
    ])
    try await salon.add([original], to: "H")
    try await salon.index()
    let groups = try await duplicates()
    #expect(groups == ["big mirror framed half"])
    #expect(try await duplicates("format:png") == ["big mirror framed"])
    #expect(try await duplicates("in:H") == [])
    #expect(try await salon.pictures("G").count == 7)
    #expect(try await !salon.run("find", "--json").output.contains("\"group\""))
  }

  @Test func oneDesignInTwoColoursIsOnlyProbable() async throws {
    let yellow = try home.write("yellow.png", Pictures.scene(5))
    let blue = try await Pictures.vips(
      "linear", yellow, home["blue.png"], "0.4 0.6 1 1", "0 0 150 0", "--uchar")
    try await salon.add([yellow, blue])

    try await salon.index()
    #expect(
      try await duplicates().map { $0.split(separator: " ").sorted() } == [["blue?", "yellow?"]])
  }

  @Test func screenshotsWithOneLayoutAreNotTheSameAndTheirWordsAreFound() async throws {
    let texts = [
      "invoice": "Harbour bakery invoice number", "recipe": "Gouache recipe with ultramarine",
    ]
    for (name, line) in texts.sorted(by: <) {
      let text = Array(repeating: line, count: 9).joined(separator: "\n")
      try await Program.succeed(
        "vips", ["text", "\(home["t.png"])", text, "--font", "Cantarell 22"])
      try await salon.add([
        Pictures.vips(
          "embed", home["t.png"], home["\(name.prefix(1)).png"], "60", "60", "480", "380")
      ])
    }
    try await salon.add([("photo", Pictures.scene(3))])
    try await salon.index()
    #expect(try await salon.find("ULTRAMARINE") == "r")
    #expect(try await salon.find("\"bakery invoice\"") == "i")
    #expect(try await salon.find("-bakery") == "r photo")
    #expect(try await salon.run("search", "bakery").output == "")
    #expect(try await salon.found(["--duplicates"]).allSatisfy { $0.match == "probable" })
  }

  @Test func oddPicturesAreAnalysedAndALostFileIsNamed() async throws {
    let shapes = [(1, 1), (1, 3000), (3000, 2), (223, 225)]
    try await salon.add(
      shapes.map { ("\($0)x\($1)", Pictures.png(0x336699, width: $0, height: $1)) })
    try await salon.add([("clear", Pictures.png(width: 30, height: 30) { _, _ in 0 })])
    try await salon.add([Project.fixture("h264.mp4")])
    #expect(try await salon.index() == "Analysed 6 pictures\n")

    try await salon.add([("lost", Pictures.scene(4)), ("kept", Pictures.png(0xDC1E1E))], to: "H")
    let lost = try #require(await salon.pictures("H").first)
    for path in [lost.path, lost.thumbnail] {
      try FileSystem.remove(FilePath(#require(path)))
    }
    let outcome = try await salon.run("index")
    #expect(try outcome.status == 1 && outcome.errors.contains(#require(lost.sha256)))
    #expect(try await salon.find("colour:red", "in:H") == "kept")
  }
}

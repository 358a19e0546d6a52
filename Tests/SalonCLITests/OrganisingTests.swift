import Posix
import TestSupport
import Testing

/// "G" has A, B and C, whose IDs are 1, 2 and 3.
struct OrganisingTests {
  let salon: SalonCommand

  init() async throws { try await self.init(colours: 1...3) }

  init(colours: ClosedRange<UInt32>) async throws {
    let salon = try SalonCommand()
    self.salon = salon
    let files = try zip(["A", "B", "C"], colours).map {
      "\(try salon.home.write("\($0).png", Pictures.png($1)))"
    }
    _ = try await salon.start(["add", "G"] + files).finish()
  }

  /// Runs commands that must succeed, and returns what the last one printed. A `~` is a space.
  @discardableResult
  func run(_ commands: String..., sourceLocation: SourceLocation = #_sourceLocation) async throws
    -> String
  {
    var output = ""
    for command in commands {
      let outcome = try await outcome(of: command)
      #expect(outcome.status == 0, "\(command): \(outcome.errors)", sourceLocation: sourceLocation)
      output = outcome.output
    }
    return output
  }

  func outcome(of command: String) async throws -> Program.Outcome {
    try await salon.start(
      command.split(separator: " ").map { String($0).replacing("~", with: " ") }
    ).finish()
  }

  /// Each picture as its title, section, stars, flag and tags.
  func summary(_ gallery: String) async throws -> [String] {
    try await salon.pictures(gallery).map {
      "\($0.title) \($0.section ?? "-") \($0.stars) \($0.flag ?? "-") \($0.tags.joined(separator: "+"))"
    }
  }

  @Test func marksAreSetListedAndFound() async throws {
    try await run("edit 1 2 --stars 3 --tag Sea --tag low~tide", "edit 2 --flag pick --untag SEA")
    #expect(try await summary("G") == ["A - 3 - low tide+Sea", "B - 3 pick low tide", "C - 0 - "])
    #expect(try await run("tags") == "2  low tide\n1  Sea\n")
    #expect(
      try await run("find stars:3 -flag:pick") == "1  G: A  (40×30 PNG)  ★★★  #low tide  #Sea\n")
    #expect(
      try await run("find tag:low~tide --limit 1") == "1  G: A  (40×30 PNG)  ★★★  #low tide  #Sea\n"
    )
    #expect(try await run("retag sea Low~Tide", "tags") == "2  low tide\n")
    #expect(try await run("untag low~tide", "tags") == "")
  }

  @Test func sectionsAreMadeFilledMovedAndDissolved() async throws {
    try await run(
      "section G One --before 2", "section G Two", "move 1 --section Two",
      "section G Two --above One --name First")
    #expect(try await run("sections G") == "1  First\n2  One\n")
    try await run("edit 1 2 3 --pattern {section}~{n}", "section G #2 --dissolve")
    #expect(
      try await salon.pictures("G").map { "\($0.title)/\($0.section ?? "")" } == [
        "First 001/First", "One 002/First", "One 003/First",
      ])
  }

  @Test func aGalleryIsNamedByItsTopLevelNameThenItsPathThenAUniqueName() async throws {
    try await run(
      "new H", "new Props --in G --copy-of G", "new Props --in H", "new Hats --in H/Props")
    #expect(try await run("list") == "3  G\n3  G/Props\n0  H\n0  H/Props\n0  H/Props/Hats\n")
    #expect(try await salon.titles("G/Props").count == 3)
    #expect(try await salon.titles("Hats").isEmpty)
    let ambiguous = try await outcome(of: "list Props")
    #expect(
      ambiguous.status == 1 && ambiguous.errors.contains("G/Props")
        && ambiguous.errors.contains("H/Props"))
    try await run("new G/Props")
    #expect(try await salon.titles("G/Props").isEmpty)
  }

  @Test func aSmartGalleryIsListedAndExportedAsWhatItFinds() async throws {
    try await run(
      "new Best --query stars:4", "edit 3 --stars 5", "export Best \(salon.home["out"])")
    #expect(
      try await salon.titles("Best") == ["C"] && FileSystem.exists(salon.home["out/001 C.png"]))
    #expect(try await run("gallery Best --query stars:=0 --in G", "list") == "3  G\n2  G/Best\n")
  }

  @Test(arguments: [
    ("find stars:9", 2, "stars:9"), ("find in:Nowhere", 1, "in:Nowhere"),
    ("edit 1 --stars 6", 2, "6"),
    ("edit 1 --flag maybe", 2, "maybe"), ("edit 1 --pattern {x}", 2, "{x}"),
    ("new T --query shape:round", 2, "shape:round"), ("gallery G --in G", 1, "“G”"),
    ("move 1 --to S", 1, "smart gallery"), ("move 1 --section None", 1, "“None”"),
    ("retag none other", 1, "“none”"), ("gallery G --query x", 1, "“G”"),
  ])
  func aMistakeIsNamedAndChangesNothing(command: String, status: Int32, name: String) async throws {
    let before = try await run("new S --query x", "list --json") + run("list G --json")
    let outcome = try await outcome(of: command)
    #expect(outcome.status == status && outcome.errors.contains(name), "\(outcome.errors)")
    #expect(try await run("list --json") + run("list G --json") == before)
  }

  @Test func aFolderIsImportedAsATree() async throws {
    try salon.home.write("Trip/Day 1/X.png", Pictures.png(7))
    try salon.home.write("Trip/Papers/x.txt", [])
    #expect(
      try await run("import \(salon.home["Trip"])", "list") == "3  G\n0  Trip\n1  Trip/Day 1\n")
  }

  @Test func aDocumentCarriesMarksSectionsTheCoverAndTheGalleriesInside() async throws {
    try await run(
      "edit 2 --stars 4 --flag reject --tag a,~\"b\" --note #no-tag", "section G S --before 2",
      "section G Empty", "section G S --fold", "gallery G --cover-picture 3", "new In --in G",
      "move 1 --to In --copy", "new Best --in G/In --query in:G~stars:4",
      "export G \(salon.home["G.salon"])")
    let other = try await OrganisingTests(colours: 4...6)
    try await other.run("import \(salon.home["G.salon"]) --name H")
    #expect(try await other.run("list") == "3  G\n3  H\n1  H/In\n1  H/In/Best\n")
    #expect(try await other.summary("H") == ["A - 0 - ", "B S 4 reject a, \"b\"", "C S 0 - "])
    #expect(try await other.run("sections H --json").contains(#""folded":true"#))
    #expect(try await other.run("sections H") == "2  S\n0  Empty\n")
    let cover = try await other.salon.pictures("H")[2].id
    #expect(try await other.run("list --json").contains(#""cover":\#(cover),"#))
  }

  @Test func aDocumentDoesNotOverruleTheMarksOfPicturesThatTheLibraryHas() async throws {
    let document = salon.home["G.salon"]
    try await run(
      "edit 1 --flag reject --stars 1 --tag theirs", "export G \(document)",
      "edit 1 --flag none --stars 0 --untag theirs", "import \(document)")
    #expect(try await summary("G")[0] == "A - 0 - theirs")
  }

  @Test func aTrashedTreeIsListedWithAllItsPictures() async throws {
    #expect(
      try await run("new H", "gallery G --in H", "remove --gallery H", "list --trash")
        == "The gallery “H”, with 3 pictures\n")
  }

  @Test(arguments: [(1.0, false), (1.1, true)])
  func fieldsOfALaterVersionMayHoldAnythingInAnEarlierOne(
    version: Double, isRefused: Bool
  ) async throws {
    try salon.home.write("d/a.png", Pictures.png(9))
    let manifest = """
      {"format":"salon-gallery","version":\(version),"cover":"a.png",
       "pictures":[{"file":"a.png","stars":4.5,"tags":"a, b"}]}
      """
    try salon.home.write("d/gallery.json", manifest.utf8)
    try await Program.succeed(
      "env",
      [
        "-C", "\(salon.home["d"])", "zip", "../d.salon", "a.png",
        "gallery.json",
      ])
    let outcome = try await outcome(of: "import \(salon.home["d.salon"])")
    #expect(
      outcome.status == (isRefused ? 1 : 0) && outcome.errors.contains("wrong kind") == isRefused,
      "\(outcome.errors)")
  }

}

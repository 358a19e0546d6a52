import Foundation
import Posix
import TestSupport
import Testing

struct EagleImportTests {
  static let index = """
    "folders":[
      {"id":"F","name":"../Figures 🎨","orderBy":"MANUAL","children":[{"id":"H","name":"Hands","orderBy":"NAME"}]},
      {"id":"S","name":"Secret","password":"eA==","children":[{"id":"T","name":"Deeper"}]},
      {"id":"R","name":"Hands","sortIncrease":false}]
    """

  let salon: SalonCommand

  init() throws { salon = try SalonCommand() }

  func makeLibrary() throws -> EagleLibrary {
    let eagle = try EagleLibrary(in: salon.home, index: Self.index)
    let labels = """
      "tags":["low sun",7,null],"star":4,"url":"https://ann:secret@example.org/p","annotation":"Note",
      "comments":[{"annotation":"Comment"}],
      """
    try eagle.add("old", at: 1_600_000_000_000, labels)
    try eagle.add("new", at: 1_700_000_000_000, in: ["unknown"])
    try eagle.add("low", at: 9, in: ["F"], #""order":{"F":"1700000000000.00000000000000000001"},"#)
    try eagle.add(
      "high", at: 1, in: ["F"], #""order":{"F":"1700000000000.00000000000000000002"},"#)
    try eagle.add("plain", at: 1_800_000_000_000, in: ["F", "R"])
    try eagle.add("pin", at: 2, in: ["F", "R"], #""pinned":{"F":5},"#)
    try eagle.add("n10/../é", at: 3, in: ["H"], file: "n10_e\u{301}")
    try eagle.add("n2", at: 1, in: ["H"])
    try eagle.add("hidden", at: 1, in: ["S", "T"])
    try eagle.add("hidden too", at: 1, in: ["F", "T"])
    try eagle.add("binned", at: 1, #""isDeleted":true,"#)
    try eagle.add("Font", at: 1, in: ["F", "H"], ending: "ttf", bytes: Array("no picture".utf8))
    return eagle
  }

  @Test(arguments: ["folder", "zipped", "streamed"])
  func aLibraryBecomesNestedGalleriesInItsOwnOrder(form: String) async throws {
    let eagle = try makeLibrary()
    let source =
      form == "folder"
      ? eagle.path : try await eagle.zipped(as: "saved.zip", streamed: form == "streamed")
    let outcome = try await salon.run("import", "\(source)")
    #expect(outcome.status == 0, "\(outcome.errors)")
    #expect(outcome.output == "10 pictures imported into “Art”. 3 things were left out.\n")
    #expect(
      try await salon.run("list").output
        == "2  Art\n4  Art/../Figures 🎨\n2  Art/../Figures 🎨/Hands\n2  Art/Hands\n")
    #expect(try await salon.titles("Art") == ["new", "old"])
    #expect(try await salon.titles("../Figures 🎨") == ["pin", "plain", "high", "low"])
    #expect(try await salon.titles("Art/../Figures 🎨/Hands") == ["n2", "n10/../é"])
    #expect(try await salon.titles("Art/Hands") == ["pin", "plain"])
    let old = try await salon.pictures("Art")[1]
    #expect(old.tags == ["7", "low sun"] && old.stars == 4 && old.note == "Note\n\nComment")
    #expect(old.page == "https://example.org/p")
    #expect(
      try FileSystem.contents(of: FilePath(#require(old.path))) == EagleLibrary.picture("old"))
    #expect(try await salon.run("find", "added:2020-09").output.split(separator: "\n").count == 1)
    for line in [
      "“binned.png” was left out. It is in Eagle’s trash.",
      "“Font.ttf” was left out. It is not a picture", "“Secret” was left out with its 2 items",
    ] {
      #expect(outcome.errors.contains(line))
    }
    #expect(try await salon.run("check").output == "The library is sound: 8 originals verified\n")
    #expect(try FileSystem.entries(of: salon.library.appending("staging")).isEmpty)
  }

  @Test func aBadItemCostsThatItemAlone() async throws {
    let eagle = try EagleLibrary(in: salon.home)
    try eagle.add("good", at: 1, #""star":1e300,"order":{"X":null},"#)
    try eagle.add("cut", at: 2, bytes: Array(Pictures.quarters.prefix(900)))
    try FileSystem.remove(eagle.add("lost", at: 3))
    try eagle.add("broken", at: 4, "oops")
    let outcome = try await salon.run("import", "\(eagle.path)")
    #expect(outcome.status == 1)
    #expect(try await salon.titles("Art") == ["good"])
    for part in [
      "“cut.png” was left out. The PNG file is damaged",
      "“lost.png” was left out. Its file is missing.",
      "“BROKEN.info/broken.png” was left out. Line 1",
    ] {
      #expect(outcome.errors.contains(part), "\(outcome.errors)")
    }
  }

  @Test func importingAgainAddsOnlyWhatIsNewAtItsPlace() async throws {
    let eagle = try EagleLibrary(in: salon.home)
    for (title, time) in [("a", 10), ("c", 30), ("d", 40)] { try eagle.add(title, at: time) }
    try await salon.run("import", "\(eagle.path)")
    try await salon.run("remove", "\(salon.pictures("Art")[0].id)")
    try await salon.run("rename", "Art", "Mine")
    for (title, time) in [("b", 20), ("e", 50)] { try eagle.add(title, at: time) }
    let outcome = try await salon.run("import", "\(eagle.zipped(as: "later.zip"))")
    #expect(outcome.output == "2 pictures imported into “Mine”. 3 were imported earlier.\n")
    #expect(try await salon.titles("Mine") == ["e", "c", "b", "a"])
    try await salon.run("import", "\(eagle.path)", "--name", "Afresh")
    #expect(try await salon.titles("Afresh") == ["e", "d", "c", "b", "a"])
  }

  @Test func anItemInANewFolderBringsBackNothingThatWasTakenAway() async throws {
    let eagle = try EagleLibrary(
      in: salon.home, index: #""folders":[{"id":"G","name":"G","sortIncrease":1}]"#)
    let labels = #""tags":["old"],"order":[],"comments":[null],"#
    for title in ["a", "b"] { try eagle.add(title, at: 1, labels) }
    try await salon.run("import", "\(eagle.path)")
    try await salon.run("untag", "old")
    try await salon.run("remove", "2")
    for title in ["a", "b"] { try eagle.add(title, at: 1, in: ["G"], labels) }
    try await salon.run("import", "\(eagle.path)")
    #expect(try await salon.pictures("G").map { [$0.title] + $0.tags } == [["a"]])
  }

  @Test func aDamagedEntryOfUnstatedLengthCostsOneItem() async throws {
    let eagle = try EagleLibrary(in: salon.home)
    for title in ["a", "b", "c"] {
      try eagle.add(title, at: 1, bytes: Pictures.quarters + title.utf8)
    }
    let archive = try await eagle.zipped(as: "Art.zip", streamed: true)
    var bytes = try FileSystem.contents(of: archive)
    let start = try #require(bytes.firstRange(of: "B.info/b.png".utf8)).upperBound + 40
    bytes.replaceSubrange(start..<start + 30, with: [UInt8](repeating: 0xFF, count: 30))
    try FileSystem.replaceContents(of: archive, with: bytes)
    let outcome = try await salon.run("import", "\(archive)")
    #expect(outcome.status == 1 && outcome.errors.contains("“b.png” was left out"))
    #expect(try await salon.titles("Art") == ["a", "c"])
  }

  @Test func onlyAnEagleLibraryIsTakenForOneAndNeverAsPlainFiles() async throws {
    try salon.home.write("example.info/a.png", Pictures.png(1))
    try await Program.succeed(
      "env", ["-C", "\(salon.home.path)", "zip", "-qr", "site.zip", "example.info"])
    #expect(try await salon.run("import", "\(salon.home["site.zip"])").status == 0)
    try EagleLibrary(in: salon.home, named: "outer/Art.library").add("hidden", at: 1)
    try salon.home.write("outer/plain.png", Pictures.png(2))
    #expect(
      try await salon.run("add", "G", "\(salon.home["outer"])").errors.contains(
        "It is an Eagle library"))
    #expect(try await salon.titles("G") == ["plain"])
  }

  @Test func anImportThatIsKilledGoesOnWhereItWas() async throws {
    let eagle = try EagleLibrary(in: salon.home)
    let titles = (0..<300).map { "p\($0)" }
    for (index, title) in titles.enumerated() { try eagle.add(title, at: 1000 - index) }
    let program = try salon.start(["import", "\(eagle.path)"])
    try await eventually("the first batch") {
      try await salon.run("list", "Art").output.contains("p0")
    }
    program.send(SIGKILL)
    _ = try await program.finish()
    #expect(try await salon.run("check", "--repair").status == 0)
    #expect(try await salon.titles("Art") == titles)
    #expect(try await !salon.run("check").output.contains("not finished"))
  }

  @Test func aPackListsItsItemsItself() async throws {
    let json =
      #"{"images":[{"id":"A","name":"One","ext":"png","tags":["x"]},{"id":"B","name":"Two","ext":"png"},{"id":"C","tags":3}]}"#
    try salon.home.write("top/pack.json", [0xEF, 0xBB, 0xBF] + json.utf8)
    for id in ["A", "C"] {
      try salon.home.write("top/\(id).info/file.png", EagleLibrary.picture(id))
    }
    try await Program.succeed(
      "env",
      [
        "-C", "\(salon.home.path)", "zip", "-qr", "Birds.eaglepack", "top/C.info", "top/A.info",
        "top/pack.json",
      ])
    let outcome = try await salon.run("import", "\(salon.home["Birds.eaglepack"])")
    #expect(try await salon.pictures("Birds").map { [$0.title] + $0.tags } == [["One", "x"]])
    #expect(
      outcome.errors.contains("“Two.png” was left out. Its file is missing.")
        && outcome.errors.contains("C.info"))
  }

  @Test func smartFoldersComeAlongWhereAQuerySaysTheSame() async throws {
    func folder(_ name: String, _ match: String, _ rules: String..., more: String = "") -> String {
      #"{"id":"\#(name)","name":"\#(name)",\#(more)"conditions":[{\#(match),"rules":[\#(rules.joined(separator: ","))]}]}"#
    }
    func rule(_ property: String, _ method: String, _ value: String) -> String {
      #"{"property":"\#(property)","method":"\#(method)","value":\#(value)}"#
    }
    let (all, any) = (#""match":"AND""#, #""match":"OR""#)
    let child = folder("Child", any, rule("type", "unequal", #""jpg""#))
    let folders = [
      folder(
        "Tags", all, rule("tags", "intersection", #"["low sun","b"]"#),
        rule("tags", "identity", #"["c"]"#), more: #""children":[\#(child)],"#),
      folder("Stars", any, rule("rating", "equal", #""4""#), rule("rating", "equal", "5")),
      folder("Neither", any + #","boolean":"FALSE""#, rule("tags", "union", #"["a","b"]"#)),
      folder("Inside", all, rule("folders", "union", #"["F"]"#)),
      folder("Either", any, rule("tags", "union", #"["a","b"]"#)),
      folder("Named", all, rule("name", "contain", #""a""#)),
    ]
    let eagle = try EagleLibrary(
      in: salon.home,
      index:
        #""folders":[{"id":"F","name":"Leaf"}],"smartFolders":[\#(folders.joined(separator: ","))]"#
    )
    try eagle.add("a", at: 1, in: ["F"], #""star":5,"#)
    struct Gallery: Decodable {
      let name: String
      let query: String?
    }
    let outcome = try await salon.run("import", "\(eagle.path)", "--json")
    let made = try JSONDecoder().decode([Gallery].self, from: Data(outcome.bytes))
    #expect(
      made.compactMap { gallery in gallery.query.map { "\(gallery.name): \($0)" } } == [
        #"Tags: in:Art tag:"low sun" tag:b -tag:c"#,
        #"Tags · Child: in:Art tag:"low sun" tag:b -tag:c -format:jpeg"#,
        "Stars: in:Art stars:4", "Neither: in:Art -tag:a -tag:b", "Inside: in:Art/Leaf",
      ])
    #expect(try await salon.titles("Stars") == ["a"])
    #expect(
      outcome.errors.contains("“Either” was left out")
        && outcome.errors.contains("“Named” was left out"))
  }

  @Test func aLibraryThatCannotBeReadMakesNoGalleryAndIsNotResumed() async throws {
    let eagle = try EagleLibrary(in: salon.home, index: #""folders":["#)
    try eagle.add("a", at: 1)
    let outcome = try await salon.run("import", "\(eagle.path)")
    #expect(
      outcome.status == 1 && outcome.errors.contains("Art.library")
        && outcome.errors.contains("Line 1"))
    #expect(try await salon.run("list").output.isEmpty)
    #expect(try await salon.run("check").output == "The library is sound: 0 originals verified\n")
  }
}

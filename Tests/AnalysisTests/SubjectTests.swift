import Glibc
import Posix
import TestSupport
import Testing

/// To the tiny model, A and D show a fox, A the better; B shows a frog, and `foxglove` a whale.
struct SubjectTests {
  var salon: SalonCommand
  var index: FilePath { salon.home[".cache/salon/index"] }

  init() async throws {
    salon = try SalonCommand()
    salon.environment["SALON_MODEL"] = "\(try await TinyModel.folder())"
    salon.environment["SALON_OCR_LANGUAGES"] = "none"
    try await salon.add([
      ("D", Pictures.png(0xC83028)), ("B", Pictures.png(TinyModel.frog)),
      ("A", Pictures.png(TinyModel.fox)),
      ("foxglove", Pictures.png(TinyModel.whale)),
    ])
  }

  @Test func textsComeFirstThenWhatShowsTheWordsAndEveryFilterApplies() async throws {
    let early = try await salon.run("find", "fox")
    #expect(
      early.output.contains("foxglove")
        && early.errors.contains("4 pictures have not been analysed yet"))
    try await salon.run("new", "Foxes", "--query", "shows:fox")
    #expect(try await salon.run("list", "Foxes").errors.contains("have not been analysed"))
    #expect(try await salon.index() == "Analysed 4 pictures\n")
    #expect(try await salon.index() == "Analysed 0 pictures\n")
    #expect(try await salon.find("Fox") == "foxglove A D")
    #expect(try await salon.find("shows:fox") == "A D")
    #expect(try await salon.find("-shows:fox") == "B foxglove")
    #expect(try await salon.find("dragon", "--limit", "3") == "")
    #expect(try await salon.found(["shows:dragon", "--limit", "3"]).count == 3)
    #expect(try await salon.run("search", "frog").output == "")
    try await salon.run("edit", "1", "--stars", "3")
    #expect(try await salon.find("fox", "stars:1") == "D")
    #expect(try await salon.titles("Foxes") == ["A", "D"])
  }

  @Test func aCopyWhoseTitleHasTheWordsStandsForTheOthers() async throws {
    try await salon.run("new", "H")
    try await salon.run("move", "1", "--to", "H", "--copy")
    try await salon.run("edit", "5", "--title", "fox cub")
    try await salon.index()
    #expect(try await salon.find("fox") == "foxglove fox cub A")
  }

  @Test func likenessLeavesOutItsExampleAndImportsNothing() async throws {
    try await salon.index()
    #expect(try await salon.find("--like", "3") == "D")
    #expect(try await salon.found(["--like", "3", "--limit", "9"]).count == 3)
    let server = try WebServer()
    let green = Pictures.png(0x30A438)
    for source in ["\(try salon.home.write("x.png", green))", server.serve("/x.png", green)] {
      #expect(try await salon.find("--like", source) == "B")
    }
    #expect(
      try await salon.pictures("G").count == 4
        && FileSystem.entries(of: salon.library.appending("staging")).isEmpty)
    let wrong = try await salon.run(
      "find", "--like", "\(salon.home.write("notes.txt", "words".utf8))")
    #expect(wrong.status == 1 && wrong.errors.contains("notes.txt"))
  }

  @Test func sortingByLikenessMakesNeighboursOfTheAlikeWithinSections() async throws {
    #expect(
      try await salon.run("sort", "G", "--by", "likeness").errors.contains("not been analysed"))
    try await salon.add([("E", Pictures.png(0xD02020))])
    try await salon.run("section", "G", "Last", "--before", "5")
    try await salon.index()
    try await salon.run("sort", "G", "--by", "likeness")
    let order = try await salon.titles("G").joined()
    #expect((order.contains("AD") || order.contains("DA")) && order.hasSuffix("E"))
  }

  @Test func withoutAModelOrWithABrokenOneTheRestWorks() async throws {
    var salon = salon
    for (model, cause) in [
      (nil, "--download"), ("\(salon.home.path)", "model.safetensors is not in"),
    ] {
      salon.environment["SALON_MODEL"] = model
      #expect(try await salon.run("index").status == (model == nil ? 0 : 1))
      #expect(try await salon.find("fox") == "foxglove")
      #expect(try await salon.find("colour:red") == "A D")
      for query in [["shows:fox"], ["--like", "1"]] {
        let outcome = try await salon.start(["find"] + query).finish()
        #expect(outcome.status == 1 && outcome.errors.contains(cause))
      }
    }
    try await salon.run("new", "Foxes", "--query", "fox")
    try await salon.run("new", "Others", "--query=-shows:fox")
    for command in [["find", "fox"], ["list", "Foxes"]] {
      #expect(
        try await salon.start(command).finish().errors.contains("model.safetensors is not in"))
    }
    #expect(try await salon.run("list").output.contains("0  Others"))
  }

  @Test(arguments: [
    "rm -r ../index", "rm contents-1.sqlite", "rm vectors-*",
    "dd if=/dev/zero of=$(echo vectors-*) bs=1 seek=16 count=400 conv=notrunc",
    "truncate -s 200 vectors-*",
    "yes | head -c 9000 >contents-1.sqlite", "yes | head -c 900 | tee vectors-* model-* >/dev/null",
  ])
  func anIndexThatIsLostOrDamagedIsMadeAgain(damage: String) async throws {
    try await salon.index()
    #expect(FileSystem.exists(index.appending("CACHEDIR.TAG")))
    try await Program.succeed("sh", ["-c", "cd '\(index)' && \(damage)"])
    #expect(try await salon.find("fox").hasPrefix("foxglove"))
    try await salon.index()
    #expect(try await salon.find("fox") == "foxglove A D")
    #expect(try await salon.run("check").status == 0)
  }

  @Test func helpersAreConfinedAndNiceAndAKilledRunIsResumed() async throws {
    try await salon.add(
      (1...60).map { ("n\($0)", Pictures.png(0x2864D2 - $0 % 16 - $0 / 16 * 256)) })
    let first = try salon.start(["index"])
    let helper = try await eventually("a model at nice 19") { () -> Substring? in
      let listing = try await Program("ps", ["-o", "ni=,comm=,pid=", "--ppid", "\(first.id)"])
        .finish().output
      return listing.firstMatch(of: /19 salon-model +(\d+)/)?.1
    }
    try await eventually("the filter") {
      String(
        decoding: try File(reading: FilePath("/proc/\(helper)/status")).read(upTo: 9999),
        as: UTF8.self
      ).contains("Seccomp:\t2")
    }
    try await eventually("the first vector") {
      try FileSystem.entries(of: index).contains { $0.name.hasPrefix("vectors-") }
    }
    first.send(SIGKILL)
    try await first.finish()
    async let one = salon.index()
    async let other = salon.index()
    let counts = try await [one, other].compactMap {
      $0.firstMatch(of: /\d+/).flatMap { Int($0.0) }
    }
    #expect(counts.min() == 0)
    #expect(try await salon.found(["shows:whale", "--limit", "999"]).count == 64)
  }
}

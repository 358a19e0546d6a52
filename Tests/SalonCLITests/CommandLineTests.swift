import Foundation
import Hashing
import Posix
import TestSupport
import Testing

struct CommandLineTests {
  let salon: SalonCommand

  init() throws { salon = try SalonCommand() }

  func file(_ name: String, _ color: UInt32) throws -> String {
    try salon.home.write(name, Pictures.png(color)).description
  }

  func json(_ outcome: Program.Outcome) throws -> [[String: Any]] {
    try #require(JSONSerialization.jsonObject(with: Data(outcome.bytes)) as? [[String: Any]])
  }

  @Test func addKeepsTheOrderAndListGivesEveryField() async throws {
    let server = try WebServer()
    let slow = server.url("/b.png")
    // A gate would wait for this task, which on a busy machine can outlast the download's patience.
    server.route("/b.png") {
      usleep(300_000)
      $0.reply(200, Pictures.png(2))
    }
    let added = try await salon.run("add", "Ünï", slow, file("in/a.png", 1))
    try #require(added.output == "Added 2 pictures to “Ünï”\n", "\(added.errors)")

    let pictures = try await json(salon.run("list", "Ünï", "--json"))
    #expect(
      pictures.map { $0["title"] as? String } == ["b", "a"]
        && pictures[0]["source"] as? String == slow)
    let local = pictures[1]
    #expect(
      local.keys.sorted() == [
        "adjustments", "duration", "error", "flag", "format", "gallery", "height", "id", "kind",
        "note", "page",
        "pages", "path",
        "section", "sha256", "source", "stars", "state", "tags", "taken", "thumbnail", "title",
        "width",
      ])
    #expect(
      ["gallery", "state", "format", "sha256"].map { local[$0] as? String } == [
        "Ünï", "ready", "png", SHA256.hash(Pictures.png(1)),
      ])
    #expect(local["width"] as? Int == 40 && local["error"] is NSNull && local["source"] is NSNull)
    #expect(
      try FileSystem.contents(of: FilePath(#require(local["path"] as? String))) == Pictures.png(1))
    #expect(
      (local["thumbnail"] as? String)?.hasPrefix("\(salon.home[".cache/salon/thumbnails"])") == true
    )
    #expect(
      try await salon.run("list", "--json").output
        == """
        [
          {"count":2,"cover":1,"id":1,"name":"Ünï","parent":null,"path":"Ünï","query":null}
        ]

        """)
  }

  @Test func eachFailureGetsALineAndTheRestIsDone() async throws {
    let server = try WebServer()
    let text = try salon.home.write("bad\u{1B}[2J.txt", "hello".utf8).description
    let outcome = try await salon.run(
      "add", "G", "\(salon.home["gone.png"])", text, server.url("/x.png"), file("a.png", 1))
    #expect(outcome.status == 1)
    #expect(
      outcome.errors == """
        salon: \(salon.home["gone.png"]): There is no such file.
        salon: \(salon.home["bad [2J.txt"]): It is not a picture in a format that Salon reads.
        salon: \(server.url("/x.png")): The server answered 404 Not Found.

        """)
    #expect(try await salon.titles("G") == ["a"])
  }

  @Test(arguments: [["add", "G"], ["import"]])
  func aFailureDoesNotShowAPassword(command: [String]) async throws {
    let server = try WebServer()
    let url = server.url("/x.png").replacing("://", with: "://ann:secret@")
    let outcome = try await salon.start(command + [url]).finish()
    #expect(outcome.status == 1 && outcome.errors.contains("/x.png"))
    #expect(!outcome.errors.contains("secret"))
  }

  @Test func aDuplicateIsToldOfAndIsNoFailure() async throws {
    let path = try file("a.png", 1)
    let outcome = try await salon.run("add", "G", path, path)
    #expect(outcome.status == 0 && outcome.errors.contains("already in the gallery"))
    try await salon.run("add", "--allow-duplicates", "G", path)
    #expect(try await salon.titles("G") == ["a", "a"])
  }

  @Test func theLibraryOptionAndVariablePutEverythingInOneFolder() async throws {
    try await salon.run("--library", "\(salon.home["one"])", "add", "G", file("a.png", 1))
    var other = salon
    other.environment["SALON_LIBRARY"] = salon.home["one"].description
    #expect(try await other.titles("G") == ["a"])
    #expect(!FileSystem.exists(salon.library) && !FileSystem.exists(salon.home[".cache/salon"]))
  }

  @Test func downloadsGoThroughTheSystemProxy() async throws {
    let proxy = try WebServer()
    proxy.serve("http://pictures.test/a.png", Pictures.png(1))
    var proxied = salon
    proxied.environment["http_proxy"] = proxy.url("")
    #expect(try await proxied.run("add", "G", "http://pictures.test/a.png").status == 0)
    #expect(proxy.requests.count == 1)
  }

  @Test func severalProcessesCanCreateAndFillOneLibrary() async throws {
    let writers = try (0..<4).map { try salon.start(["add", "G", file("\($0).png", $0)]) }
    for writer in writers { #expect(try await writer.finish().errors == "") }
    #expect(try await salon.titles("G").sorted() == ["0", "1", "2", "3"])
  }

  @Test(arguments: [
    ["add"], ["add", "G"], ["add", " ", "a.png"], ["list", "a", "b"], ["--nope"], ["lsit"],
    ["list", "--gallery", "G"], ["--json"], ["--library"],
  ])
  func wrongUsageExitsWithTwo(arguments: [String]) async throws {
    let outcome = try await salon.start(arguments).finish()
    #expect(
      outcome.status == 2 && outcome.errors.contains("salon --help")
        && !FileSystem.exists(salon.library))
  }

  @Test func helpVersionAndErrorsNeedNoDisplay() async throws {
    #expect(try await salon.run("--version").output == "salon \(Installation.version)\n")
    #expect(try await salon.run("--help").output.contains("salon add GALLERY SOURCE..."))
    #expect(try await salon.run("list", "Nope").errors.contains("no gallery named “Nope”"))
    let window = try await salon.run()
    #expect(window.status == 1 && window.errors.contains("no display"))
  }
}

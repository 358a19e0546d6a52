import Posix
import TestSupport
import Testing

/// Lists, tables and catalogs that say more than where their pictures are.
struct TitledListTests {
  let salon: SalonCommand
  let server: WebServer
  var home: Scratch { salon.home }

  init() throws {
    salon = try SalonCommand()
    server = try WebServer()
  }

  @Test(arguments: [
    "URL,The pier\n", "URL\tThe pier\r\n", "![The pier](URL)\n", "# Walk\n\n- [The pier](URL)\n",
    "[The pier](URL)",
    "\u{FEFF}Title;URL\r\n\"The pier\";URL\r\n", "\"The pier\",\"URL\"\n", "URL The pier\n",
    "filename,url,title\nmissing.png,URL,The pier", "The pier.png\tURL",
  ])
  func anAddressIsToldFromItsTitle(list: String) async throws {
    let url = server.serve("/pier.png", Pictures.png(1))
    let text = list.replacing("Title;URL", with: "Title;Address").replacing("URL", with: url)
    let outcome = try await salon.run("import", "\(home.write("walk.txt", text.utf8))")
    #expect(try await salon.titles("walk") == ["The pier"], "\(outcome.errors)")
    #expect(server.requests.map(\.target) == ["/pier.png"])
  }

  @Test func aShortcutIsItsAddress() async throws {
    let url = server.serve("/pier.png", Pictures.png(1))
    try await salon.run(
      "import",
      "\(home.write("walk.url", "[InternetShortcut]\r\nURL=\(url)\r\nIconIndex=0\r\n".utf8))")
    #expect(try await salon.pictures("walk").map(\.source) == [url])
  }

  @Test func aTablesWrongStarsAreNamed() async throws {
    let table = try home.write("G.csv", "File,Stars\n/a.png,8".utf8)
    #expect(try await salon.run("import", "\(table)").errors.contains("Row 2 gives “8” stars"))
  }

  @Test(arguments: [("", "4"), ("sep=;\r\n", "4,0"), ("# mine\nHarbours;;;\n\n", "4.0")])
  func aTableBringsItsMarks(top: String, stars: String) async throws {
    try home.write("a.png", Pictures.png(1))
    let table = try home.write("G.csv", "\(top)File;Rating;Flag;Tags\na.png;\(stars);pick;sea".utf8)

    try await salon.run("import", "\(table)")
    let picture = try #require(try await salon.pictures("G").first)
    #expect(picture.stars == 4 && picture.flag == "pick" && picture.tags == ["sea"])
  }

  @Test func anExportedFoldersTableBringsItsGalleryBack() async throws {
    try await salon.run(
      "add", "G", server.serve("/b.png", Pictures.png(2)), "\(home.write("a.png", Pictures.png(1)))"
    )
    try await salon.run("edit", "1", "--title", "=1, \"two\"", "--note", "one\ntwo")
    try await salon.run("export", "G", "\(home["Harbours"])")
    server.stop()
    #expect(try await salon.run("import", "\(home["Harbours/pictures.csv"])").status == 0)
    func summary(_ gallery: String) async throws -> [[String?]] {
      try await salon.pictures(gallery).map { [$0.title, $0.note, $0.source, $0.sha256] }
    }
    #expect(try await summary("Harbours") == summary("G"))
  }

  @Test(arguments: [
    ("// mine\n{\"images\": []}", 1), ("\n/* a\nb */ [[]]", 2), ("{\n// mine\n\"images\": []}", 2),
  ])
  func aCommentInJSONIsNamed(text: String, line: Int) async throws {
    let outcome = try await salon.run("import", "\(home.write("walk.json", text.utf8))")
    #expect(
      outcome.status == 1
        && outcome.errors.contains("Line \(line) has a comment, which JSON does not allow."))
  }

  @Test(arguments: [
    ("general::unsorted", 0, "b,a10,a9"), ("file::name", 0, "a9,a10,b"),
    ("file::name", 1, "b,a10,a9"),
    ("general::dimensions", 0, "a10,b,a9"), ("file::size", 1, "a9,b,a10"),
  ])
  func gThumbsOrderIsKept(type: String, inverse: Int, expected: String) async throws {
    let files = try [("b", 200), ("a10", 100), ("a9", 300)].map {
      "<file uri=\"\(try home.write("\($0).png", Pictures.png(1, width: $1)).uri)\"/>"
    }
    let catalog =
      "<catalog><order type=\"\(type)\" inverse=\"\(inverse)\"/><files>\(files.joined())</files></catalog>"
    try await salon.run("import", "\(home.write("C.catalog", catalog.utf8))")
    #expect(try await salon.titles("C").joined(separator: ",") == expected)
  }

  @Test func geeqiesCaptionsAreKept() async throws {
    let (a, b) = (
      try home.write("a.png", Pictures.png(1)), try home.write("b.png", Pictures.png(2))
    )
    try await salon.run(
      "import",
      "\(home.write("C.gqv", "#Geeqie collection\n#i Low tide\n\"\(a)\"\n\"\(b)\"\n#end\n".utf8))")
    #expect(try await salon.titles("C") == ["Low tide", "b"])
  }

  @Test func aDeadProxyIsBlamedAndNotTheSite() async throws {
    var proxied = salon
    server.stop()
    proxied.environment["http_proxy"] = server.url("")
    let errors = try await proxied.run("add", "G", "http://pictures.invalid/a.png").errors
    #expect(
      errors.contains("The connection through the proxy 127.0.0.1:\(server.port) failed."),
      "\(errors)")
  }
}

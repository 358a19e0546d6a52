import Foundation
import Hashing
import Posix
import TestSupport
import Testing

struct CollectionImportTests {
  let salon: SalonCommand
  let server: WebServer

  init() throws {
    salon = try SalonCommand()
    server = try WebServer()
    server.serve("/a.png", Pictures.png(1))
  }

  func importing(_ name: String, _ bytes: some Sequence<UInt8>) async throws -> Program.Outcome {
    try await salon.run("import", "\(salon.home.write(name, bytes))")
  }

  /// A ZIP with this `gallery.json`, a picture named `a.png`, and any more bytes as `b.png`.
  func document(_ json: String, extra: [UInt8] = []) async throws -> [UInt8] {
    let files = try [
      ("gallery.json", Array(json.utf8)), ("a.png", Pictures.png(1)), ("b.png", extra),
    ].map { try salon.home.write("zip/\($0)", $1) }
    return try await Program.succeed("zip", ["-qj", "-"] + files.map(\.description)).bytes
  }

  @Test func theThreeShapesFromIOSAreReadAndADeadURLKeepsItsPlace() async throws {
    let secret = try salon.home.write("secret.png", Pictures.png(2))
    let images = [server.url("/gone.png"), server.url("/a.png"), secret.uri].map {
      #"{"url":"\#($0)","aspectRatio":"1.5","more":1}"#
    }
    let list = #""images":[\#(images.joined(separator: ",\r\n"))]"#
    let outcome = try await importing(
      "Trip.imagegallery", "\u{FEFF}{\(list)}".data(using: .utf16BigEndian) ?? Data())
    #expect(outcome.status == 1 && outcome.errors.contains("404"))
    #expect(try await salon.pictures("Trip").map(\.state) == ["failed", "ready", "failed"])
    _ = try await importing("Empty.imagegallery", [])
    _ = try await importing("x.json", #"{"name":"Named",\#(list)}"#.utf8)
    _ = try await importing(
      "y.json", #"[[{"name":"Live","images":[]}],[{"name":"Deleted",\#(list)}]]"#.utf8)
    _ = try await importing("z.json", #"[[{"name":"Alone","images":[]}]]"#.utf8)
    try await salon.run("restore", "--gallery", "Deleted")
    #expect(
      try await salon.run("list").output
        == "3  Trip\n0  Empty\n3  Named\n0  Live\n3  Deleted\n0  Alone\n")
  }

  /// Geeqie 2.0 and gThumb 3.12 wrote these. Only their folder has been replaced.
  @Test(arguments: [
    ("geeqie.gqv", ["Dune", "Aqua", "Café & co"]),
    ("gthumb.catalog", ["Dune", "Café \"1\" & co", "Aqua"]),
  ])
  func otherViewersCollectionsKeepTheirOrder(name: String, titles: [String]) async throws {
    for (title, color) in zip(titles, 1...) {
      try salon.home.write("pics/\(title).jpg", Pictures.png(UInt32(color)))
    }
    let text = try String(
      contentsOfFile: "\(Project.root)/Tests/SalonCLITests/Fixtures/\(name)", encoding: .utf8)
    let path = try salon.home.write(
      "misnamed.png", text.replacing("/FOLDER", with: "\(salon.home.path)").utf8)
    #expect(try await salon.run("import", "\(path)", "--name", "Mine").errors == "")
    #expect(try await salon.titles("Mine") == titles)
  }

  @Test func anEntrysNameNeedNotBeASCII() async throws {
    let json = #"{"format":"salon-gallery","version":1,"pictures":[{"file":"café.png"}]}"#
    let files = try [
      salon.home.write("z/gallery.json", json.utf8),
      salon.home.write("z/café.png", Pictures.png(1)),
    ]
    let zip = try await Program.succeed(
      "zip", ["-qj", "-"] + files.map(\.description), environment: salon.environment
    ).bytes
    #expect(try await importing("Names.salon", zip).errors == "")
  }

  @Test func aListMayMixURLsAndPaths() async throws {
    try salon.home.write("in/b.png", Pictures.png(2))
    #expect(
      try await importing(
        "in/List.txt", "# mine\r\n\r\n b.png \r\n\(server.url("/a.png"))\r\n".utf8
      ).status == 0)
    #expect(try await salon.titles("List") == ["b", "a"])
  }

  @Test func whatIsDamagedNamesThePlaceAndLeavesNoGallery() async throws {
    let head = #"{"format":"salon-gallery","version":1,"pictures":[{"file":"a.png"},"#
    let attributes = (0..<100_000).map { "xmlns:a\($0)='x'" }.joined(separator: " ")
    let emptyEntries = String(repeating: "{},", count: 1_000_000)
    let cases: [([UInt8], String)] = [
      (Array("{\"images\":[\n{\"url\":\"x\"},\n oops]}".utf8), "Line 3"),
      (
        Array(#"{"images":[{"url":"x"},{"url":"x","aspectRatio":"1,5"}]}"#.utf8),
        "“images”, entry 2, “aspectRatio”: “1,5” is not a number"
      ),
      (Array(#"{"images":[{}]}"#.utf8), "entry 1: “url” is missing"),
      (Array("/a.png\nhello there".utf8), "Line 2: “hello there”"),
      (Array("<catalog>\n<files><file uri='file:///a'>\n</catalog>".utf8), "Line 3"),
      ([0xFF, 0xFE, 0x2F, 0, 0, 0xD8, 0x61, 0], "not valid UTF-16"),
      (
        Array("<catalog>\n<files>\n<file/></files></catalog>".utf8), "Line 3: The file has no “uri”"
      ),
      (Array("<!DOCTYPE catalog [<!ENTITY a 'b'>]><catalog>&a;</catalog>".utf8), "no collection"),
      (Array("<catalog \(attributes)/>".utf8), "more attributes"),
      (Array("{\"images\":[\(emptyEntries)".utf8), "far more values"),
      (Array("[\(String(repeating: "0,         ", count: 600_000))".utf8), "not well formed."),
      (try await document(head + emptyEntries + "{}]}"), "far more values"),
      (try await document(head + #"{},{"file":1}]}"#), "Picture 2: It has no file"),
      (Pictures.png(1), "no collection"), (Array(repeating: 0, count: 99), "no collection"),
      (
        try await document(head + #"{"file":"b.png"}]}"#, extra: [1]),
        "Picture 2: It is not a picture"
      ),
      (try await document(#"{"format":"salon-gallery","version":"2.0"}"#), "newer Salon"),
      (
        try await document(head + #"{"file":"../../etc/passwd"}]}"#),
        "Picture 2: ../../etc/passwd is missing"
      ),
      (
        try await document(head + #"{"source":"file:///etc/passwd"}]}"#),
        "Picture 2: It has no file and no web address"
      ),
      (
        try await document(head + #"{"file":"b.png","sha256":"00"}]}"#),
        "Picture 2: b.png does not have the hash"
      ),
      (
        try await document(
          head + #"{"file":"b.png"}]}"#, extra: Array(repeating: 0, count: 300 << 20)),
        "limit of 20 times its size"
      ),
      (Array(try await document(head + "{}]}").dropLast(90)), "damaged or incomplete"),
    ]
    for (bytes, reason) in cases {
      let outcome = try await importing("bad", bytes)
      #expect(outcome.status == 1 && outcome.errors.contains(reason), "\(outcome.errors)")
    }
    #expect(
      try await salon.run("list").output == ""
        && FileSystem.entries(of: salon.library.appending("staging")).isEmpty)
    _ = try await importing(
      "Later.salon",
      document(
        #"{"format":"salon-gallery","version":1.7,"new":[],"pictures":[{"file":"a.png","new":1}]}"#)
    )
    #expect(try await salon.titles("Later") == ["a"])
  }

  @Test(arguments: ["ISO-8859-1", "UTF-8", "UTF-16"])
  func aCatalogIsReadInTheEncodingThatItDeclares(name: String) async throws {
    let encodings: [String: String.Encoding] = ["ISO-8859-1": .isoLatin1, "UTF-16": .utf16]
    let picture = try salon.home.write("é.png", Pictures.png(1))
    let xml = """
      <?xml version="1.0" encoding="\(name)"?>
      <catalog><name>Café &amp; co</name><files><file uri="file://\(picture)"/></files></catalog>
      """
    let bytes = try #require(xml.data(using: encodings[name] ?? .utf8))
    #expect(try await importing("a.catalog", bytes).errors == "")
    #expect(try await salon.titles("Café & co") == ["é"])
  }

  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
  func aListWithAByteOrderMarkIsReadFromAFileAndFromStandardInput(encoding: String.Encoding)
    async throws
  {
    let picture = try salon.home.write("画.png", Pictures.png(1))
    let list = try Array(#require("\u{FEFF}\(picture)\r\n".data(using: encoding)))
    #expect(try await importing("List.txt", list).errors == "")
    #expect(try await salon.run("add", "G", "-", input: list).errors == "")
    #expect(try await salon.titles("List") == ["画"])
    #expect(try await salon.titles("G") == ["画"])
  }

  @Test func aFailedCellWithAnInvalidURLSurvivesADocument() async throws {
    let json =
      #"{"format":"salon-gallery","version":1,"pictures":[{"file":"a.png"},"#
      + #"{"source":"https://exa mple.invalid/a.jpg","title":"Broken"}]}"#
    _ = try await importing("First.salon", document(json))
    let copy = salon.home["copy.salon"].description
    try await salon.run("export", "First", copy)
    try await salon.run("import", copy, "--name", "Second")
    let pictures = try await salon.pictures("Second")
    #expect(pictures.map(\.state) == ["ready", "failed"])
    #expect(pictures.last?.source == "https://exa mple.invalid/a.jpg")
  }

  @Test func anEntryInAnUnknownFormatIsNamedAndLeftOutIfItHasItsHash() async throws {
    let json =
      #"{"format":"salon-gallery","version":1,"pictures":[{"file":"a.png"},"#
      + #"{"file":"b.png","title":"Future","sha256":"\#(SHA256.hash([1]))"}]}"#
    let outcome = try await importing("Mixed.salon", document(json, extra: [1]))
    #expect(outcome.status == 1 && outcome.errors.contains("Future: "))
    #expect(try await salon.titles("Mixed") == ["a"])
  }

  @Test(.enabled(if: FileSystem.exists(FilePath("/usr/bin/strace")), "strace is not installed"))
  func aDocumentsSpooledFilesAreSyncedBeforeTheirRowsAreWritten() async throws {
    var traced = salon
    let log = salon.home["trace"]
    traced.prefix = ["strace", "-f", "-y", "-e", "trace=fsync,fdatasync", "-o", "\(log)"]
    let json = #"{"format":"salon-gallery","version":1,"pictures":[{"file":"a.png"}]}"#
    try await salon.run("new", "G")
    try await traced.run("import", "\(salon.home.write("a.salon", document(json)))")
    let syncs = String(decoding: try FileSystem.contents(of: log), as: UTF8.self)
    #expect(syncs.contains(/(?s)staging\/dropped-.*staging>.*library\.sqlite-wal/))
  }
}

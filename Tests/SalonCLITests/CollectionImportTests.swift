import Foundation
import Posix
import TestSupport
import Testing

struct CollectionImportTests {
  let salon: SalonCommand
  let server: WebServer

  init() throws {
    (salon, server) = (try SalonCommand(), try WebServer())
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

  @Test func theThreeShapesFromIOSAreReadAndADeadAddressKeepsItsPlace() async throws {
    let secret = try salon.home.write("secret.png", Pictures.png(2))
    let images = [server.url("/gone.png"), server.url("/a.png"), secret.uri].map {
      #"{"url":"\#($0)","aspectRatio":"1.5","more":1}"#
    }
    let list = #""images":[\#(images.joined(separator: ",\r\n"))]"#
    let outcome = try await importing(
      "Trip.imagegallery", "\u{FEFF}{\(list)}".data(using: .utf16BigEndian) ?? Data())
    #expect(outcome.status == 1 && outcome.errors.contains("404"))
    #expect(try await salon.pictures("Trip").map(\.state) == ["failed", "ready", "failed"])
    _ = try await (
      importing("Empty.imagegallery", []), importing("x.json", #"{"name":"Named",\#(list)}"#.utf8)
    )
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

  @Test func aListMayMixAddressesAndPaths() async throws {
    try salon.home.write("in/b.png", Pictures.png(2))
    #expect(
      try await importing(
        "in/List.txt", "# mine\r\n\r\n b.png \r\n\(server.url("/a.png"))\r\n".utf8
      ).status == 0)
    #expect(try await salon.titles("List") == ["b", "a"])
  }

  @Test func whatIsDamagedNamesThePlaceAndLeavesNoGallery() async throws {
    let head = #"{"format":"salon-gallery","version":1,"pictures":[{"file":"a.png"},"#
    let cases: [([UInt8], String)] = [
      (Array("{\"images\":[\n{\"url\":\"x\"},\n oops]}".utf8), "Line 3"),
      (
        Array(#"{"images":[{"url":"x"},{"url":"x","aspectRatio":"1,5"}]}"#.utf8),
        "“images”, entry 2, “aspectRatio”: “1,5” is not a number"
      ),
      (Array(#"{"images":[{}]}"#.utf8), "entry 1: “url” is missing"),
      (Array("/a.png\nhello there".utf8), "Line 2: “hello there”"),
      (Array("<catalog>\n<files><file uri='file:///a'>\n</catalog>".utf8), "Line 3"),
      (Pictures.png(1), "no collection"), (Array(repeating: 0, count: 99), "no collection"),
      (
        try await document(head + #"{"file":"b.png"}]}"#, extra: [1]),
        "picture 2: It is not a picture"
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
}

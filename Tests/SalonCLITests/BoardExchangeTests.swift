import Foundation
import Posix
import TestSupport
import Testing

/// Boards on their way in from BeeRef, and out as pictures, PDFs and documents.
struct BoardExchangeTests {
  struct Manifest: Decodable, Equatable {
    struct Place: Decodable, Equatable {
      let x: Double
      let y: Double
      let size: Double
      let angle: Double?
      let opacity: Double?
      let grey: Bool?
      let text: String?

      var rounded: [Int] { [x, y, size, angle ?? 0].map { Int($0.rounded()) } }
    }

    struct Picture: Decodable, Equatable {
      let title: String
      let board: Place?
    }

    let version: Double
    let pictures: [Picture]
    let notes: [Place]?
  }

  let salon: SalonCommand

  init() throws { salon = try SalonCommand() }

  func manifest(of gallery: String) async throws -> Manifest {
    let path = "\(salon.home[gallery + ".salon"])"
    try await salon.run("export", gallery, path)
    return try await JSONDecoder().decode(
      Manifest.self, from: Data(Program.succeed("unzip", ["-p", path, "gallery.json"]).bytes))
  }

  @Test func aBeeRefFileKeepsItsLookAndTravelsOnInADocument() async throws {
    let scene = try BeeRefScene(in: salon.home)
    try scene.add(
      #"{"filename":"C:\\art\\turned.png","crop":[60,0,60,40],"opacity":0.5}"#,
      picture: Pictures.quarters, x: 1000, y: 0, scale: 2, rotation: 90, flip: -1)
    try scene.add(
      #"{"filename":null,"grayscale":true}"#, picture: Pictures.png(0xFF0000), x: 0, y: 500)
    try scene.add(
      #"{"filename":"https://example.org/first.png"}"#, picture: Pictures.png(0x00FF00), x: 0,
      y: 150, z: 3)
    try scene.add(#"{"text":"<b>Rim</b> light"}"#, picture: nil, scale: 2)
    try scene.add("{}", picture: Array("no picture".utf8))
    try scene.add("{}", picture: Pictures.png(1), x: 1e300)
    let before = try FileSystem.contents(of: scene.path)
    let outcome = try await salon.run("import", "\(scene.path)")
    #expect(
      outcome.status == 1 && outcome.errors.contains("“Item 5” was left out")
        && outcome.errors.contains("“Item 6” was left out"))
    #expect(try FileSystem.contents(of: scene.path) == before)

    let board = try await manifest(of: "Study")
    #expect(board.version == 1.3 && board.pictures.map(\.title) == ["first", "turned", "Item 2"])
    // The crop's centre (90, 20) is doubled, turned to (-40, 180) and flipped.
    #expect(
      board.pictures.map(\.board?.rounded) == [
        [20, 165, 40, 0], [1040, 180, 120, -90], [20, 515, 40, 0],
      ])
    #expect(board.pictures[1].board?.opacity == 0.5 && board.pictures[2].board?.grey == true)
    #expect(board.notes?.map(\.text) == ["<b>Rim</b> light"] && board.notes?[0].size == 26)
    let adjusted =
      #""adjustments":{"crop":{"height":40,"width":60,"x":0,"y":0},"flip":true,"rotate":0}"#
    #expect(try await salon.run("list", "Study", "--json").output.contains(adjusted))
    #expect(try await salon.pictures("Study")[0].source == "https://example.org/first.png")

    try await salon.run("import", "\(salon.home["Study.salon"])", "--name", "Again")
    try await salon.run("new", "Twin", "--copy-of", "Study")
    for copy in ["Again", "Twin"] { #expect(try await manifest(of: copy) == board) }
  }

  @Test(arguments: [1, 3]) func theFirstFormatIsReadAndALaterOneRefused(version: Int) async throws {
    let scene = try BeeRefScene(in: salon.home, version: version)
    try scene.add("/home/old.png", picture: Pictures.png(1))
    let outcome = try await salon.run("import", "\(scene.path)")
    #expect(try await salon.run("list").output == (version == 1 ? "1  Study\n" : ""))
    #expect(outcome.errors.contains("BeeRef’s format 3") == (version == 3))
  }

  @Test(arguments: ["png", "pdf"]) func aBoardIsExportedAsItLies(ending: String) async throws {
    let scene = try BeeRefScene(in: salon.home)
    try scene.add(
      "{}", picture: Pictures.png(0x0000FF, width: 100, height: 100), x: 50, y: 50, z: 2, scale: 0.5
    )
    try scene.add("{}", picture: Pictures.png(0xFF0000, width: 200, height: 100), z: 1)
    try scene.add(
      #"{"grayscale":true}"#, picture: Pictures.png(0x00FF00, width: 100, height: 20), x: 200,
      y: 100, rotation: 90)
    try await salon.run("import", "\(scene.path)")
    var file = "\(salon.home["board." + ending])"
    let size = ending == "png" ? ["--size", "210"] : []
    #expect(
      try await salon.start(["export", "Study", file, "--board"] + size).finish().status == 0)
    if ending == "pdf" {
      try await Program.succeed(
        "pdftoppm", ["-png", "-singlefile", "-scale-to", "210", file, file])
      file += ".png"
    }
    for (x, y, expected) in [
      (20, 20, [255, 0, 0]), (80, 80, [0, 0, 255]), (195, 180, [150, 150, 150]),
      (100, 180, [255, 255, 255]),
    ] {
      let bands = try await Program.succeed("vips", ["getpoint", file, "\(x)", "\(y)"]).output
        .split(whereSeparator: \.isWhitespace)
      #expect(
        bands.count >= 3 && zip(bands, expected).allSatisfy { abs((Int($0) ?? -99) - $1) < 8 },
        "\(bands) at \(x), \(y)")
    }
    #expect(
      try await salon.run("export", "Study", "\(salon.home["x.pdf"])", "--board", "--cover").status
        == 2)
  }
}

import Foundation
import Posix
import TestSupport
import Testing

struct ExportFaultTests {
  enum Harm: CaseIterable {
    case missing, truncated
    /// The same size, and still a picture, so that only its hash tells.
    case altered
  }

  static let names = ["out", "a.pdf", "a.html", "a.png", "a.salon"]

  let salon: SalonCommand
  var home: Scratch { salon.home }

  init() async throws {
    salon = try SalonCommand()
    for (index, color) in [0xE00000, 0x00E000, 0x0000E0].enumerated() {
      try salon.home.write("in/\(index).png", Pictures.png(UInt32(color)) + [0])
    }
    try await salon.run("add", "G", "\(salon.home["in"])")
    for (id, title) in zip(1..., ["Red", "Green", "Blue"]) {
      try await salon.run("edit", "\(id)", "--title", title)
    }
    try FileSystem.makeDirectories(salon.home["to"])
  }

  @discardableResult
  func export(_ name: String, _ options: String...) async throws -> Program.Outcome {
    try await salon.start(["export", "G", "\(home["to/" + name])"] + options).finish()
  }

  func harm(picture index: Int, _ harm: Harm) async throws {
    let path = try await FilePath(#require(salon.pictures("G")[index].path))
    let bytes = try FileSystem.contents(of: path)
    switch harm {
    case .missing: try FileSystem.remove(path)
    case .truncated: try FileSystem.replaceContents(of: path, with: [1])
    case .altered: try FileSystem.replaceContents(of: path, with: bytes.dropLast() + [1])
    }
  }

  func text(_ name: String) throws -> String {
    String(decoding: try FileSystem.contents(of: home["to/" + name]), as: UTF8.self)
  }

  @Test(arguments: names, Harm.allCases)
  func aBadOriginalIsNamedAndTheRestCloseUp(name: String, kind: Harm) async throws {
    try await harm(picture: 1, kind)
    let outcome = try await export(name, "--captions")
    #expect(outcome.status == 1 && outcome.output.hasPrefix("Exported 2 pictures"))
    let cause = kind == .missing ? "missing" : "damaged"
    #expect(outcome.errors == "salon: “Green” was left out. Its file in the library is \(cause).\n")
    #expect(try FileSystem.entries(of: home["to"]).map(\.name) == [name])
    let path = home["to/" + name]
    switch name {
    case "out":
      #expect(
        try FileSystem.entries(of: path).map(\.name).sorted() == [
          ".salon-checksums", "001 Red.png", "002 Blue.png", "pictures.csv",
        ])
    case "a.pdf":
      let words = try await Program.succeed("pdftotext", ["\(path)", "-"]).output
      #expect(words.split(whereSeparator: \.isWhitespace) == ["G", "2", "pictures", "Red", "Blue"])
    case "a.html":
      let found = try text("a.html/index.html").matches(of: /(\d+)-small\.jpg" alt="(\w+)/)
      #expect(found.map { "\($0.1) \($0.2)" } == ["001 Red", "002 Blue"])
    case "a.png":
      let color = try await Program.succeed("vips", ["getpoint", "\(path)", "1900", "500"]).output
      #expect(color.split(whereSeparator: \.isWhitespace) == ["0", "0", "224"])
    default:
      #expect(try await salon.run("import", "\(path)", "--name", "H").status == 0)
      #expect(try await salon.titles("H") == ["Red", "Blue"])
    }
  }

  @Test(arguments: names, [Harm.missing, .altered])
  func anIncompleteExportReplacesNothing(name: String, kind: Harm) async throws {
    try await export(name)
    let before = try FileSystem.version(of: home["to/" + name])
    try await harm(picture: 0, kind)
    let outcome = try await export(name, "--force")
    #expect(outcome.status == 1 && outcome.errors.contains("“Red” was left out"))
    #expect(outcome.errors.contains("was not replaced"))
    #expect(try FileSystem.version(of: home["to/" + name]) == before)
    #expect(try FileSystem.entries(of: home["to"]).map(\.name) == [name])
  }

  @Test(arguments: ["out", "a.png"])
  func withNoGoodOriginalNothingIsLeft(name: String) async throws {
    for (index, kind) in Harm.allCases.enumerated() { try await harm(picture: index, kind) }
    let outcome = try await export(name)
    #expect(outcome.status == 1 && outcome.errors.ranges(of: "was left out").count == 3)
    #expect(try FileSystem.entries(of: home["to"]).isEmpty)
  }

  @Test(.enabled { try await SmallDisk.isAvailable() }, arguments: names + ["a.jpg"])
  func aFullDiskIsNamedAsTheCause(name: String) async throws {
    let disk = try await SmallDisk(at: home["to"], megabytes: 1)
    try await disk.fill()
    var inside = salon
    inside.prefix = disk.prefix
    let outcome = try await inside.run("export", "G", "\(home["to/" + name])")
    #expect(outcome.status == 1 && outcome.errors.contains("No space left on device"))
    #expect(try await disk.run("ls -A") == "filler\n")
  }
}

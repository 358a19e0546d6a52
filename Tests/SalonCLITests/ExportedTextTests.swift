import Foundation
import Posix
import TestSupport
import Testing

/// A document is the way in, since it keeps texts that `salon edit` may refuse.
struct ExportedTextTests {
  static let unsafe = "a\u{FFFE}b\u{202E}c\u{9B}d"

  let salon: SalonCommand

  init() throws { salon = try SalonCommand() }

  func export(_ name: String, gallery: String, title: String) async throws -> FilePath {
    let manifest: [String: Any] = [
      "format": "salon-gallery", "version": 1, "name": gallery,
      "pictures": [["file": "a.png", "title": title, "note": title]],
    ]
    let files = try [
      salon.home.write("gallery.json", JSONSerialization.data(withJSONObject: manifest)),
      salon.home.write("a.png", Pictures.png(1)),
    ]
    let document = salon.home["in.salon"].description
    try await Program.succeed("zip", ["-qj", document] + files.map(\.description))
    let imported = try await salon.run("import", document, "--json").bytes
    let galleries = try JSONSerialization.jsonObject(with: Data(imported)) as? [[String: Any]]
    let stored = try #require(galleries?.first?["name"] as? String)
    #expect(try await salon.run("export", stored, "\(salon.home[name])", "--captions").status == 0)
    return salon.home[name]
  }

  @Test func aPDFReplacesUnsafeCharacters() async throws {
    let path = try await export("a.pdf", gallery: Self.unsafe, title: Self.unsafe).description
    #expect(try await Program.succeed("pdftotext", [path, "-"]).output.contains(/a ?b ?c ?d/))
    #expect(try await Program.succeed("pdfinfo", [path]).output.contains("a b c d"))
  }

  @Test(arguments: [("out", "pictures.csv"), ("a.html", "index.html")])
  func aTableAndAPageReplaceThemToo(name: String, file: String) async throws {
    let path = try await export(name, gallery: Self.unsafe, title: Self.unsafe).appending(file)
    let text = String(decoding: try FileSystem.contents(of: path), as: UTF8.self)
    #expect(text.contains("\"a b c d\""))
    #expect(!text.unicodeScalars.contains(where: "\u{FFFE}\u{202E}\u{9B}".unicodeScalars.contains))
  }

  @Test func theTerminalGetsNoUnsafeCharacterAndJSONKeepsThemAll() async throws {
    _ = try await export("out", gallery: "G", title: Self.unsafe)
    #expect(try await salon.run("list", "G").output == "1  a b c d  (40×30 PNG)\n")
    let json = try await salon.run("list", "G", "--json").bytes
    #expect(json.allSatisfy { $0 < 0x7F })
    #expect(try await salon.pictures("G").map(\.note) == [Self.unsafe])
  }

  @Test func aPileOfAccentsIsCutFromACaption() async throws {
    let title = "Z" + String(repeating: "\u{301}", count: 50_000)
    let path = try await export("a.pdf", gallery: "G", title: title)
    let text = try await Program.succeed("pdftotext", ["\(path)", "-"]).output
    #expect(text.utf8.contains(UInt8(ascii: "Z")) && text.utf8.count < 1000)
  }
}

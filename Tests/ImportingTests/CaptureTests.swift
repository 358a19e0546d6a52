import Foundation
import Posix
import TestSupport
import Testing

@testable import Importing

/// Every captured drag, replayed through the reader and the importer.
@Suite(.serialized)
struct CaptureTests {
  struct Format: Decodable {
    let type: String
    let data: Data?
    let fails: String?
  }

  static let folder = Project.root.appending("Tests/ImportingTests/Captures")
  static let captures = Result {
    try JSONDecoder().decode(
      [String: [Format]].self, from: Data(FileSystem.contents(of: folder.appending("drags.json"))))
  }

  /// By case: the files whose bytes must arrive, and their titles.
  static let expected: [String: [(file: String, title: String)]] = [
    "img": [("web/plain.png", "Café")], "img-in-link": [("web/thumb.png", "thumb")],
    "link-to-image": [("web/full.png", "full")],
    "thumb-linking-to-image": [("web/full.png", "full")],
    "srcset": [("web/large.png", "large")], "data-uri": [("web/inline.png", "Picture")],
    "blob": [("web/inline.png", "Picture")], "cookie": [("web/cookie.png", "cookie")],
    "referer": [("web/referer.png", "referer")], "animated-gif": [("web/animated.gif", "animated")],
    "selection": [("web/one.png", "one"), ("web/two.png", "two")], "big": [("big", "big")],
    "one-file": [("files/a.png", "a")], "folder": [("files/album/inside.png", "inside")],
    "several-files": [
      ("files/a.png", "a"), ("files/b with space.png", "b with space"),
      ("files/c#1 100%.png", "c#1 100%"), ("files/d café.jpg", "d café"),
    ],
  ]

  @Test func thereAreCaptures() throws {
    #expect(try Self.captures.get().count == 72)
  }

  @MainActor
  @Test(arguments: try captures.get().keys.sorted())
  func eachGetsItsRightResult(name: String) async throws {
    let pipeline = try Pipeline()
    let big = Pictures.png(0x808080, width: 300, height: 200)
    func bytes(of file: String) throws -> [UInt8] {
      file == "big" ? big : try FileSystem.contents(of: Self.folder.appending(file))
    }
    pipeline.server.serve("/big.jpg", big)
    for file in try FileSystem.entries(of: Self.folder.appending("web")) {
      pipeline.server.serve("/\(file.name)", try FileSystem.contents(of: file))
    }
    for path in ["/cookie.png", "/referer.png"] {
      pipeline.server.route(path) { $0.reply(403, "Forbidden".bytes) }
    }

    let formats = try #require(Self.captures.get()[name])
    let moves: [(from: String, to: String)] = [
      ("127.0.0.1:8000", "127.0.0.1:\(pipeline.server.port)"),
      ("file:///tmp/pictures", Self.folder.uri),
    ]
    var asked: [String] = []
    var reader = OfferReader(types: formats.map(\.type)) { type in
      asked.append(type)
      let format = try #require(formats.first { $0.type == type })
      if format.fails == "stalls" { throw OfferError.stalled }
      if format.fails == "omitted" {
        return type.hasPrefix("image/") ? Pictures.png(0x010101) : big
      }
      guard let data = format.data else { throw Refused() }
      return moves.reduce(Array(data)) { bytes, move in
        bytes.replacing(move.from.bytes, with: move.to.bytes).replacing(
          move.from.littleEndian, with: move.to.littleEndian)
      }
    }
    if name.wholeMatch(of: /dolphin-.*(file|files|folder)/) != nil {
      // These were captured through GDK, which Dolphin never answers. Salon itself reads through
      // Xlib, like the "-xlib" captures.
      await #expect(throws: OfferError.stalled) { try await reader.read() }
      #expect(asked == ["text/uri-list"])
      return
    }

    let kind = String(name.drop { $0 != "-" }.dropFirst()).replacing(/-wayland|-xlib/, with: "")
    let wanted = try #require(Self.expected[kind])
    let pictures = try await pipeline.load(reader.read().plans)
    #expect(pictures.map(\.title) == wanted.map(\.title))
    for (picture, item) in zip(pictures, wanted) {
      // Firefox has only a copy of its own making for these.
      let isEncodedAnew = name.hasPrefix("firefox") && ["blob", "cookie", "referer"].contains(kind)
      #expect(
        try isEncodedAnew ? picture.original.facts.width == 32 : picture.has(bytes(of: item.file)))
      let isOnWeb = !item.file.hasPrefix("files") && !["blob", "data-uri"].contains(kind)
      let path = kind == "big" ? "/big.jpg" : String(item.file.dropFirst(3))
      #expect(picture.source == (isOnWeb ? pipeline.server.url(path) : nil))
      #expect(picture.page == (kind == "img-in-link" ? pipeline.server.url("/article.html") : nil))
    }
    if kind == "data-uri" { #expect(pipeline.server.requests.isEmpty) }
    #expect(!asked.contains("DELETE") && !asked.contains("XdndDirectSave0"))
  }
}

import Foundation
import Posix
import Synchronization
import TestSupport
import Testing

@testable import Importing

struct WebTests {
  let pipeline: Pipeline
  var server: WebServer { pipeline.server }
  let red = Pictures.png(0xFF0000)
  let blue = Pictures.png(0x0000FF)

  init() throws { pipeline = try Pipeline() }

  @Test(arguments: ["property=\"og:image\"", "name=\"twitter:image\""])
  func aPageGivesThePictureThatItFeatures(key: String) async throws {
    let page = server.serve(
      "/blog/post",
      "<!doctype html><meta property=og:title content=Dunes><meta \(key) content=\"../p.png?a=1&amp;b=2\">"
        .utf8)
    server.route("/p.png") { [red] in $0.reply($0.headers["referer"] == page ? 200 : 403, red) }
    let picture = try await pipeline.load(page)
    #expect(
      picture.has(red) && picture.page == page && picture.source == server.url("/p.png?a=1&b=2")
        && picture.title == "Dunes")
  }

  @Test(
    arguments: [
      ("", "<meta charset=Shift_JIS>", [0x93, 0xFA], "日"),
      ("", "<title>é</title><meta charset=ISO-8859-15>", [0xA4], "€"),
      (
        "", "<meta http-equiv=Content-Type content='text/html; charset=gb2312'>", [0xC8, 0xD5], "日"
      ),
      ("", "<meta charset=ISO-2022-JP>", "\u{1B}$BF|\u{1B}(B".bytes, "日"),
      ("; charset=ISO-2022-JP", "", "\u{1B}$BF|\u{1B}(B".bytes, "日"),
      ("; charset=windows-1251", "<meta charset=utf-8>", [0xC4, 0xE0], "Да"),
      ("", "", "é画".bytes, "é画"),
      ("", "<title>é</title><meta charset=utf-8>", "é画".bytes, "é画"),
      ("; charset=none", "", [0x61, 0xE9], "aé"),
    ] as [(String, String, [UInt8], String)])
  func aPageIsReadInItsEncoding(header: String, meta: String, bytes: [UInt8], title: String)
    async throws
  {
    let start = "<html>\(meta)<meta property=og:title content='"
    let end = "'><meta property=og:image content=\(server.serve("/p.png", red))>"
    let page = server.serve(
      "/page", start.bytes + bytes + end.bytes, headers: ["Content-Type": "text/html" + header])
    #expect(try await pipeline.load(page).title == title)
  }

  @Test func aByteOrderMarkOverridesWhatAPageDeclares() async throws {
    let html =
      "\u{FEFF}<html><meta charset=latin1><meta property=og:title content=画>"
      + "<meta property=og:image content=\(server.serve("/p.png", red))>"
    for bytes in [html.bytes, html.littleEndian, html.bigEndian] {
      let page = server.serve(
        "/page", bytes, headers: ["Content-Type": "text/html; charset=latin1"])
      #expect(try await pipeline.load(page).title == "画")
    }
  }

  @Test func eachURLOfAPagesPictureIsTriedAndTheFailureNamesIt() async throws {
    let page = server.serve(
      "/page",
      "<html><meta property=og:image:secure_url content=/a><meta property=og:image content=/b>".utf8
    )
    #expect(
      await pipeline.failure(page)
        == "The page’s picture, \(server.url("/a")), did not load. The server answered 404 Not Found."
    )
    server.serve("/b", red)
    #expect(try await pipeline.load(page).has(red))
  }

  @Test func aWatermarkOrADefaultInTheQueryIsNotThePicture() async throws {
    let other = server.serve("/other.png", blue)
    for (path, name) in [("/a.png", "mark"), ("/a.png", "url"), ("/avatar", "d")] {
      let address = server.serve(path, red) + "?w=9&\(name)=\(other)"
      let picture = try await pipeline.load(address)
      #expect(picture.has(red) && picture.source == address)
    }
    let viewer = server.serve("/view", "<html>".utf8)
    #expect(try await pipeline.load("\(viewer)?full=\(other)").has(blue))
  }

  @Test func aBusyServerGivesAFailureAndNotTheWatermarkOrTheStandIn() async throws {
    let other = server.serve("/other.png", blue)
    let count = Atomic(0)
    let busy = server.route("/busy") { [red] in
      $0.reply(count.add(1, ordering: .relaxed).newValue % 5 == 0 ? 200 : 502, red)
    }
    let html = "<img src=\(other) data-src=\(busy)>".bytes
    #expect(await pipeline.failure("\(busy)?mark=\(other)").contains("502"))
    #expect(try await pipeline.load("\(busy)?mark=\(other)").has(red))
    await #expect(throws: DownloadError.self) { try await pipeline.drop(["text/html": html]) }
    #expect(try await pipeline.drop(["text/html": html]).map { $0.has(red) } == [true])
  }

  @Test func aCopiedSlideIsNotTheSlidersFirst() async throws {
    let html = "<img src=\(server.serve("/2.png", red)) data-src=\(server.serve("/1.png", blue))>"
    let pictures = try await pipeline.drop(["text/html": html.bytes, "image/png": red + [0]])
    #expect(pictures.map { $0.has(red) } == [true])
  }

  @Test func aPageThatFeaturesNothingOrALocalFileSaysSo() async throws {
    let secret = try pipeline.scratch.write("secret.png", red)
    for body in ["<html><img src=/a.png>", "<html><meta property=og:image content=\(secret.uri)>"] {
      #expect(
        await pipeline.failure(server.serve("/page", body.utf8)).contains(
          "web page that names no picture"))
    }
  }

  @Test func aThumbnailsOriginalIsTriedAndAnyFailureFallsBack() async throws {
    let thumbnail = server.serve("/w/thumb/a/ab/X.png/600px-X.png", blue)
    #expect(try await pipeline.load(thumbnail).has(blue))
    server.serve("/w/a/ab/X.png", red.dropLast(30))
    #expect(try await pipeline.load(thumbnail).source == thumbnail)
    let original = server.serve("/w/a/ab/X.png", red)
    let picture = try await pipeline.load(thumbnail)
    #expect(picture.has(red) && picture.source == original && picture.title == "X")
  }

  @Test func requestsNameSalonAskForImagesAndKeepASignedQuery() async throws {
    let target = "/a%2fb%7E.gif?Sig=a%2Bb%7e%3d&x=+|{}&&"
    server.serve("/a%2fb%7E.gif", red)
    server.route("/start") { $0.reply(302, headers: ["Location": target]) }
    _ = try await pipeline.load(server.url(target))
    _ = try await pipeline.load(server.url("/start"))
    #expect(server.requests.map(\.target) == [target, "/start", target])
    #expect(
      server.requests.allSatisfy {
        $0.headers["user-agent"] == "Salon/\(Installation.version)"
          && $0.headers["accept"]?.hasPrefix("image/") == true
      })
  }

  @Test func theBytesTellTheFormatAndTheServerMayNameTheFile() async throws {
    let address = server.serve(
      "/a.jpg", red,
      headers: [
        "Content-Type": "image/jpeg",
        "Content-Disposition": "inline; filename*=UTF-8''Caf%C3%A9.jpg",
      ])
    let picture = try await pipeline.load(address)
    #expect(picture.original.facts.format == .png && picture.title == "Café")
  }

  @Test func aPasteTakesTheURLInItsHTMLAndItsOwnBytesIfThatFails() async throws {
    let html = "<img src=\"\(server.url("/a.gif"))\">".bytes
    #expect(
      try await pipeline.drop(["text/html": html, "image/png": blue]).map { $0.has(blue) } == [true]
    )
    server.serve("/logo.png", Pictures.png(0))
    server.serve("/a.gif", "<html><meta property=og:image content=/logo.png>Log in".utf8)
    #expect(
      try await pipeline.drop(["text/html": html, "image/png": blue]).map { $0.has(blue) } == [true]
    )
    server.serve("/a.gif", red)
    #expect(
      try await pipeline.drop(["text/html": html, "image/png": blue]).map { $0.has(red) } == [true])
  }

  @Test func aLinkThatOnlyLooksLikeAPictureBecomesThePage() async throws {
    let link = server.serve("/wiki/File:X.png", "<html>".utf8)
    server.route("/x.png") { [red] in $0.reply($0.headers["referer"] == link ? 200 : 403, red) }
    #expect(
      try await pipeline.drop([
        "text/html": "<a href=\(link)><img src=\(server.url("/x.png"))></a>".bytes
      ]).map(\.page) == [link])
  }

  @Test func failuresSayWhy() async throws {
    let secret = try pipeline.scratch.write("secret.png", red)
    let cases = [
      (server.url("/gone.png"), "The server answered 404 Not Found"),
      (
        server.route("/403") { $0.reply(403, "<html>No".bytes) },
        "The server answered 403 Forbidden"
      ),
      (
        server.route("/loop") { $0.reply(302, headers: ["Location": "/loop"]) }, "limit of 10 times"
      ),
      (
        server.route("/local") { $0.reply(301, headers: ["Location": secret.uri]) },
        "which is not on the web"
      ),
      (
        server.route("/cut") { [red] in
          $0.reply(200, red.dropLast(40), headers: ["Content-Length": "\(red.count)"])
        }, "connection broke"
      ),
      (server.route("/busy") { $0.reply(429) }, "answered 429 Too Many Requests"),
      (server.serve("/text", "hello".utf8), "not a picture"), (server.serve("/empty", []), "empty"),
      (
        server.route("/huge") { $0.begin(headers: ["Content-Length": "99999999999"]) },
        "over the limit of 16.0"
      ),
      (
        server.serve(
          "/large", red + [UInt8](repeating: 0, count: 20_000),
          headers: ["Content-Length": "9999999999"]),
        "over the limit of 1.0"
      ),
    ]
    for (address, reason) in cases {
      #expect(await pipeline.failure(address).contains(reason), "\(address)")
    }
    server.stop()
    #expect(await pipeline.failure(server.url("/a.png")).contains("refused the connection"))
  }

  @Test func retriesAreBoundedAndHonourRetryAfter() async throws {
    let count = Atomic(0)
    let busy = server.route("/busy") { [red] in
      $0.reply(
        count.add(1, ordering: .relaxed).newValue < 3 ? 429 : 200, red,
        headers: ["Retry-After": "7"])
    }
    #expect(try await pipeline.load(busy).has(red))
    #expect(await pipeline.failure(server.route("/down") { $0.reply(500) }).contains("500"))
    #expect(
      await pipeline.failure(
        server.route("/later") {
          $0.reply(503, headers: ["Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"])
        }
      ).contains("asks to wait"))
    #expect(
      pipeline.waits.all.withLock { $0 } == [7, 7, 1, 2].map { .seconds($0) }
        && server.requests.count == 7)
  }

  @Test func anEndlessResponseMeetsTheLimitAndLeavesNoFile() async throws {
    let small = try Pipeline(byteLimit: 1 << 20)
    for (head, reason) in [
      (red, "The file is over the limit of 1.0"), ("<html>".bytes, "within the limit of 4.0"),
    ] {
      let address = small.server.route("/endless") { request in
        request.begin()
        request.send(head)
        for _ in 0..<20_000 where !request.send(Array(repeating: 32, count: 1 << 16)) { return }
      }
      #expect(await small.failure(address).contains(reason))
    }
    #expect(try FileSystem.entries(of: small.scratch["library/staging"]).isEmpty)
  }

  @Test func aServerThatDripsMeetsTheTotalTimeout() async throws {
    let brief = try Pipeline { $0.totalSeconds = 1 }
    let address = brief.server.route("/drip") { request in
      request.begin()
      for _ in 0..<1200 where request.send([0]) { usleep(50_000) }
    }
    #expect(await brief.failure(address).contains("longer than the limit of 1 second"))
  }

  @Test func aServerThatSaysNothingIsGivenUpOn() async throws {
    let brief = try Pipeline { $0.idleSeconds = 2 }
    let address = brief.server.route("/mute") { $0.waitForClose() }
    #expect(await brief.failure(address) == "The server sent nothing for 2 seconds.")
  }

  @Test func oneServerGetsFourConnectionsAtATime() async throws {
    let gate = server.hold("/a.png", red)
    async let loaded = withTaskGroup { group in
      for _ in 0..<7 { group.addTask { await pipeline.failure(server.url("/a.png")) } }
      return await group.reduce(into: []) { $0.append($1) }
    }
    try await eventually("four requests") { server.requests.count >= 4 }
    // Another name for the same machine is another host, and passes the queue.
    server.serve("/b.png", blue)
    #expect(try await pipeline.load("http://localhost:\(server.port)/b.png").has(blue))
    #expect(server.requests.count == 5)
    gate.open()
    #expect(await loaded == Array(repeating: "loaded a", count: 7))
  }

  @Test func anUntrustedCertificateIsRefused() async throws {
    let tls = try await SecureServer()
    #expect(
      await pipeline.failure(tls.url("/a.png"))
        == "The certificate of 127.0.0.1 cannot be trusted.")
    withExtendedLifetime(tls) {}
  }
}

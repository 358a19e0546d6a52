import Synchronization
import TestSupport
import Testing

@testable import Importing

/// Which copy of a picture is asked for, how, and what is said when a smaller one is kept.
struct BetterCopyTests {
  func candidates(_ url: String) -> [String] {
    SourceReference(url)?.plan.candidates.compactMap(\.url) ?? []
  }

  @Test(arguments: [
    "<picture><source srcset='/big.png 1400w, /small.png 300w'><img alt='Pier'></picture>",
    "<picture><source type='image/x-new' srcset='/new 2000w'><source srcset='/big.png 1400w'><img src='/small.png'></picture>",
    "<picture><source data-srcset='/big.png 2x'><img src='/small.png'></picture>",
    "<img src='/small.png' data-lazy-srcset='/small.png 300w, /big.png 1400w'>",
    "<img src='/small.png' data-lazy='true' nitro-lazy-src='/big.png' data-placeholder-src='/new'>",
    "<img src='/small.png' data-src='/small.png' data-orig-file='/big.png'>",
    "<video poster='/small.png'><source src='/new' type='video/ogg'><source src='/big.png' type='video/mp4'><img src='/small.png'></video>",
    "<video src='blob:x' poster='/big.png'></video>",
  ])
  func aSelectionGivesTheLargestCopyOfEachPicture(element: String) async throws {
    let pipeline = try Pipeline()
    pipeline.server.serve("/big.png", Pictures.png(1, width: 1400))
    pipeline.server.serve("/small.png", Pictures.png(1, width: 300))
    pipeline.server.serve("/new", Pictures.png(1, width: 10))
    let html = "<base href='\(pipeline.server.url("/"))'>\(element)<p>text</p>\(element)"
    #expect(
      try await pipeline.drop(["text/html": html.bytes]).map(\.original.facts.width) == [
        1400, 1400,
      ])
  }

  @Test func mediaWikisOriginalIsTriedOnlyWhereItIsTheSamePicture() {
    let thumbs = "https://thumb.wikimedia.org/w/thumb/a/ab/"
    #expect(
      candidates(thumbs + "X.tif/lossy-page1-600px-X.tif.jpg").first
        == "https://upload.wikimedia.org/w/a/ab/X.tif")
    for name in [
      "X.tif/lossy-page3-600px-X.tif.jpg", "X.svg/langde-600px-X.svg.png",
      "X.webm/600px--X.webm.jpg", "X.pdf/page1-600px-X.pdf.jpg",
    ] {
      #expect(candidates(thumbs + name) == [thumbs + name])
    }
  }

  @Test func pinterestsOtherExtensionsAreTriedAndThenItsLargestThumbnail() {
    let paths = candidates("https://i.pinimg.com/236x/a/b.jpg").map {
      $0.dropFirst("https://i.pinimg.com/".count)
    }
    #expect(
      paths == [
        "originals/a/b.jpg", "originals/a/b.png", "originals/a/b.webp", "originals/a/b.gif",
        "736x/a/b.jpg", "236x/a/b.jpg",
      ])
  }

  @Test func onlyAKeptCopyThatIsSmallerIsMarked() async throws {
    let pipeline = try Pipeline()
    let (missing, other) = (
      pipeline.server.url("/originals/a.jpg"),
      pipeline.server.serve("/originals/a.png", Pictures.png(1))
    )
    let small = pipeline.server.serve("/236x/a.jpg", Pictures.png(2))
    let kept = try await pipeline.importer.load(
      ImportPlan(candidates: [.guess(missing), .download(small)]))
    #expect(kept.largerCopies == [missing] && kept.warnings.count == 1)
    let original = try await pipeline.importer.load(
      ImportPlan(candidates: [.guess(missing), .guess(other), .download(small)]))
    #expect(original.largerCopies.isEmpty && original.warnings.isEmpty)
  }

  @Test func anOriginalThatIsRefusedOnceIsAskedForAgain() async throws {
    let pipeline = try Pipeline()
    let asked = Atomic(0)
    pipeline.server.route("/a/ab/X.png") {
      $0.reply(
        asked.add(1, ordering: .relaxed).newValue == 1 ? 429 : 200, Pictures.png(1, width: 1400))
    }
    let thumbnail = pipeline.server.serve(
      "/thumb/a/ab/X.png/300px-X.png", Pictures.png(1, width: 300))
    #expect(try await pipeline.load(thumbnail).original.facts.width == 1400)
  }

  @Test func anotherOriginLearnsOnlyTheOriginOfThePage() async throws {
    let (pipeline, elsewhere) = (try Pipeline(), try WebServer())
    let page = pipeline.server.url("/album?token=secret")
    let foreign = elsewhere.serve("/b.png", Pictures.png(1))
    let redirect = pipeline.server.route("/a.png") { $0.reply(302, headers: ["Location": foreign]) }
    _ = try await pipeline.importer.load(ImportPlan(candidates: [.download(redirect)], page: page))
    #expect(pipeline.server.requests.map { $0.headers["referer"] } == [page])
    #expect(elsewhere.requests.map { $0.headers["referer"] } == [pipeline.server.url("/")])
  }

  /// The server's clock moves only by the pauses between requests, so nothing here waits.
  @Test(arguments: [429, 503])
  func aHostThatLimitsTheRateIsSlowedAndAllArrive(status: Int) async throws {
    let state = Mutex<(now: Duration, served: [Duration], pauses: Int)>((.zero, [], 0))
    let pipeline = try Pipeline { settings in
      settings.wait = { duration in state.withLock { $0.now += duration / 16 } }
      settings.pause = { _ in
        state.withLock {
          $0.now += .milliseconds(100)
          $0.pauses += 1
        }
      }
    }
    let url = pipeline.server.route("/a.png") { request in
      let isAllowed = state.withLock { state in
        guard state.served.count(where: { $0 > state.now - .seconds(3) }) < 10 else { return false }
        state.served.append(state.now)
        return true
      }
      request.reply(isAllowed ? 200 : status, Pictures.png(1))
    }
    for number in 0..<30 { _ = try await pipeline.load("\(url)?\(number)") }
    #expect(state.withLock { $0.served.count == 30 && $0.pauses > 0 })
  }

  @Test(arguments: [
    ("http://a.example/p.png,The pier, at dusk", "http://a.example/p.png", "The pier, at dusk"),
    ("1. http://a.example/p.png - The pier", "http://a.example/p.png", "The pier"),
    ("http://a.example/photo/12 The pier", "http://a.example/photo/12", "The pier"),
    ("http://a.example/p.png?crop=0,9;The pier", "http://a.example/p.png?crop=0,9", "The pier"),
    ("7\tThe pier\thttp://a.example/p.png", "http://a.example/p.png", "The pier"),
    (
      "[![The pier](http://a.example/p_(1).png \"t\")](http://a.example/)",
      "http://a.example/p_(1).png", "The pier"
    ),
    ("http://a.example/w_300,h_200/my pier.png", "http://a.example/w_300,h_200/my%20pier.png", nil),
    (
      "http://a.example/Paris,_France.jpg Eiffel tower", "http://a.example/Paris,_France.jpg",
      "Eiffel tower"
    ),
    ("http://a.example/p?fm=jpg,webp Sunset", "http://a.example/p?fm=jpg,webp", "Sunset"),
    ("http://a.example/p.jpg;session=1", "http://a.example/p.jpg;session=1", nil),
    ("http://a.example/get?name=my cat", "http://a.example/get?name=my%20cat", nil),
    ("http://a.example/p.png?crop=0,9", "http://a.example/p.png?crop=0,9", nil),
    ("http://a.example/p.png,q_80/x", "http://a.example/p.png,q_80/x", nil),
  ])
  func aLineIsCutOnlyWhereItsAddressEnds(line: String, address: String, title: String?) {
    let plans = ListLine.plans(on: line.bytes)
    #expect(plans.map(\.source) == [address] && plans.first?.caption == title)
  }
}

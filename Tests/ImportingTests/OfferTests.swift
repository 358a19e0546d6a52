import GLibBridge
import GalleryModel
import Posix
import TestSupport
import Testing

@testable import Importing

struct OfferTests {
  func candidates(_ payloads: KeyValuePairs<String, [UInt8]>) throws -> [Candidate] {
    try offer(payloads).plans().flatMap(\.candidates)
  }

  @Test func aListIsDecodedOnceAndKeepsItsOrder() throws {
    let list =
      "# a comment\r\nfile:///p/%D0%AF%20a+b.png\r\nfile:///p/100%25%2520%23.png\r\nfile://localhost/p/Я 100% #2.PNG\r\nFILE:/p/%FF.jpg\r\n"
    let plans = try offer(["text/uri-list": list.bytes]).plans()
    #expect(plans.map(\.title) == ["Я a+b", "100%%20#", "Я 100% #2", "\u{FFFD}"])
    #expect(plans.last?.candidates == [.file("file:///p/%FF.jpg")])
  }

  @Test(arguments: 0..<80)
  func textReadsTheSameHoweverItWasWritten(seed: Int) throws {
    var random = Seeded(seed)
    let spellings = [
      ["/p/é x.png", "file:///p/%C3%A9%20x.png", "FILE:///p/é x.png", "\"/p/é x.png\""],
      ["http://h.test/画.JPG?a=1", "HTTP://h.test/%E7%94%BB.JPG?a=1", "<http://h.test/画.JPG?a=1>"],
    ]
    let end = random.pick(["\n", "\r\n", "\r", "\n\n", " \t\r\n"])
    let lines = spellings.map { random.pick(["", "  ", "\u{A0}"]) + random.pick($0) }
    let text =
      random.pick(["", end]) + lines.joined(separator: end)
      + random.pick(["", end, "\0", end + "\0"])
    let type = random.pick(["text/uri-list", "text/plain", "UTF8_STRING"])
    let marked = "\u{FEFF}" + text
    let bytes = random.pick([text.bytes, marked.bytes, marked.littleEndian, marked.bigEndian])
    let plans = try Offer(types: [type], payloads: [type: bytes]).plans()
    #expect(
      plans.flatMap(\.candidates) == [
        .file("file:///p/%C3%A9%20x.png"), .download("http://h.test/%E7%94%BB.JPG?a=1"),
      ])
  }

  @Test(arguments: [
    ("http://h.test/1\thttp://h.test/2 <http://h.test/3>", "1 2 3"),
    ("- http://h.test/1\n• http://h.test/2\n10. http://h.test/3", "1 2 3"),
    ("http://h.test/1, http://h.test/2;", "1 2"), ("- http://h.test/a b.png", "a%20b.png"),
    ("http://h.test/a b.png", "a%20b.png"), ("To log in, open http://h.test/once", ""),
  ])
  func aListMayHaveBulletsAndShareLinesButASentenceIsNoList(text: String, paths: String) throws {
    #expect(
      try candidates(["text/plain": text.bytes])
        == paths.split(separator: " ").map { .download("http://h.test/\($0)") })
  }

  @Test(arguments: ["copy", "cut"])
  func aFileManagersClipboardIsAListOfFiles(verb: String) throws {
    #expect(
      try candidates([
        "x-special/gnome-copied-files": "\(verb)\nfile:///a.png\nsmb://host/b.png".bytes
      ]) == [.file("file:///a.png"), .file("smb://host/b.png")])
  }

  @Test(arguments: [
    "https://g.test/imgres?imgurl=PIC&imgrefurl=PAGE&h=1",
    "https://g.test/imgres?w=1&imgrefurl=PAGE&imgurl=PIC",
    "https://b.test/images/search?view=detail&mediaurl=PIC&purl=PAGE",
    "https://p.test/pin/create?url=PAGE&media=PIC",
    "https://y.test/images/search?img_url=PIC&rurl=PAGE",
  ])
  func aSearchWrapperGivesThePictureAndItsPage(template: String) throws {
    let address = template.replacing(
      "PIC", with: "https%3A%2F%2Fh.test%2Fa%2522b.jpg%3Fx%3D1%26y%3D2"
    ).replacing("PAGE", with: "https%3A%2F%2Fh.test%2Fpost")
    let plan = try #require(SourceReference(address)).plan
    #expect(
      plan.candidates.first == .download("https://h.test/a%22b.jpg?x=1&y=2")
        && plan.page == "https://h.test/post")
  }

  @Test(arguments: [
    (
      "https://upload.wikimedia.org/wikipedia/commons/thumb/a/ab/X.jpg/600px-X.jpg",
      "https://upload.wikimedia.org/wikipedia/commons/a/ab/X.jpg"
    ),

    ("https://preview.redd.it/a-title-v0-abc.jpg?width=640&s=9", "https://i.redd.it/abc.jpg"),
  ])
  func aKnownThumbnailTriesItsOriginalFirst(thumbnail: String, original: String) throws {
    #expect(
      try candidates(["text/uri-list": thumbnail.bytes]) == [
        .guess(original), .download(thumbnail),
      ])
  }

  @Test func htmlGivesThePictureWithItsEntitiesDecodedAndTheLinkAsItsPage() throws {
    let html =
      #"<A HREF="http://h.test/page.html"><IMG alt="R&amp;D &eacute;" SRC='p.jpg?a=1&amp;b=2'></a>"#
    let plans = try offer([
      "text/html": html.bytes, "text/x-moz-url-priv": "http://h.test/in/x".littleEndian,
    ]).plans()
    #expect(plans.flatMap(\.candidates) == [.download("http://h.test/in/p.jpg?a=1&b=2")])
    #expect(plans.first?.page == "http://h.test/page.html" && plans.first?.title == "R&D é")
  }

  @Test func aSelectionGivesEachPictureAtItsLargestAndNoStandIn() throws {
    let html = """
      <img src="data:image/gif;base64,R0lG" data-src="//h.test/lazy"><img width=1 height=1 src=//h.test/dot>
      <img src=//h.test/small srcset="//h.test/small 400w, //h.test/large 1400w">
      <img src=//h.test/thumb/a/ab/X.jpg/2px-X.jpg srcset="//h.test/thumb/a/ab/X.jpg/4px-X.jpg 2x">
      <img src=//h.test/fluid width=0 height=0 style="width:100%">
      <a href="//h.test/render?mark=http://h.test/logo.png"><img src=//h.test/t></a>
      """
    #expect(
      try offer(["text/html": html.bytes]).plans().map(\.candidates) == [
        [.download("https://h.test/lazy")],
        [.guess("https://h.test/large"), .download("https://h.test/small")],
        [
          .guess("https://h.test/a/ab/X.jpg"), .guess("https://h.test/thumb/a/ab/X.jpg/4px-X.jpg"),
          .download("https://h.test/thumb/a/ab/X.jpg/2px-X.jpg"),
        ],
        [.download("https://h.test/fluid")],
        [
          .guess("https://h.test/render?mark=http://h.test/logo.png"),
          .download("https://h.test/t"),
        ],
      ])
  }

  @Test func htmlIsReadNoDeeperThanBrowsersNestIt() {
    func images(inside opening: String) -> Int {
      HTMLScan(utf8: (opening + "<img src=a>").bytes).images.count
    }
    #expect(images(inside: String(repeating: "<div>", count: 600)) == 1)
    #expect(images(inside: String(repeating: "<p>a<br><li><b></b>", count: 3000)) == 1)
    #expect(images(inside: String(repeating: "<div>", count: 3000)) == 0)
  }

  @Test(arguments: ["text/uri-list", "text/plain", "text/html"])
  func aDataURIIsDecodedAndNotKeptAsTheSource(type: String) throws {
    let uri = "DATA:image/jpeg;base64,_9j-%2BA"
    let plans = try Offer(
      types: [type], payloads: [type: (type == "text/html" ? "<img src=\"\(uri)\">" : uri).bytes]
    ).plans()
    #expect(
      plans == [ImportPlan(candidates: [.bytes([0xFF, 0xD8, 0xFE, 0xF8])])]
        && plans.first?.title == "Picture")
  }

  @Test func webContentCanNeverNameALocalFile() throws {
    let file = "file:///home/me/secret.png"
    let offers = [
      offer([
        "text/html": "<img src=\"\(file)\"><img src=/home/me/secret.png><a href=\(file)>".bytes
      ]),
      offer([
        "text/html": "<base href=file:///home/me/><a href=smb://h/s.png><img src=secret.png></a>"
          .bytes
      ]),
      offer(["text/x-moz-url": file.littleEndian, "text/plain": file.bytes]),
      offer([
        "text/plain": "/home/me/secret.png".bytes,
        "chromium/x-renderer-taint": "http://h.test".bytes,
      ]),
      offer([
        "text/uri-list": file.bytes, "text/x-moz-url": "http://h.test/a.png".littleEndian,
        "application/x-moz-custom-clipdata": "text/uri-list \(file)".littleEndian,
      ]),
    ]
    for offer in offers {
      #expect(
        try !offer.plans().flatMap(\.candidates).contains {
          if case .file = $0 { true } else { false }
        })
    }
  }

  @Test func tooManyItemsAreRefusedByTheLimitsName() {
    let list = String(repeating: "/a\n", count: 2 * Limits.itemsInDrop + 9)
    #expect(throws: OfferError.tooManyItems) {
      try offer(["text/uri-list": list.bytes]).plans()
    }
  }

  @Test func namesSortAsPeopleCount() {
    let sorted = [
      "1.png", "a.png", "A2.png", "a09.png", "a10.png", "a99999999999999999999999.png", "a 2.png",
      "a 10.png", "B.png",
    ]
    #expect(sorted.reversed().sorted { NaturalOrder($0) < NaturalOrder($1) } == sorted)
  }

  @Test(arguments: 0..<20)
  func anyPathSurvivesTheTripThroughAURI(seed: Int) {
    var random = Seeded(seed)
    let path = FilePath(bytes: "/".bytes + random.bytes(40).filter { $0 != 0 })
    #expect(FileURI.path(of: path.uri) == path)
  }

  @Test(arguments: 0..<10)
  func damagedOffersGivePlansThatAreStillWellFormed(seed: Int) throws {
    var random = Seeded(seed)
    let sound = [
      #"<a href="http://u:p@h.test:8/imgres?imgurl=http%3A%2F%2Fx.test%2Fa.jpg#f"><img srcset="/a,b 2x, //c.test/d 9w" src="data:;base64,QUJD"></a>"#
        .bytes,
      "https://[::1]:80/thumb/a/ab/X.jpg/6px-X.jpg\r\nfile:///a%2".bytes,
      "http://ünï.test/a b?c\ntitle".littleEndian,
    ]
    for _ in 0..<150 {
      let types = ["text/html", "text/uri-list", "text/x-moz-url"].filter { _ in
        random.below(2) == 0
      }
      let payloads = Dictionary(
        uniqueKeysWithValues: types.map { ($0, random.mutate(random.pick(sound))) })
      for plan in try Offer(types: types, payloads: payloads).plans() {
        #expect(!plan.title.isEmpty && (!plan.candidates.isEmpty || types.contains("text/html")))
        for case .download(let address) in plan.candidates {
          #expect(WebURL(address)?.text == address)
        }
      }
    }
  }
}

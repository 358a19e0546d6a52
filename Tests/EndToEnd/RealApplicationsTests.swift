import DragDrop
import Foundation
import Hashing
import Posix
import TestSupport
import Testing

/// Drags from and to real browsers and file managers. `make test-apps` installs them, and runs this
/// with loopback as the only network.
@MainActor
@Suite(
  .enabled(if: ProcessInfo.processInfo.environment["SALON_TEST_APPS"] != nil, "run make test-apps"))
struct RealApplicationsTests {
  struct Case {
    let html: String
    /// What must arrive, by title.
    let pictures: [(title: String, bytes: [UInt8])]
    /// Firefox can give only a copy of its own making.
    var isPrivate = false
  }

  func cases(on server: WebServer, scratch: Scratch) async throws -> [Case] {
    var color: UInt32 = 0x203040
    func serve(_ name: String, isPrivate: Bool = false) -> (title: String, bytes: [UInt8]) {
      color += 0x100810
      let bytes = Pictures.png(color, width: 200, height: 160)
      server.route("/\(name).png") {
        $0.reply(isPrivate && $0.headers["cookie"] == nil ? 403 : 200, bytes)
      }
      return (name, bytes)
    }
    try await Program.succeed(
      "vips", ["gaussnoise", "\(scratch["big.jpg[Q=95]"])", "3000", "2000"])
    let big = try FileSystem.contents(of: scratch["big.jpg"])
    let gif = try await FileSystem.contents(
      of: Pictures.vips(
        "copy", scratch.write("q.png", Pictures.quarters), scratch["a.gif[page-height=40]"]))
    server.serve("/big.jpg", big)
    server.serve("/animated.gif", gif)
    _ = (serve("small"), serve("fallback"))
    let inline = serve("inline").bytes
    return [
      Case(html: "<img src=/plain.png alt=Café>", pictures: [("Café", serve("plain").bytes)]),
      Case(html: "<a href=/article.html><img src=/linked.png></a>", pictures: [serve("linked")]),
      Case(html: "<a href=/full.png><img src=/small.png></a>", pictures: [serve("full")]),
      Case(
        html: "<a href=/text.png style='display:block;height:80px'>A text link</a>",
        pictures: [serve("text")]),
      Case(html: "<img src=/fallback.png srcset='/large.png 1x'>", pictures: [serve("large")]),
      Case(
        html: "<img src='data:image/png;base64,\(Data(inline).base64EncodedString())'>",
        pictures: [("Picture", inline)]),
      Case(
        html:
          "<img id=b><script>fetch('/blob.png').then(r=>r.blob()).then(x=>b.src=URL.createObjectURL(x))</script>",
        pictures: [("Picture", serve("blob").bytes)], isPrivate: true),
      Case(
        html: "<img src=/login.png>", pictures: [serve("login", isPrivate: true)], isPrivate: true),
      Case(html: "<img src=/animated.gif>", pictures: [("animated", gif)]),
      Case(html: "<img src=/big.jpg>", pictures: [("big", big)]),
      Case(
        html: """
          <span id=s style='font-size:60px'>Two<img src=/one.png style='width:9px;height:9px'><img src=/two.png style='width:9px;height:9px'></span>
          <script>onkeydown=()=>getSelection().selectAllChildren(s)</script>
          """, pictures: [serve("one"), serve("two")]),
    ]
  }

  @Test(arguments: ["firefox-esr", "chromium"], Backend.usual)
  func aBrowsersPictureOnTheSearchFieldFindsItsLike(browser: String, backend: Backend) async throws
  {
    let desktop = try await Desktop(backend)
    try await desktop.add("ABC")
    try await desktop.openSalon("--model", "\(TinyModel.folder())")
    try await desktop.expect("ABC")
    let server = try WebServer()
    server.serve("/c.png", Pictures.png(try #require(Desktop.colors["C"]), width: 50))
    let corner = try await desktop.open(browser, page: "<img src=/c.png>", from: server)
    try await desktop.click(desktop.locate("Filter"))
    let menu = try await desktop.locate("Stars")
    try await desktop.drag(
      from: Point(x: corner.x + 30, y: corner.y + 30), to: Point(x: menu.x + 150, y: menu.y - 36))
    try await desktop.hear("Similar Pictures")
    try await desktop.wait(for: "C first") {
      try await desktop.cells(in: desktop.display.screenshot()).first?.title == "C"
    }
    try await desktop.expectSaved("ABC")
  }

  @Test(arguments: ["firefox-esr", "chromium"], Backend.usual)
  func everyKindOfBrowserDragBringsTheRightPicture(browser: String, backend: Backend) async throws {
    let desktop = try await Desktop.showing("", on: backend, preferences: #""cellSize":100"#)
    let server = try WebServer()
    let cases = try await cases(on: server, scratch: desktop.home)
    let corner = try await desktop.open(
      browser, page: cases.map { "<div>\($0.html)</div>" }.joined(), from: server)
    var count = 0
    for (index, item) in cases.enumerated() {
      try await desktop.click(Point(x: 480, y: 560))
      if item.pictures.count > 1 { try await desktop.display.press("s") }
      let start = Point(
        x: corner.x + Double(index % 4) * 125 + 40,
        y: corner.y + Double(index / 4) * 110 + (item.html.contains("text") ? 10 : 35))
      try await desktop.drag(from: start, to: Desktop.emptySpace)
      count += item.pictures.count
      let saved = try await desktop.wait(for: "the drop of \(item.html.prefix(40))") {
        let saved = try await desktop.salon.pictures()
        return saved.count == count && saved.allSatisfy { $0.state != "loading" }
          ? saved.suffix(item.pictures.count) : nil
      }
      #expect(
        saved.map(\.title) == item.pictures.map(\.title) && saved.allSatisfy { $0.state == "ready" }
      )
      if !(item.isPrivate && browser == "firefox-esr") {
        #expect(saved.map(\.sha256) == item.pictures.map { SHA256.hash($0.bytes) })
      }
    }
    try await desktop.record("\(browser)-\(backend)")
    try await desktop.quitSalon()
  }

  @Test(arguments: ["firefox-esr", "chromium"])
  func anExportedPageShowsThePicturesInOrderAndHasALightbox(browser: String) async throws {
    let desktop = try await Desktop.showing("ABC")
    try await desktop.salon.run("rename", "Gallery 1", "cases")
    try await desktop.salon.run("export", "cases", "\(desktop.home["site"])", "--format", "html")
    try await desktop.quitSalon()
    try await desktop.start(browser, at: desktop.home["site/index.html"].uri)
    let cells = try await desktop.see(order: "ABC", window: Desktop.otherFrame)
    try await desktop.click(#require(cells["A"]).center)
    try await desktop.see(order: "A", window: Desktop.otherFrame)
    try await desktop.display.press("Right")
    try await desktop.see(order: "B", window: Desktop.otherFrame)
  }

  @Test(arguments: ["firefox-esr", "chromium"])
  func anExportedPageWorksOnAPhoneAndADesktop(browser: String) async throws {
    try await WebPageChecks(browser: browser).theLightboxWorksAtEveryWidth()
  }

  @Test(arguments: ["firefox-esr", "chromium"], Backend.usual)
  func anUploadFieldGetsTheOriginal(browser: String, backend: Backend) async throws {
    try await BrowserChecks(backend, browser).anUploadGetsTheOriginal()
  }

  @Test(arguments: Backend.usual)
  func fortyDragsInARowAllArriveOnALoadedMachine(backend: Backend) async throws {
    try await BrowserChecks(backend, "firefox-esr").dragsInARowAllArrive(count: 40, isLoaded: true)
  }

  @Test(arguments: [
    ("nautilus", Backend.x11), ("nautilus", .wayland), ("dolphin", .x11), ("dolphin", .wayland),
    ("pcmanfm", .x11),
  ])
  func aFileManagersSelectionArrivesInOrder(application: String, backend: Backend) async throws {
    let desktop = try await Desktop.showing("", on: backend)
    try desktop.files("AB", in: "photos")
    try desktop.files("C", in: "photos/zone")
    try desktop.launch(application, ["\(desktop.home["photos"])"])
    try await desktop.display.place("^photos", at: Rect(x: 0, y: 0, width: 550, height: 600))
    try await Task.sleep(for: .seconds(3))
    try await desktop.click(Point(x: 480, y: 500))
    try await desktop.display.press("ctrl+a")
    var start = application == "nautilus" ? Point(x: 100, y: 125) : Point(x: 190, y: 117)
    if application == "dolphin" {
      // Its layout depends on the fonts and the user, but the last selected name is easy to find.
      let names = try await desktop.see("the selection") {
        $0.boxes(of: [0x308CC6], in: Rect(x: 290, y: 150, width: 250, height: 380))[0x308CC6]
      }
      start = Point(x: names.x + 14, y: names.maxY - 5)
    }
    try await desktop.drag(from: start, to: Desktop.emptySpace)
    try await desktop.see("the pictures") {
      ["ABC", "CAB"].contains(String(desktop.cells(in: $0).map(\.title)))
    }
    try await desktop.record("\(application)-\(backend)")
    try await desktop.quitSalon()
  }
}

import Posix
import TestSupport
import Testing

/// Poppler and qpdf read the PDFs.
struct ExportedPagesTests {
  let delivery: Delivery

  init() throws { delivery = try Delivery() }

  func pages(of pdf: FilePath) async throws -> [String] {
    try await delivery.output("pdftotext", "\(pdf)", "-").split(
      separator: "\u{C}", omittingEmptySubsequences: false
    ).dropLast().map {
      // Poppler 25 leaves a ligature as one character.
      $0.split(whereSeparator: \.isWhitespace).joined(separator: " ").replacing("ﬁ", with: "fi")
    }
  }

  @Test func aBookHasACoverFacingPagesBookmarksAndLinks() async throws {
    let server = try WebServer()
    try await delivery.add([(30, 40), (30, 40)])
    try await delivery.run(["add", "G", server.serve("/it's.png", Pictures.png(7))])
    try await delivery.run(["section", "G", "Früh (1) \\", "--before", "2"])
    try await delivery.run(["new", "Inner", "--in", "G"])
    try await delivery.add([(30, 40)], to: "Inner")
    try await delivery.run(["section", "Inner", "Deep", "--before", "4"])
    let pdf = try await delivery.export(
      "a.pdf", "--layout", "book", "--cover", "--captions", "--numbers", "--credits", "--nested",
      "--landscape",
      "--title", "<i>Office</i>", "--author", "The Studio", "--date", "Spring")
    let texts = try await pages(of: pdf)
    #expect(texts.count == 6 && texts[0] == "<i>Office</i> The Studio Spring" && texts[1] == "")
    #expect(texts[3] == "Früh (1) \\ 2 P2 4 <i>Office</i>" && texts[4].contains("127.0.0.1"))
    let info = try await delivery.output("pdfinfo", "\(pdf)")
    #expect(info.contains(/Author: +The Studio/) && info.contains("841.89 x 595.28"))
    #expect(try await delivery.output("pdfinfo", "-url", "\(pdf)").contains("/it%27s.png"))
    try await Program.succeed("qpdf", ["--check", "\(pdf)"])
    let structure = try await delivery.output("qpdf", "--json", "\(pdf)").filter {
      !$0.isWhitespace
    }
    #expect(structure.contains(#""/PageLayout":"/TwoPageRight""#))
    #expect(structure.contains(/"destpageposfrom1":4,"kids":\[\],[^}]*"title":"Früh/))
    #expect(structure.contains(/"kids":\[\{[^}]*"title":"Deep"\}\],[^}]*"title":"Inner"/))
  }

  @Test func withoutNewOptionsEachPictureHasOnePageAndNoWords() async throws {
    try await delivery.add([(30, 40), (40, 30), (400, 3)])
    #expect(try await pages(of: delivery.export("a.pdf", "--layout", "single")) == ["", "", ""])
  }

  @Test func onlyAContactSheetPrintsANameThatACameraGave() async throws {
    try await delivery.add([(30, 40), (40, 30)])
    try await delivery.run(["edit", "1", "--title", "DSC_4129"])
    let plates = try await delivery.export("a.pdf", "--layout", "single", "--captions")
    #expect(try await pages(of: plates).map { $0.contains(/DSC|P2/) } == [false, true])
    let sheet = try await delivery.export("b.pdf", "--layout", "sheet", "--captions")
    #expect(try await pages(of: sheet)[0].contains("DSC_4129"))
  }

  @Test func aJPEGThatNeedsNoChangeGoesInAsItIs() async throws {
    try await delivery.add([(1500, 1000), (1500, 1000)], as: "jpg")
    try await delivery.run(["edit", "2", "--rotate", "90"])
    for layout in ["single", "sheet"] {
      let pdf = try await delivery.export(layout + ".pdf", "--layout", layout, "--columns", "6")
      try await Program.succeed("pdfimages", ["-j", "\(pdf)", "\(delivery.home[layout])"])
    }
    #expect(
      try FileSystem.contents(of: delivery.home["single-000.jpg"])
        == FileSystem.contents(of: delivery.home["in/P1.jpg"]))
    #expect(try await delivery.size(of: delivery.home["single-001.jpg"]) == "1000x1500")
    #expect(try await delivery.size(of: delivery.home["sheet-000.jpg"]) == "563x375")
  }

  @Test func aMoodBoardHasItsSizeBackgroundAndFormat() async throws {
    try await delivery.add([(40, 30), (30, 40), (40, 30)])
    let board = try await delivery.export(
      "a.webp", "--shape", "wide", "--size", "640", "--background", "#f00", "--title", "T")
    #expect(try await delivery.tags(of: board)["File:FileType"]?.hasSuffix("WEBP") == true)
    #expect(try await delivery.size(of: board) == "640x360")
    #expect(
      try await zip(delivery.pixel(3, 3, of: board), [255, 0, 0]).allSatisfy { abs($0 - $1) < 9 })
  }

  @Test func aWebPageKeepsItsFilesAndAddsOneForWhatMoves() async throws {
    try await delivery.add([(1500, 1000)], as: "jpg")
    try await delivery.run(["add", "G", "\(Project.fixture("vp9.webm"))"])
    let site = try await delivery.export("a.html")
    #expect(
      try await delivery.files(in: site)
        == ["index.html"]
        + ["001-large.jpg", "001-small.jpg", "002-large.jpg", "002-moving.webm", "002-small.jpg"]
        .map { "pictures/" + $0 })
    let page = try delivery.text(site.appending("index.html"))
    #expect(page.contains(#"srcset="pictures/001-small.jpg 750w, pictures/001-large.jpg 1500w""#))
    #expect(
      page.contains(#"<a href="pictures/002-moving.webm">"#) && !page.contains("<figcaption>"))
    #expect(try await delivery.size(of: site.appending("pictures/001-small.jpg")) == "750x500")
  }

  @Test func everyTextOfAWebPageStaysText() async throws {
    let text = "</script><u onclick='x'>\"&"
    try await delivery.add([(4, 3), (4, 3)])
    try await delivery.run(["edit", "1", "--title", text, "--note", "secret"])
    for id in ["1", "2"] { try await delivery.run(["section", "G", text + id, "--before", id]) }
    let site = try await delivery.export(
      "a.html", "--captions", "--numbers", "--title", text, "--intro", "\(text)\n\n\(text)",
      "--author", text)
    let page = try delivery.text(site.appending("index.html"))
    #expect(
      !page.contains("<u ") && !page.contains("secret") && page.ranges(of: "</script>").count == 1)
    #expect(
      page.ranges(of: "&lt;/script&gt;&lt;u onclick=&apos;x&apos;&gt;&quot;&amp;").count == 12)
  }
}

import Foundation
import Hashing
import Posix
import Scheduling
import TestSupport
import Testing

@testable import Exchange

struct ExportTests {
  static let titles = ["=1+1 \"x\"", "../<b>&Москва/" + String(repeating: "n", count: 300)]

  let salon: SalonCommand
  var home: Scratch { salon.home }

  /// The first picture is red and says where it was taken; the second is green.
  init() async throws {
    salon = try SalonCommand()
    let jpeg = try await FileSystem.contents(
      of: Pictures.vips(
        "copy", salon.home.write("r.png", Pictures.png(0xE00000)), salon.home["r.jpg"]))
    let xmp = Array("http://ns.adobe.com/xap/1.0/\0<exif:GPSLatitude>51N</exif:GPSLatitude>".utf8)
    let located = try salon.home.write(
      "r.jpg", jpeg[..<2] + [0xFF, 0xE1, 0, UInt8(xmp.count + 2)] + xmp + jpeg[2...])
    try await salon.run(
      "add", "G", "\(located)", "\(salon.home.write("g.png", Pictures.png(0x00E000)))")
    for (id, title) in zip(1..., Self.titles) {
      try await salon.run("edit", "\(id)", "--title", title, "--note", "one\ntwo")
    }
  }

  @discardableResult
  func export(_ name: String, _ options: String...) async throws -> Program.Outcome {
    try await salon.start(["export", "G", "\(home[name])"] + options).finish()
  }

  func text(_ name: String) throws -> String {
    String(decoding: try FileSystem.contents(of: home[name]), as: UTF8.self)
  }

  func visibleFiles(in name: String) throws -> [FilePath] {
    try FileSystem.entries(of: home[name]).filter { !$0.name.hasPrefix(".") }.sorted {
      $0.name < $1.name
    }
  }

  @Test func aFolderHasNumberedOriginalsAndATableThatRunsNoFormula() async throws {
    #expect(try await export("out").errors == "")
    let files = try visibleFiles(in: "out")
    #expect(
      files.map { $0.name.prefix(15) } == ["001 =1+1 _x_.jp", "002 __b_&Москва", "pictures.csv"])
    #expect(try FileSystem.contents(of: files[0]) == FileSystem.contents(of: home["r.jpg"]))
    #expect(
      try text("out/pictures.csv").contains(
        "\r\n\"1\",\"001 =1+1 _x_.jpg\",\"'=1+1 \"\"x\"\"\",\"one\ntwo\",\"\",\"\",\"\",\"\",\"\",\"\"\r\n"
      ))
  }

  @Test func nothingIsOverwrittenWithoutConsentAndNoOtherFolderEver() async throws {
    try home.write("a.pdf", "mine".utf8)
    try home.write("documents/001 mine.txt", "mine".utf8)
    try await Program.succeed("mkfifo", ["\(home["pipe.pdf"])"])
    for outcome in [
      try await export("pipe.pdf", "--force"), try await export("a.pdf"),
      try await export("documents", "--force"),
      try await export(".local/share/salon/originals/x"),
    ] {
      #expect(outcome.status == 1)
    }
    #expect(try text("a.pdf") == "mine" && text("documents/001 mine.txt") == "mine")
    try await export("a.pdf", "--force")
    try await export("out")
    try await export("out", "2", "--force")
    #expect(try text("a.pdf").hasPrefix("%PDF") && visibleFiles(in: "out").count == 2)
    try await export("site", "--format", "html")
    #expect(try await export("site/.", "--format", "html", "--force").status == 0)
    for (folder, added) in [("out", "out/2024 taxes.pdf"), ("site", "site/pictures/20240517.jpg")] {
      try home.write(added, "mine".utf8)
      #expect(try await export(folder, "--force").status == 1 && text(added) == "mine")
    }
  }

  /// All files are given one modification time, since some editors keep it when they save.
  @Test(arguments: [
    "out/001 =1+1 _x_.jpg", "out/4711.jpg", "out/pictures.csv", "out/prints/1.jpg",
    "out.html/index.html", "out.html/pictures/002-large.jpg",
  ])
  func anExportThatTheUserHasWorkedInIsNotReplaced(name: String) async throws {
    let folder = String(name.prefix { $0 != "/" })
    try await export(folder)
    try home.write(name, "mine".utf8)
    try await Program.succeed("find", ["\(home[folder])", "-exec", "touch", "-d@1000", "{}", "+"])
    let outcome = try await export(folder, "--force")
    #expect(outcome.status == 1 && outcome.errors.contains("have changed since"))
    #expect(try text(name) == "mine")
  }

  @Test(arguments: [nil, "out/new.jpg", "out/pictures.csv"])
  func aFileThatIsSavedWhileAnExportIsComparedCounts(name: String?) async throws {
    try await export("out")
    // File times advance in ticks.
    try await Task.sleep(for: .milliseconds(30))
    var left = 3
    let isCovered = try Checksums.cover(
      home["out"],
      hash: { path in
        let hash = try SHA256.hash(fileAt: path)
        left -= 1
        if left == 0, let name { try File(overwriting: home[name]).write([1]) }
        return hash
      }, cancellation: Cancellation())
    #expect(left == 0 && isCovered == (name == nil))
  }

  @Test(arguments: ["out/002 __b_", "out.html/pictures/002-"])
  func anExportThatWasCopiedOrThinnedOutIsReplaced(gone: String) async throws {
    let folder = String(gone.prefix { $0 != "/" })
    try await export(folder)
    let verify = ["-C", "\(home[folder])", "sha256sum", "-c", ".salon-checksums"]
    let verified = try await Program.succeed("env", verify).output
    #expect(verified.ranges(of: ": OK").count == (folder == "out" ? 3 : 5))
    for (time, file) in try FileSystem.entries(of: home[gone].parent).enumerated() {
      try await Program.succeed("touch", ["-d@\(time)", "\(file)"])
      if file.name.hasPrefix(home[gone].name) { try FileSystem.remove(file) }
    }
    #expect(try await export(folder, "--force").errors == "")
    #expect(try await Program.succeed("env", verify).output == verified)
  }

  @Test func aPrivateFolderStaysPrivateAndALinkIsFollowed() async throws {
    try FileSystem.makeDirectories(home["private"])
    try await Program.succeed("ln", ["-s", "private", "\(home["link"])"])
    #expect(
      try await export("link").status == 0 && visibleFiles(in: "private").count == 3)
    #expect(try await Program.succeed("stat", ["-c%a", "\(home["private"])"]).output == "700\n")
  }

  @Test func anUnfinishedImportFailsAnExportUntilItIsRepaired() async throws {
    let server = try WebServer()
    let gate = server.hold("/b.png", Pictures.png(2))
    let list = try home.write("list.txt", server.url("/b.png").utf8)
    let importing = try salon.start(["import", "\(list)", "--name", "H"])
    try await eventually("the request") { !server.requests.isEmpty }
    importing.send(SIGKILL)
    gate.open()
    try await salon.run("move", "1", "--copy", "--to", "H")
    #expect(try await salon.run("export", "H", "\(home["part"])").status == 1)
    #expect(try await salon.run("check").output.contains("1 picture is still to be loaded"))
    let staging = salon.library.appending("staging")
    try FileSystem.remove(staging)
    try FileSystem.replaceContents(of: staging, with: [])
    #expect(try await salon.run("check", "--repair").status == 1)
    try FileSystem.remove(staging)
    #expect(try await salon.run("check", "--repair").status == 0)
    #expect(try await salon.run("export", "H", "\(home["whole"])").status == 0)
    #expect(try visibleFiles(in: "whole").count == 3)
  }

  @Test func aPDFHasItsPaperPagesAndCaptions() async throws {
    try await export("sheet.pdf")
    try await export("single.pdf", "--layout", "single", "--paper", "letter", "--captions")
    for (name, expected) in [
      ("sheet.pdf", #/(?s)Pages: +1\n.*\(A4\)/#), ("single.pdf", #/(?s)Pages: +2\n.*\(letter\)/#),
    ] {
      #expect(try await Program.succeed("pdfinfo", ["\(home[name])"]).output.contains(expected))
    }
    #expect(
      try await Program.succeed("pdftotext", ["\(home["single.pdf"])", "-"]).output.contains(
        "Москва"))
  }

  @Test func aWebPageKeepsTextAsTextAndPublishesNoLocation() async throws {
    try await export("site", "--format", "html")
    let page = try text("site/index.html")
    #expect(
      page.contains("alt=\"../&lt;b&gt;&amp;Москва/") && !page.contains("<b>")
        && !page.contains("http"))
    let published = page.matches(of: /"(pictures\/[^" ]+)"/).map { "site/\($0.1)" }
    #expect(
      try published.count == 4 && published.allSatisfy { try !text($0).contains("GPSLatitude") }
        && text("r.jpg").contains("GPSLatitude"))
  }

  @Test(arguments: ["board.png", "board.jpg"])
  func aMoodBoardHasThePicturesInOrder(name: String) async throws {
    try await export(name)
    for (x, band) in [("600", 0), ("1900", 1)] {
      let values = try await Program.succeed("vips", ["getpoint", "\(home[name])", x, "500"]).output
        .split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
      #expect(values[band] > 200 && values[1 - band] < 30)
    }
    #expect(try text(name).contains("IHDR") == name.hasSuffix("png"))
  }

  @Test func aDocumentGivesBackTheSameGalleryAndIsNotChanged() async throws {
    try await salon.run("move", "1", "--copy")
    try await export("g.salon")
    let before = try FileSystem.contents(of: home["g.salon"])
    let other = try SalonCommand()
    #expect(
      try await other.run("import", "\(home["g.salon"])").output
        == "Imported “G”, with 3 pictures\n")
    let sent = try await salon.pictures("G")
    let received = try await other.pictures("G")
    #expect(
      sent.map { [$0.title, $0.note, $0.sha256] }
        == received.map { [$0.title, $0.note, $0.sha256] })
    #expect(
      try FileSystem.contents(of: home["g.salon"]) == before
        && FileSystem.entries(of: other.library.appending("staging")).isEmpty)
  }
}

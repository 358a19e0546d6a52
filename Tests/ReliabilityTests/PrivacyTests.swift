import Foundation
import TestSupport
import Testing

struct PrivacyTests {
  @Test func onlyTheOwnerCanReadTheLibraryWhileExportsFollowTheUmask() async throws {
    var salon = try SalonCommand()
    salon.prefix = ["sh", "-c", "umask 022; exec \"$@\"", "-"]
    try await salon.run("add", "G", "\(salon.home.write("A.png", Site.picture("A")))")
    for name in ["out", "out.html", "out.pdf", "out.jpg", "out.salon"] {
      #expect(try await salon.run("export", "G", "\(salon.home["exports-" + name])").status == 0)
    }
    func find(_ test: String) async throws -> String {
      try await Program.succeed("sh", ["-c", "cd '\(salon.home.path)' && find \(test)"]).output
    }
    #expect(try await find(".local/share/salon .cache/salon -perm /077") == "")
    #expect(try await find("exports-* ! -perm -044") == "")
  }

  @Test func aPasswordIsUsedButNeverStoredPrintedOrExported() async throws {
    let site = try await Site()
    let server = try WebServer()
    for title in ["A", "B"] {
      server.route("/\(title).png") { request in
        guard
          request.headers["authorization"]
            == "Basic \(Data("ann:hunter2@".utf8).base64EncodedString())"
        else {
          return request.reply(401, headers: ["WWW-Authenticate": "Basic realm=\"x\""])
        }
        request.reply(200, Site.picture(title))
      }
    }
    server.serve("/page", #"<html><meta property="og:image" content="/B.png"></html>"#.utf8)
    let base = "http://ann:hunter2%40@127.0.0.1:\(server.port)"
    let list = try site.salon.home.write("list.txt", "\(base)/page\n\(base)/gone.png\n".utf8)
    let commands = [
      [
        "add", "G", "\(base)/A.png", "\(base)/gone.png", "ftp://ann:hunter2%2Fx@127.0.0.1:1/x.png",
        "ftp://ann:hunter2@127.0.0.1:1", "ftp://ann:hunter2/x@127.0.0.1:1/x.png",
      ],
      ["import", "\(list)"],
      ["list", "G", "--json"], ["list", "list", "--json"],
      ["export", "list", "\(site.folder)/out"],
      ["export", "list", "\(site.folder)/out.salon"],
    ]
    for command in commands {
      let outcome = try await site.salon.start(command).finish()
      #expect(!(outcome.output + outcome.errors).contains("hunter2"), "\(command)")
    }
    #expect(try site.state() == "A,B,gone|")
    #expect(try await site.salon.pictures("G").map(\.source) == [server.url("/A.png")])
    try await Program.succeed(
      "unzip", ["\(site.folder)/out.salon", "-d", "\(site.folder)/unpacked"])
    #expect(try await Program("grep", ["-rl", "hunter2", "\(site.folder)"]).finish().output == "")
  }

  @Test(arguments: [
    "http://ann:hunter#2", "http://ann:hunter 2", "http:/ann:hunter2", "ann:hunter#2",
  ])
  func aPasswordInABrokenURLIsNotPrinted(start: String) async throws {
    let outcome = try await SalonCommand().run("add", "G", start + "@h.test/a.png")
    #expect(
      outcome.status == 1
        && outcome.errors.contains("h.test/a.png: The address is not valid; in a password"))
    #expect(!outcome.errors.contains("hunter"))
    let salon = try SalonCommand()
    let list = try salon.home.write("list.txt", (start + "@h.test/a.png").utf8)
    let errors = try await salon.run("import", "\(list)").errors
    #expect(errors.contains("Line 1: “…@h.test/a.png” is no address") && !errors.contains("hunter"))
  }

  @Test func aQueryThatOnlyLooksLikeALoginIsStoredUnchanged() async throws {
    let salon = try SalonCommand()
    let server = try WebServer()
    let url =
      server.serve("/a.png", Pictures.png(1)) + "?from=https://blog.example&by=ann@mail.example"
    try await salon.run("add", "G", url)
    #expect(try await salon.pictures("G").map(\.source) == [url])
  }
}

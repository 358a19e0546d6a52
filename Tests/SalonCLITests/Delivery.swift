import Foundation
import Posix
import TestSupport
import Testing

/// A library with a gallery “G”, and other programs' views of what is exported from it.
struct Delivery {
  let salon: SalonCommand
  var home: Scratch { salon.home }

  init() throws { salon = try SalonCommand() }

  /// Adds pictures of these sizes, titled `P1`, `P2` and so on.
  func add(_ sizes: [(width: Int, height: Int)], as type: String = "png", to gallery: String = "G")
    async throws
  {
    let first = try await salon.run("find", "", "--json").output.ranges(of: "\"sha256\"").count + 1
    var files: [FilePath] = []
    for (number, size) in zip(first..., sizes) {
      let png = try home.write(
        "in/P\(number).png",
        Pictures.png(0x204060 + 8 * UInt32(number), width: size.width, height: size.height))
      files.append(
        type == "png" ? png : try await Pictures.vips("copy", png, home["in/P\(number).\(type)"]))
    }
    try await run(["add", gallery] + files.map(\.description))
  }

  func run(_ arguments: [String]) async throws {
    let outcome = try await salon.start(arguments).finish()
    try #require(outcome.status == 0, "\(outcome.errors)")
  }

  @discardableResult
  func export(_ name: String, _ options: String...) async throws -> FilePath {
    try await run(["export", "G", "\(home[name])"] + options)
    return home[name]
  }

  /// The paths of the files below a folder, without the list of checksums.
  func files(in folder: FilePath) async throws -> [String] {
    try await output("find", "\(folder)", "-type", "f", "!", "-name", ".*", "-printf", "%P\\n")
      .split(separator: "\n").map(String.init).sorted()
  }

  func text(_ path: FilePath) throws -> String {
    String(decoding: try FileSystem.contents(of: path), as: UTF8.self)
  }

  func output(_ program: String, _ arguments: String...) async throws -> String {
    try await Program.succeed(program, arguments).output
  }

  /// What ExifTool reads, as text, by each tag's group and name.
  func tags(of path: FilePath) async throws -> [String: String] {
    let json = try await output("exiftool", "-json", "-n", "-a", "-G0", "-sep", "|", "\(path)")
    let tags = try #require(
      (JSONSerialization.jsonObject(with: Data(json.utf8)) as? [[String: Any]])?.first)
    return tags.mapValues { "\($0)" }
  }

  func size(of path: FilePath) async throws -> String {
    String(try #require(await output("vipsheader", "\(path)").firstMatch(of: /: (\d+x\d+)/)).1)
  }

  func pixel(_ x: Int, _ y: Int, of path: FilePath) async throws -> [Int] {
    try await output("vips", "getpoint", "\(path)", "\(x)", "\(y)").split(
      whereSeparator: \.isWhitespace
    ).compactMap { Int($0) }
  }
}

import Foundation
import Posix
import TestSupport

/// Xvfb, whose pixels are read from a file.
final class VirtualScreen: Sendable {
  let files: Scratch
  /// The value of `DISPLAY`.
  let name: String

  private let server: Program

  init() async throws {
    files = try Scratch()
    server = try Program(
      "Xvfb",
      [
        "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset", "-fbdir",
        "\(files.path)",
      ])
    name = try await eventually("Xvfb") { [server] in
      try server.output().firstMatch(of: /(\d+)\n/).map { ":\($0.1)" }
    }
  }

  /// Killed outright, Xvfb would leave its lock and its socket behind.
  deinit {
    server.send(SIGTERM)
    for _ in 0..<500 where server.status == nil { usleep(10_000) }
  }

  func screenshot() throws -> Screenshot {
    let bytes = try FileSystem.contents(of: files["Xvfb_screen0"])
    return Screenshot(
      bytes: bytes, layout: (bytes.count - 4 * Screenshot.width * Screenshot.height, 4, 2))
  }
}

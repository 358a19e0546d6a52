import Foundation
import SystemSupport

/// The built `salon`, on a library in a scratch home with no display.
package struct SalonCommand: Sendable {
  package struct Picture: Decodable, Equatable, Sendable {
    package let id: Int
    package let gallery: String
    package let title: String
    package let note: String
    package let state: String
    package let sha256: String?
    package let source: String?
    package let page: String?
    package let path: String?
  }

  package let home: Scratch
  package var environment: [String: String]

  package init() throws {
    home = try Scratch()
    environment = [
      "HOME": home.path.description, "LANG": "C.UTF-8", "PATH": "/usr/local/bin:/usr/bin:/bin",
      "G_DEBUG": "fatal-criticals",
      "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local",
      "SWIFT_BACKTRACE": "enable=yes,threads=crashed,registers=none,images=none",
    ]
    environment["LD_LIBRARY_PATH"] = ProcessInfo.processInfo.environment["LD_LIBRARY_PATH"]
  }

  package var library: FilePath { home[".local/share/salon"] }

  package func start(_ arguments: [String], input: [UInt8] = []) throws -> Program {
    try Program(
      Project.program("salon").description, arguments, environment: environment, input: input)
  }

  @discardableResult
  package func run(_ arguments: String..., input: [UInt8] = []) async throws -> Program.Outcome {
    try await start(arguments, input: input).finish()
  }

  package func pictures(_ gallery: String = "Gallery 1") async throws -> [Picture] {
    let outcome = try await run("list", gallery, "--json")
    guard outcome.status == 0 else { throw Program.Failed(description: outcome.errors) }
    return try JSONDecoder().decode([Picture].self, from: Data(outcome.bytes))
  }

  package func titles(_ gallery: String = "Gallery 1") async throws -> [String] {
    try await pictures(gallery).map(\.title)
  }
}

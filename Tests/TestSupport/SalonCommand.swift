import Foundation
import Posix

/// The built `salon`, on a library in a scratch home with no display. `SALON_PROGRAM` names another.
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

    package let stars: Int
    package let flag: String?
    package let tags: [String]
    package let section: String?
    package let format: String?
    package let kind: String?
    package let taken: String?
    package let duration: Double?
    package let pages: Int?
    package let width: Int?
    package let thumbnail: String?
    package let group: Int?
    package let match: String?
  }

  package let home: Scratch
  package var environment: [String: String]
  /// A command that runs it, such as `nsenter`.
  package var prefix: [String] = []

  /// The program and its first arguments.
  package var program: [String] = [
    ProcessInfo.processInfo.environment["SALON_PROGRAM"] ?? Project.program("salon").description
  ]

  package init() throws {
    home = try Scratch()
    environment = [
      "HOME": home.path.description, "LANG": "C.UTF-8", "PATH": "/usr/local/bin:/usr/bin:/bin",
      "G_DEBUG": "fatal-criticals",
      // So that the use of a freed object crashes at once.
      "G_SLICE": "always-malloc", "MALLOC_PERTURB_": "165",
      "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local",
      "SWIFT_BACKTRACE": "enable=yes,threads=crashed,registers=none,images=none",
    ]
    for name in ["LD_LIBRARY_PATH", "ASAN_OPTIONS", "GSETTINGS_SCHEMA_DIR", "GSK_RENDERER"] {
      environment[name] = ProcessInfo.processInfo.environment[name]
    }
  }

  package var library: FilePath { home[".local/share/salon"] }

  package func start(_ arguments: [String], input: [UInt8] = []) throws -> Program {
    let words = prefix + program + arguments

    return try Program(words[0], Array(words.dropFirst()), environment: environment, input: input)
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

import Foundation
import GalleryStore
import Posix
import TestSupport
import Testing

/// One operation, run under `fault-injector.c` on a library of A, B and C with C in the trash.
enum Scenario: CaseIterable {
  case create, add, move, trash, emptyTrash, exportFolder, exportDocument, upgrade, recover
  /// A move that first upgrades the library from format 1.
  case moveInFormat1
  /// Brings a backup up to date. The states are the backup's.
  case backup

  struct Call {
    let name: Substring
    let path: FilePath
    let other: FilePath
  }

  private static let injector = Task {
    let library = Project.program("fault-injector.so").description
    try await Program.succeed(
      "cc",
      [
        "-shared", "-fPIC", "-Wall", "-Werror", "-o", library,
        "\(Project.root)/Tests/ReliabilityTests/fault-injector.c", "-ldl",
      ])
    return library
  }

  /// The states that it may leave: first the one before it, and last the one after.
  var states: [String] {
    switch self {
    case .create: ["|", "D|"]
    case .add: ["A,B|C", "A,B,D|C", "A,B,E|C", "A,B,D,E|C"]
    case .move, .moveInFormat1: ["A,B|C", "B,A|C"]
    case .backup: ["A,B|C", "A,B,D|C"]
    case .trash: ["A,B|C", "B|A,C"]
    case .emptyTrash: ["A,B|C", "A,B|"]
    case .exportFolder, .exportDocument, .upgrade: ["A,B|C"]
    case .recover: ["damaged", "A,B,Recovered 1|C"]
    }
  }

  /// The site is saved as `before`.
  func prepare() async throws -> Site {
    let site = try await Site(self == .create ? "" : "ABC")
    _ = try site.sources("DE")
    if self != .create { try await site.succeed(["remove", "3"]) }
    if self == .exportFolder { try await site.succeed(["export", "G", "\(site.folder)/out", "1"]) }
    if self == .moveInFormat1 { try Format1Library.rewrite(site) }
    if self == .backup {
      try await site.succeed(["backup", "\(site.copy.location.root)"])
      try await site.succeed(["add", "G", site.source("D")])
    }
    if self == .recover {
      try site.salon.home.write("site/library/originals/00/spare.png", Site.picture("S"))
      try site.damage(0..<4096)
    }
    try await site.save(as: "before")
    return site
  }

  func state(of site: Site) throws -> String {
    if self == .moveInFormat1 { try Format1Library.expectUntouchedOrBackedUp(site) }
    do {
      return try self == .upgrade
        ? Upgrade.state(of: site) : (self == .backup ? site.copy : site).state()
    } catch  where error.isLibraryDamage {
      return "damaged"
    }
  }

  /// Call number 0 is no fault.
  func run(on site: Site, fault kind: String = "", at number: Int = 0) async throws -> (
    outcome: Program.Outcome, calls: [Call]
  ) {
    let log = try site.salon.home.write("calls", [])
    let faults = [
      "LD_PRELOAD": try await Self.injector.value, "FAULT_FOLDER": "\(site.folder)",
      "FAULT_LOG": "\(log)", "FAULT_KIND": kind,
      "FAULT_AT": "\(number)",
    ]
    var salon = site.salon
    salon.environment.merge(faults) { $1 }
    let sources = ["D", "E"].map { "\(site.folder)/sources/\($0).png" }
    let program =
      switch self {
      case .create: try salon.start(["add", "G", sources[0]])
      case .add: try salon.start(["add", "G"] + sources)
      case .move, .moveInFormat1: try salon.start(["move", "1"])
      case .trash: try salon.start(["remove", "1"])
      case .emptyTrash: try site.worker(["empty"], environment: faults)
      case .exportFolder: try salon.start(["export", "G", "\(site.folder)/out", "--force"])
      case .exportDocument: try salon.start(["export", "G", "\(site.folder)/out.salon"])
      case .upgrade: try site.worker(["upgrade", Upgrade.script(rows: 10)], environment: faults)
      case .backup: try salon.start(["backup", "\(site.copy.location.root)"])
      case .recover: try salon.start(["check", "--repair"])
      }
    let outcome = try await program.finish()
    let calls = String(decoding: try FileSystem.contents(of: log), as: UTF8.self).split(
      separator: "\n"
    ).map {
      let parts = $0.split(separator: "\t", omittingEmptySubsequences: false)
      return Call(
        name: parts[0], path: FilePath(String(parts[1])), other: FilePath(String(parts[2])))
    }
    return (outcome, calls)
  }
}

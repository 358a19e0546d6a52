import Posix
import Testing

/// A power cut may keep or lose any write, and any change of a directory, that has not been synced.
/// These tests replay the calls that the real program makes, and keep track of what is in doubt.
struct PowerCutTests {
  /// What a power cut could lose with this order of calls, or nil if the order is safe.
  func flaw(in calls: [Scenario.Call], on site: Site) -> String? {
    let root = site.location.root
    let database = site.location.database
    let log = root.appending("library.sqlite-wal")
    let originals = root.appending("originals")
    var unsyncedContents: Set<FilePath> = []
    var unsyncedNames: Set<FilePath> = []
    func isKept(_ path: FilePath) -> Bool {
      !path.isInside(root.appending("cache")) && !path.isInside(site.location.staging)
        && !path.name.hasPrefix(".")
        && (path.isInside(originals) || [root, originals, database].contains(path)
          || path.name.hasPrefix("out"))
    }
    for call in calls + [Scenario.Call(name: "exit", path: root, other: root)] {
      switch call.name {
      case "create":
        unsyncedNames.insert(call.path)
      case "write":
        unsyncedContents.insert(call.path)
        if call.path == log, let name = unsyncedNames.first(where: isKept) {
          return "the log may commit a picture before the name \(name) is synced"
        }
      case "sync":
        unsyncedContents.remove(call.path)
        unsyncedNames = unsyncedNames.filter { $0.parent != call.path }
      case "rename":
        let isFinal = isKept(call.other) || call.other.isInside(site.location.backups)
        if isFinal,
          unsyncedContents.contains(where: { $0 == call.path || $0.isInside(call.path) })
            || unsyncedNames.contains(where: { $0.isInside(call.path) })
        {
          return "\(call.other) gets its name before its content is synced"
        }
        unsyncedNames.insert(call.other)
      case "remove":
        if call.path.isInside(originals), unsyncedContents.contains(log) {
          return "\(call.path) goes before its row does"
        }
        if call.path.isInside(site.location.backups), call.path.name.hasSuffix(".sqlite"),
          unsyncedNames.contains(where: {
            $0.isInside(site.location.backups) && $0.name.hasSuffix(".sqlite")
          })
        {
          return "an old backup goes before the new one is safe"
        }
      default:
        if let path = unsyncedNames.first(where: isKept)
          ?? unsyncedContents.first(where: { $0 == log || isKept($0) })
        {
          return "success is reported before \(path) is synced"
        }
      }
    }
    return nil
  }

  @Test(arguments: Scenario.allCases)
  func nothingIsCommittedOrReportedBeforeWhatItNeedsIsOnDisk(scenario: Scenario) async throws {
    let site = try await scenario.prepare()
    let (outcome, calls) = try await scenario.run(on: site)
    let written = scenario == .backup ? site.copy : site
    #expect(outcome.status == 0)
    #expect(flaw(in: calls, on: written) == nil)
    #expect(flaw(in: calls.filter { $0.name != "sync" }, on: written) != nil)
  }

  @Test(arguments: ["staging/", "originals/", "-wal"])
  func theReplayNoticesEachKindOfMissingSync(part: String) async throws {
    let site = try await Scenario.add.prepare()
    let calls = try await Scenario.add.run(on: site).calls
    #expect(
      flaw(in: calls.filter { $0.name != "sync" || !$0.path.description.contains(part) }, on: site)
        != nil)
  }
}

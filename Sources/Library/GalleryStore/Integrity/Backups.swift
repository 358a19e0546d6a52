import FoundationEssentials
import GLibBridge
import Posix
import SQLiteBridge

/// Verified copies of the database: the last one of each of the latest days of use. Every call blocks.
package struct Backups: Sendable {
  package struct Backup: Sendable {
    package let path: FilePath
    /// Seconds since 1970.
    package let madeAt: Int64

    /// Names start with a rising number, so that a wrong clock cannot upset their order.
    fileprivate let number: Int
    fileprivate var isBeforeUpgrade: Bool { path.name.contains(Backups.upgradeMark) }
  }

  private static let daysKept: Int = 5
  private static let intervalSeconds: Int64 = 600
  /// A database below this size is copied in an instant.
  private static let smallBytes: Int = 2 << 20
  /// From this size on, a backup would be felt as a delay.
  private static let largeBytes: Int = 16 << 20
  private static let upgradeMark: String = "-format-"

  private let location: LibraryLocation

  package init(location: LibraryLocation) {
    self.location = location
  }

  /// The latest first.
  package func all() throws -> [Backup] {
    try FileSystem.entries(of: location.backups).compactMap { path in
      let digits = path.name.prefix { $0 != "-" }
      let shape = String(path.name.dropFirst(digits.count).map { $0.isNumber ? "0" : $0 })
      guard shape == "-0000-00-00.sqlite" || shape.hasPrefix("-0000-00-00\(Self.upgradeMark)"),
        digits.count >= 6, let number = Int(digits),
        let version = try FileSystem.version(of: path)
      else { return nil }
      return Backup(path: path, madeAt: version.modified.components.seconds, number: number)
    }.sorted { $0.number > $1.number }
  }

  /// The latest backup that passes the integrity check.
  package func latestSound() throws -> Backup? {
    try all().first { backup in
      do {
        let database = try Database(path: backup.path, isReadOnly: true)
        try IntegrityCheck(database: database).verify()
        return try Schema.current.version(of: database) > 0
      } catch  where error.isLibraryDamage || error as? LibraryError == .notALibrary {
        return false
      }
    }
  }

  /// Whether a library that has changed should be copied now. A small one always is at its closing.
  func isDue(isClosing: Bool) throws -> Bool {
    guard try !BackupHelper(location: location).isRunning() else { return false }
    guard let latest = try all().first else { return true }
    let age = abs(Int64(Date().timeIntervalSince1970) - latest.madeAt)
    let size = try FileSystem.version(of: location.database)?.size ?? 0
    return age >= Self.intervalSeconds || (isClosing && size < Self.smallBytes)
  }

  /// Makes a backup, or has a helper make it if the database is large.
  func makeOrHandOver() throws {
    let helper = BackupHelper(location: location)
    let size = try FileSystem.version(of: location.database)?.size ?? 0
    if size >= Self.largeBytes, try helper.start() { return }
    try make()
    try FileSystem.remove(helper.marker)
  }

  /// If the database is damaged, it throws and keeps every old backup.
  func make(day: String = Readable.today) throws {
    try keep(named: "\(day).sqlite") { all in
      let daily = all.filter { !$0.isBeforeUpgrade }
      let earlierDays = daily.filter { !$0.path.name.contains(day) }
      return daily.filter { $0.path.name.contains(day) } + earlierDays.dropFirst(Self.daysKept - 1)
    }
  }

  /// The backup before an upgrade is never rotated away: it is the way back to the older Salon.
  func keepBeforeUpgrade(from version: Int) throws {
    let suffix = "\(Self.upgradeMark)\(version).sqlite"
    try keep(named: Readable.today + suffix) {
      $0.filter { $0.path.name.hasSuffix(suffix) }
    }
  }

  private func keep(named name: String, replacing outdated: ([Backup]) -> [Backup]) throws {
    try location.makeDirectory(location.backups)
    let directory = try File(reading: location.backups)
    _ = try directory.lock(isExclusive: true, waits: true)
    let partial = location.backups.appending(".partial")
    defer { for file in Database.files(of: partial) { FileSystem.removeOrWarn(file) } }
    for file in Database.files(of: partial) { try FileSystem.remove(file) }
    let copy = try File(creating: partial)
    let database = try Database(path: location.database)
    // If the database has just been replaced, the log beside it is the old one's, and would damage it.
    database.keepLogOnClose()
    try copy.writingSteadily { try database.run("VACUUM INTO ?", partial.uri) }
    try IntegrityCheck(database: Database(path: partial, isReadOnly: true)).verify()
    try copy.sync()
    let old = try all()
    let number = "\((old.first?.number ?? 0) + 1)"
    try FileSystem.rename(
      partial,
      to: location.backups.appending(
        String(repeating: "0", count: max(6 - number.count, 0)) + "\(number)-\(name)"))
    try directory.sync()
    for backup in outdated(old) { try FileSystem.remove(backup.path) }
  }
}

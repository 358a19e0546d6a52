import Foundation
import Posix

/// A real file system of a few megabytes, which only the programs started through `prefix` see.
package final class SmallDisk: Sendable {
  /// Some systems let nobody but root mount one.
  package static func isAvailable() async throws -> Bool {
    let scratch = try Scratch()
    return try await Program(
      "unshare", namespace + ["mount", "-t", "tmpfs", "salon", "\(scratch.path)"]
    ).finish().status == 0
  }

  /// The options of `unshare` for mounts that no other process sees.
  package static let namespace = getuid() == 0 ? ["--mount"] : ["--map-root-user", "--mount"]

  package let prefix: [String]

  private let folder: FilePath
  private let holder: Program

  package init(at folder: FilePath, megabytes: Int) async throws {
    self.folder = folder
    try FileSystem.makeDirectories(folder)
    holder = try Program(
      "unshare",
      Self.namespace + [
        "sh", "-c",
        "mount -t tmpfs -o size=\(megabytes)m salon '\(folder)' && echo ready && exec sleep 3600",
      ])
    prefix =
      ["nsenter", "--target", "\(holder.id)", "--mount"]
      + (getuid() == 0 ? [] : ["--user", "--preserve-credentials"])
    try await eventually("the small disk") { [holder] in try holder.output().contains("ready") }
  }

  /// Runs a shell command in the disk's folder.
  @discardableResult
  package func run(_ command: String) async throws -> String {
    try await Program.succeed(
      prefix[0], prefix.dropFirst() + ["sh", "-c", "cd '\(folder)' && \(command)"]
    ).output
  }

  package func fill(leavingKilobytes room: Int = 0) async throws {
    try await run("! cat /dev/zero >>filler && truncate -s -\(room)K filler")
  }

  package func free() async throws {
    try await run("rm filler")
  }
}

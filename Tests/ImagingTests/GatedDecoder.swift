import Foundation
import Posix
import TestSupport
import Testing

/// A script that records its process ID, waits until the test opens its gate, and then becomes the
/// real decoder.
struct GatedDecoder {
  let executable: FilePath
  private let scratch: Scratch

  init(in scratch: Scratch) async throws {
    self.scratch = scratch
    try scratch.write("started", [])
    executable = scratch["gated-decoder"]
    let script = try scratch.write(
      "script",
      """
      #!/bin/sh
      echo $$ >>'\(scratch["started"])'
      while [ -e '\(scratch["started"])' ] && [ ! -e '\(scratch["open"])' ]; do /bin/sleep 0.02; done
      exec '\(Project.program("salon-decoder"))'
      """.utf8)
    // A file that this process wrote cannot be run (ETXTBSY) while a concurrent test's child, which
    // has not reached `exec` yet, still shares the descriptor.
    try await Program.succeed("install", ["\(script)", "\(executable)"])
  }

  func open() throws {
    try scratch.write("open", [])
  }

  func startedIDs() throws -> [Int32] {
    try String(decoding: FileSystem.contents(of: scratch["started"]), as: UTF8.self)
      .split(separator: "\n").compactMap { Int32($0) }
  }

  func waitForStart() async throws -> Int32 {
    try await eventually("a decoder start") { try startedIDs().first }
  }

  /// A process that has ended stays in `/proc` until it is reaped.
  func waitForEnd(of id: Int32) async throws {
    try await eventually("the decoder end") { !FileSystem.exists(FilePath("/proc/\(id)")) }
  }
}

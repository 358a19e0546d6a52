import Foundation
import Posix
import TestSupport
import Testing

struct InterruptionTests {
  static let signals = [SIGINT, SIGTERM, SIGHUP]

  let salon: SalonCommand
  let server: WebServer

  init() throws {
    salon = try SalonCommand()
    server = try WebServer()
  }

  func stagedFiles() throws -> [String] {
    try FileSystem.entries(of: salon.library.appending("staging")).map(\.name)
  }

  /// A download that has begun, and goes no further.
  func stalledDownload() -> String {
    server.route("/stalled.png") { request in
      request.begin(headers: ["Content-Length": "1000000"])
      request.send(Pictures.png(9) + Array(repeating: 0, count: 200_000))
      request.waitForClose()
    }
  }

  func interrupt(_ arguments: [String], with signal: Int32) async throws {
    let program = try salon.start(arguments)
    try await eventually("a staged download") {
      try !server.requests.isEmpty && !stagedFiles().isEmpty
    }
    program.send(signal)
    #expect(try await program.finish().status == 128 + signal)
  }

  @Test(arguments: signals)
  func addLeavesNoStagedFile(signal: Int32) async throws {
    let behind = try salon.home.write("a.png", Pictures.png(1)).description
    try await interrupt(["add", "G", stalledDownload(), behind], with: signal)
    #expect(try stagedFiles() == [])
  }

  @Test(arguments: signals)
  func importStopsWhileItLoadsAndKeepsThePlace(signal: Int32) async throws {
    let list = try salon.home.write("list.txt", stalledDownload().utf8)
    try await interrupt(["import", "\(list)", "--name", "G"], with: signal)
    #expect(try stagedFiles() == [])
    #expect(try await salon.pictures("G").map(\.state) == ["loading"])
  }

  @Test(arguments: signals)
  func anExportLeavesNoHiddenFolder(signal: Int32) async throws {
    try await salon.run("add", "G", "\(salon.home.write("a.png", Pictures.png(1)))")
    let original = try await FilePath(#require(salon.pictures("G").first?.path))
    let folder = salon.home["to"]
    try FileSystem.makeDirectories(folder)
    // Opening a file with a write lease on it waits, which holds the export in its middle.
    let lease = try Program(
      "/usr/bin/python3",
      [
        "-c",
        """
        import fcntl, os, signal, sys
        signal.signal(signal.SIGIO, signal.SIG_IGN)
        fcntl.fcntl(os.open(sys.argv[1], os.O_RDONLY), fcntl.F_SETLEASE, fcntl.F_WRLCK)
        print("held", flush=True)
        while True: signal.pause()
        """, "\(original)",
      ])
    try await eventually("the lease") { try lease.output().contains("held") }
    let export = try salon.start(["export", "G", "\(folder.appending("out"))"])
    try await eventually("the hidden folder") { try !FileSystem.entries(of: folder).isEmpty }
    export.send(signal)
    // Nothing shows that the signal has been taken up, so it is given ample time.
    try await Task.sleep(for: .seconds(3))
    lease.send(SIGKILL)
    let outcome = try await export.finish()
    #expect(outcome.status == 1 && outcome.errors.contains("interrupted"))
    #expect(try FileSystem.entries(of: folder).isEmpty)
  }
}

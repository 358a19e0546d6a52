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

  /// A download that has begun, and trickles on so that it neither ends nor times out.
  func stalledDownload() -> String {
    server.route("/stalled.png") { request in
      request.begin(headers: ["Content-Length": "1000000"])
      request.send(Pictures.png(9) + Array(repeating: 0, count: 200_000))
      while request.send([0]) { sleep(1) }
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
    // Opening a file with a write lease on it waits, which holds the export while it is signalled.
    let script = """
      import fcntl, os, signal, subprocess, sys, time
      signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGIO])
      original = os.open(sys.argv[1], os.O_RDONLY)
      fcntl.fcntl(original, fcntl.F_SETLEASE, fcntl.F_WRLCK)
      export = subprocess.Popen(sys.argv[2:])
      signal.sigwait([signal.SIGIO])
      export.send_signal(\(signal))
      time.sleep(5)
      os.close(original)
      sys.exit(export.wait())
      """
    var interrupted = salon
    interrupted.prefix = ["/usr/bin/python3", "-c", script, "\(original)"]
    let outcome = try await interrupted.run("export", "G", "\(folder.appending("out"))")
    #expect(outcome.status == 1 && outcome.errors.contains("interrupted"))
    #expect(try FileSystem.entries(of: folder).isEmpty)
  }
}

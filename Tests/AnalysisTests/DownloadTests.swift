import Analysis
import DecoderProtocol
import Hashing
import Importing
import Localization
import Messages
import Posix
import Synchronization
import TestSupport
import Testing

/// A stand-in for the model hub, which redirects to where the tiny model's files are.
struct Hub {
  let server: WebServer
  let release: ModelRelease
  let weights: [UInt8]

  init() async throws {
    let files = ModelFiles(in: try await TinyModel.folder())
    server = try WebServer()
    release = try Self.release(of: files)
    weights = try FileSystem.contents(of: files.weights)
    server.serve("/hub/tiny/tokenizer.model", try FileSystem.contents(of: files.tokenizer))
    server.route("/hub/tiny/model.safetensors") { $0.reply(302, headers: ["Location": "/blob"]) }
    serveWeights()
  }

  static func release(of files: ModelFiles) throws -> ModelRelease {
    let parts = try [files.weights, files.tokenizer].map {
      ModelRelease.Part(
        name: $0.name, byteCount: try File(reading: $0).size(), sha256: try SHA256.hash(fileAt: $0))
    }
    return ModelRelease(path: "tiny", weights: parts[0], tokenizer: parts[1])
  }

  var ranges: [String] {
    server.requests.filter { $0.target == "/blob" }.map { $0.headers["range"] ?? "all" }
  }

  /// Each answer breaks off after `limit` bytes, or at the byte `end`.
  func serveWeights(limit: Int = .max, end: Int = .max) {
    server.route("/blob") { [weights] request in
      let start = request.headers["range"].flatMap { Int($0.dropFirst(6).dropLast()) } ?? 0
      request.begin(
        start > 0 ? 206 : 200,
        headers: [
          "Content-Length": "\(weights.count - start)",
          "Content-Range": "bytes \(start)-\(weights.count - 1)/\(weights.count)",
        ])
      request.send(Array(weights.prefix(end).dropFirst(start).prefix(limit)))
    }
  }

  func download(to location: ModelLocation, progress: @escaping @Sendable (Int) -> Void = { _ in })
    async throws
  {
    var settings = Downloader.Settings()
    settings.usesSystemProxy = false
    try await ModelDownload(release, from: server.url("/hub/"), settings: settings).run(
      to: location, progress: progress)
  }
}

struct DownloadTests {
  let scratch: Scratch
  let hub: Hub
  let location: ModelLocation

  init() async throws {
    scratch = try Scratch()
    hub = try await Hub()
    location = ModelLocation(named: nil, home: scratch["home"])
  }

  func failure(to other: ModelLocation? = nil) async -> String {
    await #expect(throws: (any Error).self) { try await hub.download(to: other ?? location) }.map(
      explain) ?? ""
  }

  func expectWhole() throws {
    let folder = try #require(try location.folder())
    #expect(try FileSystem.contents(of: ModelFiles(in: folder).weights) == hub.weights)
    #expect(try FileSystem.entries(of: folder).count == 2)
  }

  @Test func itComesWithProgressOnlyOnceAndCanBeRemoved() async throws {
    let reported = Mutex<[Int]>([])
    try await hub.download(to: location) { bytes in reported.withLock { $0.append(bytes) } }
    try expectWhole()
    #expect(
      reported.withLock { $0 == $0.sorted() && $0.count > 2 && $0.last == hub.release.byteCount })
    try await hub.download(to: location)
    #expect(hub.ranges == ["all"])
    try location.remove()
    #expect(try location.folder() == nil)
  }

  @Test func aConnectionThatKeepsBreakingIsTakenUpAgain() async throws {
    hub.serveWeights(limit: 3_000_000)
    try await hub.download(to: location)
    try expectWhole()
    #expect(hub.ranges.prefix(2) == ["all", "bytes=3000000-"])
  }

  @Test(arguments: [true, false])
  func aLaterDownloadGoesOnFromWhatHasCome(serverKnowsRanges: Bool) async throws {
    hub.serveWeights(end: 1_000_000)
    #expect(
      await failure() == "The connection to 127.0.0.1 broke. The next download goes on from there.")
    #expect(try location.folder() == nil)
    if serverKnowsRanges { hub.serveWeights() } else { hub.server.serve("/blob", hub.weights) }
    try await hub.download(to: location)
    try expectWhole()
    #expect(hub.ranges.last == "bytes=1000000-")
  }

  @Test func aWrongFileIsThrownAway() async throws {
    for wrong in [hub.weights.dropLast() + [1], hub.weights + [0], Array("<html>Sign in".utf8)] {
      hub.server.serve("/blob", wrong)
      #expect(await failure().contains("its hash is wrong"))
      #expect(try FileSystem.entries(of: location.home).map(\.name) == ["tokenizer.model"])
    }
  }

  @Test func aRefusalAndNoNetworkAreToldApart() async throws {
    hub.server.route("/blob") { $0.reply(403) }
    #expect(
      await failure() == "The download from 127.0.0.1 failed. The server answered 403 Forbidden.")
    hub.server.stop()
    #expect(await failure().contains("refused the connection"))
  }

  @Test func theUsersOwnFilesAreNeitherReplacedNorRemoved() async throws {
    let own = try scratch.write("home/own/model.safetensors", "mine".utf8)
    #expect(
      await failure(to: ModelLocation(named: own.parent, home: location.home)).contains(
        "Remove it first"))
    try location.choose(own.parent)
    #expect(try location.folder() == own.parent)
    try location.remove()
    #expect(try location.folder() == nil && FileSystem.contents(of: own) == Array("mine".utf8))
  }

  @Test(.enabled { try await SmallDisk.isAvailable() })
  func aDiskThatIsTooFullIsNamedBeforeAnythingIsFetched() async throws {
    var salon = try SalonCommand()
    let disk = try await SmallDisk(at: salon.home["disk"], megabytes: 2)
    salon.prefix = disk.prefix
    salon.environment["HF_ENDPOINT"] = hub.server.url("")
    let outcome = try await salon.run("index", "--download", "--model", "\(salon.home["disk"])")
    #expect(
      outcome.status == 1 && outcome.errors.contains("The disk is too full")
        && hub.server.requests.isEmpty)
  }

  @Test func theCommandAsksTheMirrorForThePinnedRevision() async throws {
    var salon = try SalonCommand()
    salon.environment["HF_ENDPOINT"] = hub.server.url("")
    let outcome = try await salon.run("index", "--download")
    #expect(outcome.status == 1 && outcome.errors.contains("The search model was not downloaded."))
    #expect(outcome.output.contains("Apache-2.0"))
    #expect(
      hub.server.requests.map(\.target) == [
        "/google/siglip2-base-patch16-224/resolve/75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2/tokenizer.model"
      ])
  }
}

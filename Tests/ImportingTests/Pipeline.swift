import Foundation
import GalleryStore
import Hashing
import Imaging
import Localization
import Posix
import Synchronization
import TestSupport
import Testing

@testable import Importing

/// The real importer, with a scratch library and a loopback server.
final class Pipeline: Sendable {
  final class Waits: Sendable {
    let all = Mutex<[Duration]>([])
  }

  static let decoders = DecoderPool(executable: Project.program("salon-decoder"))

  let scratch: Scratch
  let server: WebServer
  let importer: Importer
  /// The pauses before retries, which are recorded and not waited for.
  let waits = Waits()

  init(byteLimit: Int = 1 << 30, _ adjust: (inout Downloader.Settings) -> Void = { _ in }) throws {
    scratch = try Scratch()
    server = try WebServer()
    var settings = Downloader.Settings()
    settings.usesSystemProxy = false
    // A download that is held must not time out on a slow machine.
    settings.idleSeconds = 600
    settings.wait = { [waits] duration in waits.all.withLock { $0.append(duration) } }
    settings.pause = { _ in }
    adjust(&settings)
    let location = LibraryLocation(directory: scratch["library"])
    try FileSystem.makeDirectories(location.root)
    importer = Importer(
      location: location,
      thumbnails: ThumbnailCache(directory: location.thumbnails, decoders: Self.decoders),
      downloader: Downloader(settings: settings), byteLimit: byteLimit)
  }

  func load(_ plans: [ImportPlan]) async throws -> [StagedPicture] {
    var pictures: [StagedPicture] = []
    for plan in try await importer.expandFolders(in: importer.secure(plans)).plans {
      pictures.append(try await importer.load(ImportPlan(saved: plan.saved)))
    }
    return pictures
  }

  func load(_ source: String) async throws -> StagedPicture {
    try await importer.load(#require(SourceReference(source)).plan)
  }

  func drop(_ payloads: KeyValuePairs<String, [UInt8]>) async throws -> [StagedPicture] {
    try await load(offer(payloads).plans())
  }

  /// The explanation of why a source is refused.
  func failure(_ source: String) async -> String {
    do { return "loaded \(try await load(source).title)" } catch { return explain(error) }
  }
}

/// What a mock source or portal throws.
struct Refused: Error, CustomStringConvertible {
  let description = "Refused."
}

func offer(_ payloads: KeyValuePairs<String, [UInt8]>) -> Offer {
  Offer(
    types: payloads.map(\.key),
    payloads: Dictionary(uniqueKeysWithValues: payloads.map { ($0, $1) }))
}

extension String {
  var bytes: [UInt8] { Array(utf8) }
  var littleEndian: [UInt8] { utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] } }
  var bigEndian: [UInt8] { utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] } }
}

extension ImportPlan {
  /// The JSON that a library would hold.
  var saved: String {
    get throws { String(decoding: try JSONEncoder().encode(withoutLogins), as: UTF8.self) }
  }
}

extension StagedPicture {
  func has(_ bytes: [UInt8]) -> Bool { original.sha256 == SHA256.hash(bytes) }
}

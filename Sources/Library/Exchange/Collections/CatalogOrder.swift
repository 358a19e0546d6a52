import DecoderProtocol
import GLibBridge
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Posix
import Scheduling

/// The order in which gThumb shows a catalog, which need not be that of its list.
struct CatalogOrder: Sendable {
  private enum Key: Comparable, Sendable {
    case number(Double)
    case name(NaturalOrder)
    /// For a file that cannot be read, whose import says why.
    case unknown
  }

  /// gThumb's name for it, such as `file::name`.
  let type: String
  let isInverse: Bool

  func arrange(_ entries: [ForeignGallery.Entry], decoders: DecoderPool) async throws
    -> [ForeignGallery.Entry]
  {
    let keys = try await entries.mapConcurrently { entry -> Key in
      do {
        return try await key(of: entry.plan, decoders: decoders)
      } catch  where error is SystemError || error is DecodeError {
        return .unknown
      }
    }
    let sorted = entries.indices.sorted { (keys[$0], $0) < (keys[$1], $1) }.map { entries[$0] }
    return isInverse ? sorted.reversed() : sorted
  }

  private func key(of plan: ImportPlan, decoders: DecoderPool) async throws -> Key {
    if type == "file::name" { return .name(NaturalOrder(plan.fileName ?? plan.label)) }
    if type == "file::path" { return .name(NaturalOrder(plan.label)) }
    guard case .file(let uri) = plan.candidates.first, let path = FileURI.path(of: uri),
      let version = try await BlockingQueue.files.run({ _ in
        try FileSystem.isRegularFile(path) ? FileSystem.version(of: path) : nil
      })
    else { return .unknown }
    let modified = Key.number(version.modified / .seconds(1))
    func facts() async throws -> PictureFacts {
      guard !LibraryLocation.isDatabase(named: path.name) else { throw DecodeError.notAPicture }
      return try await decoders.decode(path, .header, priority: .batch).facts
    }
    switch type {
    case "file::size": return .number(Double(version.size))
    case "file::mtime": return modified
    case "frame::aspect-ratio": return .number(Double(try await facts().aspectRatio))
    case "general::dimensions":
      let facts = try await facts()
      return .number(Double(facts.width * facts.height))
    case "exif::photo::datetimeoriginal":
      return try await facts().takenAt.flatMap { TakenTime($0) }.map {
        .number(Double($0.clockSeconds))
      } ?? modified
    default: return .unknown
    }
  }
}

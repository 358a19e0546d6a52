import ArchiveBridge
import DecoderProtocol
import GalleryStore
import Importing
import Posix
import Scheduling

/// Another application's library, told by its content. It is only ever read. Every call blocks.
package struct ForeignSource: Sendable {
  enum Kind {
    case eagleFolder, eagleArchive, beeRef
  }

  package let path: FilePath
  let kind: Kind

  /// Nil for anything else, and for what cannot be read, which is reported when it is added as a picture.
  package init?(at path: FilePath) {
    guard let kind = try? Self.kind(of: path) else { return nil }
    self.path = path
    self.kind = kind
  }

  /// Nil unless the plan is for such a library on this computer.
  package static func named(by plan: ImportPlan, in spool: Spool) async throws -> ForeignSource? {
    guard let file = spool.localFile(of: plan) else { return nil }
    return try await BlockingQueue.files.run(priority: .visible) { _ in
      ForeignSource(at: file.shownAs)
    }
  }

  /// `progress` counts the items that have been read.
  func survey(cancellation: Cancellation, progress: @escaping (Int) -> Void) throws -> Survey {
    let watch = SurveyWatch(cancellation: cancellation, progress: progress)
    switch kind {
    case .eagleFolder: return try EagleSurveyor(EagleFolder(path), at: path, watch: watch).run()
    case .eagleArchive:
      return try EagleSurveyor(
        EagleArchive(path, cancellation: cancellation), at: path, watch: watch
      ).run()
    case .beeRef: return try BeeRefFile(path).survey(watch: watch)
    }
  }

  private static func kind(of path: FilePath) throws -> Kind? {
    guard try FileSystem.isRegularFile(path) else {
      return try EagleFolder.isOne(path) ? .eagleFolder : nil
    }
    guard !LibraryLocation.isDatabase(named: path.name) else { return nil }
    let head = try File(reading: path).read(upTo: FileSignature.headLength)
    if BeeRefFile.isOne(head: head) { return .beeRef }
    guard FileSignature(head: head) == .archive else { return nil }
    return try EagleArchive.isOne(path) ? .eagleArchive : nil
  }
}

/// Lets a long survey be followed and cancelled.
struct SurveyWatch {
  let cancellation: Cancellation
  let progress: (Int) -> Void

  func note(_ count: Int) throws {
    try cancellation.check()
    if count.isMultiple(of: 200) { progress(count) }
  }
}

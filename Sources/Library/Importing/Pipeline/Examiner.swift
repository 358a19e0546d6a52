import DecoderProtocol
import GLibBridge
import GalleryModel
import GalleryStore
import Imaging
import Posix
import Scheduling

/// Makes a picture of a staged file: it has the file decoded, and reads what is written in it and
/// beside it.
struct Examiner: Sendable {
  let thumbnails: ThumbnailCache
  let spool: Spool
  let twins: StoredTwins?
  /// The queue for calls that touch the user's own files.
  let sources: BlockingQueue

  /// `plan` must have no logins.
  func picture(
    of staged: StagedFile, from candidate: Candidate, plan: ImportPlan, priority: Priority
  ) async throws -> StagedPicture {
    async let sidecars = sources.run(priority: priority) {
      findSidecars(of: candidate, plan: plan, cancellation: $0)
    }
    let (examined, own) = try await examine(staged, priority: priority)
    var original = examined
    if let named = Self.rawExtension(of: candidate, plan: plan) {
      // A RAW file that LibRaw does not know passes for a TIFF, of which only the preview would show.
      if original.facts.format == .tiff, named != "raw" { throw DecodeError.cameraRaw }
      if original.facts.format == .raw { original.fileExtension = named }
    }
    let beside = try await sidecars.read(decoders: thumbnails.decoders, priority: priority)
    var metadata = beside.metadata.laid(over: own).tidied
    metadata.taken = metadata.taken ?? beside.fallbackTime?.text
    original.facts.takenAt = metadata.taken

    let takesLabels = plan.ignoresLabels != true
    let title = takesLabels && plan.caption == nil ? metadata.title : nil
    var picture = StagedPicture(
      file: staged.path, original: original, title: title ?? plan.title, source: plan.source,
      page: plan.page == plan.source ? nil : plan.page, allowsDuplicate: plan.allowsDuplicate)
    picture.isTwin = staged.isTwin
    picture.metadata = metadata
    picture.sidecarMetadata = beside.metadata
    picture.takesLabels = takesLabels
    picture.warnings =
      beside.warnings + [original.facts.caveat.map(ImportWarning.caveat)].compactMap { $0 }
    if plan.source == nil {
      picture.origin = plan.path.map { FilePath($0).uri }
      if case .file(let uri) = candidate { picture.origin = uri.withoutLogin }
    }
    return picture
  }

  private func examine(_ staged: StagedFile, priority: Priority) async throws -> (
    original: Original, metadata: Metadata
  ) {
    guard staged.isTwin,
      let known = try await twins?.facts(sha256: staged.sha256, thumbnails: thumbnails)
    else {
      return try await thumbnails.examine(
        staged.path, sha256: staged.sha256, byteCount: staged.byteCount, priority: priority)
    }
    guard known.metadata.title != nil || known.metadata.description != nil else { return known }
    // Those would become the new picture's texts, and may have come from another file's sidecar.
    do {
      return (
        known.original,
        try await thumbnails.decoders.decode(staged.path, .header, priority: priority).metadata
      )
    } catch DecodeError.crashed {
      // Exiv2 aborts on some broken metadata, which is no damage to the picture.
      return (known.original, Metadata())
    }
  }

  /// Blocks.
  private func findSidecars(of candidate: Candidate, plan: ImportPlan, cancellation: Cancellation)
    -> Sidecars
  {
    if let spooled = plan.sidecars { return Sidecars(files: spooled.mapValues(spool.path)) }
    var path = plan.path.map { FilePath($0) }
    if case .file(let uri) = candidate {
      path = GioFile(source: uri, cancellation: cancellation).path
    }
    return path.map(Sidecars.beside) ?? Sidecars(files: [:])
  }

  /// The extension that the file came with, if it is a RAW file's. Programs go by it, and cameras of
  /// one make use several.
  private static func rawExtension(of candidate: Candidate, plan: ImportPlan) -> String? {
    var names = [plan.fileName, candidate.url.map(FileURI.name(of:))]
    if case .spooled(let name) = candidate { names.append(name) }
    return names.compactMap { $0.map(Titles.fileExtension) }.first(
      where: PictureFormat.raw.fileExtensions.contains)
  }
}

import GalleryModel
import GalleryStore
import Hashing
import Imaging
import Posix
import Scheduling

/// Writes pictures out, in their order. The result appears under its name only once it is finished.
package struct Exporter: Sendable {
  private let location: LibraryLocation
  private let decoders: DecoderPool

  package init(location: LibraryLocation, decoders: DecoderPool) {
    self.location = location
    self.decoders = decoders
  }

  /// Leaves out the pictures whose originals are missing or damaged, and then replaces nothing, even
  /// when `replacing`. Its temporary files are gone by the time it returns or throws. `progress`
  /// starts again if damage comes to light on the way. Only a document is given an `outline`.
  package func export(
    _ own: [Picture], named name: String, outline: DocumentOutline? = nil, as format: ExportFormat,
    page: PageSetup = PageSetup(), to destination: FilePath, replacing: Bool,
    progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) async throws -> ExportReport {
    let pictures = own + (outline?.nestedPictures ?? [])
    guard pictures.contains(where: format.holds) || (format == .salon && pictures.isEmpty) else {
      throw ExportError.nothingToExport
    }
    var job = ExportJob(
      name: name, pictures: pictures, outline: outline, location: location, decoders: decoders,
      progress: progress)
    var errors = try await BlockingQueue.files.run { [job] _ in job.plainlyBadOriginals() }
    // Numbers, layouts and the manifest depend on which pictures there are, so a pass that meets bad
    // originals is thrown away, and made again without them.
    while true {
      job.pictures = pictures.filter { errors[$0.id] == nil }
      let leftOut = pictures.compactMap { picture in
        errors[picture.id].map { LeftOutPicture(picture: picture, error: $0) }
      }
      guard leftOut.isEmpty || job.pictures.contains(where: format.holds) else {
        throw ExportError.allLeftOut(leftOut: leftOut)
      }
      let target = try await BlockingQueue.files.run { cancellation in
        try ExportTarget(
          destination, isFolder: format.isFolder, replacing: replacing, leftOut: leftOut,
          library: location, cancellation: cancellation)
      }
      do {
        try await write(job, as: format, page: page, named: destination.name, to: target)
        let written = job.ready.count
        return ExportReport(
          written: written, unloaded: job.pictures.count - written,
          lacksAdjustments: format == .folder
            && job.ready.contains(where: \.image.leavesUnadjusted), leftOut: leftOut)
      } catch let bad as ExportJob.BadOriginals {
        errors.merge(bad.errors) { first, _ in first }
      }
    }
  }

  /// Writes one original as it is, in place of any file of that name.
  package func save(_ original: Original, to destination: FilePath) async throws {
    try await BlockingQueue.files.run { cancellation in
      let target = try ExportTarget(
        destination, isFolder: false, replacing: true, leftOut: [], library: location,
        cancellation: cancellation)
      defer { target.cleanUp() }
      try FileSystem.copy(location.path(of: original), to: target.temporary, permissions: .usual)
      try original.confirm(hash: SHA256.hash(fileAt: target.temporary))
      try target.commit(cancellation: cancellation)
    }
  }

  private func write(
    _ job: ExportJob, as format: ExportFormat, page: PageSetup, named name: String,
    to target: ExportTarget
  ) async throws {
    var failure: (any Error)?
    do {
      switch format {
      case .folder: try await FolderWriter.write(job, to: target.temporary)
      case .pdf: try await PDFWriter.write(job, page: page, to: target.temporary)
      case .html: try await WebPageWriter.write(job, to: target.temporary)
      case .image:
        let isJPEG = ["jpg", "jpeg"].contains(ExportFormat.fileExtension(of: name))
        try await MoodBoardWriter.write(job, asJPEG: isJPEG, to: target.temporary)
      case .salon: try await DocumentWriter.write(job, to: target.temporary)
      }
      try await BlockingQueue.files.run { try target.commit(cancellation: $0) }
    } catch {
      failure = error
    }
    await BlockingQueue.files.cleanUp { target.cleanUp() }
    if let failure { throw failure }
  }
}

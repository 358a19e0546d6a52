import GalleryModel
import GalleryStore
import Imaging
import Posix
import Scheduling

/// Writes pictures out, in their order. The result appears under its name only once it is finished.
package struct Exporter: Sendable {
  private let originals: OriginalSource

  package init(location: LibraryLocation, decoders: DecoderPool) {
    originals = OriginalSource(location: location, decoders: decoders)
  }

  /// Leaves out the pictures whose originals are missing or damaged, and then replaces nothing, even
  /// when `replacing`. Its temporary files are gone by the time it returns or throws. `progress`
  /// starts again if damage comes to light on the way.
  package func export(
    _ whole: ExportOrder, to destination: FilePath, replacing: Bool,
    progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) async throws -> ExportReport {
    let format = whole.settings.format
    let pictures = whole.contents.pictures
    guard pictures.contains(where: format.holds) || (format == .salon && pictures.isEmpty) else {
      throw ExportError.nothingToExport
    }
    var errors = try await BlockingQueue.files.run { _ in
      originals.plainFaults(among: whole.contents.items)
    }
    // Numbers, layouts and the manifest depend on which pictures there are, so a pass that meets bad
    // originals is thrown away, and made again without them.
    while true {
      var order = whole
      order.contents = whole.contents.removing(errors.keys)
      let leftOut = pictures.compactMap { picture in
        errors[picture.id].map { LeftOutPicture(picture: picture, error: $0) }
      }
      guard leftOut.isEmpty || order.contents.pictures.contains(where: format.holds) else {
        throw ExportError.allLeftOut(leftOut: leftOut)
      }
      let target = try await BlockingQueue.files.run { cancellation in
        try ExportTarget(
          destination, isFolder: format.isFolder, replacing: replacing, leftOut: leftOut,
          library: originals.location, cancellation: cancellation)
      }
      do {
        var report = try await write(
          ExportJob(order: order, originals: originals, progress: progress), to: target)
        report.unloaded = order.contents.pictures.count - order.contents.items.count
        report.leftOut = leftOut
        return report
      } catch let bad as ExportJob.BadOriginals {
        errors.merge(bad.errors) { first, _ in first }
      }
    }
  }

  /// Writes one original as it is, in place of any file of that name.
  package func save(_ original: Original, to destination: FilePath) async throws {
    try await BlockingQueue.files.run { cancellation in
      let target = try ExportTarget(
        destination, isFolder: false, replacing: true, leftOut: [], library: originals.location,
        cancellation: cancellation)
      defer { target.cleanUp() }
      try originals.copy(original, to: target.temporary)
      try target.commit(cancellation: cancellation)
    }
  }

  private func write(_ job: ExportJob, to target: ExportTarget) async throws -> ExportReport {
    var report = ExportReport(written: job.items.count)
    var failure: (any Error)?
    do {
      switch (job.settings.format, job.order.board) {
      case (_, let scene?): try await BoardWriter.write(scene, for: job, to: target.temporary)
      case (.folder, nil): report.remarks = try await FolderWriter.write(job, to: target.temporary)
      case (.pdf, nil): report.written = try await PDFWriter.write(job, to: target.temporary)
      case (.html, nil): report.remarks = try await WebPageWriter.write(job, to: target.temporary)
      case (.image, nil): try await MoodBoardWriter.write(job, to: target.temporary)
      case (.salon, nil): try await DocumentWriter.write(job, to: target.temporary)
      }
      try await BlockingQueue.files.run { try target.commit(cancellation: $0) }
    } catch {
      failure = error
    }
    await BlockingQueue.files.cleanUp { target.cleanUp() }
    if let failure { throw failure }
    return report
  }
}

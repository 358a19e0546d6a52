import GalleryModel
import GalleryStore
import Imaging
import Posix
import Scheduling

package enum ExportFormat: String, CaseIterable, Sendable {
  case folder, pdf, html, image, salon

  /// Nil for an extension that names no format. A name with none is a folder.
  package init?(name: String) {
    let fileExtension: String =
      name.dropFirst().contains(".") ? name.split(separator: ".").last?.lowercased() ?? "" : ""
    let formats: [String: ExportFormat] = [
      "": .folder, "pdf": .pdf, "html": .html, "png": .image, "jpg": .image, "jpeg": .image,
      "salon": .salon,
    ]
    guard let format = formats[fileExtension] else { return nil }
    self = format
  }

  /// For a suggested name, with its dot.
  package var fileExtension: String {
    [.pdf: ".pdf", .image: ".png", .salon: ".salon"][self] ?? ""
  }

  /// A picture that is loading or has failed has no pixels, and only a document keeps its address.
  package func holds(_ picture: Picture) -> Bool {
    picture.original != nil || (self == .salon && picture.source != nil)
  }
}

package struct PageSetup: Sendable {
  package enum Paper: String, CaseIterable, Sendable {
    case a4, letter
  }

  package enum Layout: String, CaseIterable, Sendable {
    case sheet, single
  }

  package var paper: Paper = .a4
  package var layout: Layout = .sheet
  package var hasCaptions: Bool = false

  package init() {}
}

/// What a writer works from. Pictures are handled one at a time, so memory does not grow with them.
struct ExportJob: Sendable {
  let name: String
  let all: [Picture]
  let location: LibraryLocation
  let decoders: DecoderPool
  let progress: @Sendable (Int, Int) -> Void

  var ready: [(picture: Picture, original: Original)] {
    all.compactMap { picture in picture.original.map { (picture, $0) } }
  }

  /// Calls `work` for each picture that is ready, and names the one at which it fails.
  func eachPicture(_ work: (_ index: Int, Picture, Original) async throws -> Void) async throws {
    let items: [(picture: Picture, original: Original)] = ready
    for (index, (picture, original)) in items.enumerated() {
      try Task.checkCancellation()
      do {
        try await work(index, picture, original)
      } catch  where !(error is CancellationError) {
        throw LeftOutPicture(picture: picture, error: error)
      }
      progress(index + 1, items.count)
    }
  }

  /// Upright, in sRGB, and with no metadata: a JPEG, or a PNG if it `keepsAlpha` and has any.
  func rendition(of original: Original, shorterSide: Int, keepsAlpha: Bool = false) async throws
    -> [UInt8]
  {
    try await decoders.decode(
      location.path(of: original),
      .thumbnail(size: max(shorterSide, 1), hasAlpha: keepsAlpha && original.facts.hasAlpha),
      priority: .batch
    ).bytes
  }
}

extension Original {
  /// A damaged original must not take the place of a good copy.
  func confirm(hash: String) throws {
    guard hash == sha256 else { throw OriginalError.damaged }
  }
}

/// Writes pictures out, in their order. The result appears under its name only once it is whole.
package struct Exporter: Sendable {
  private let location: LibraryLocation
  private let decoders: DecoderPool

  package init(location: LibraryLocation, decoders: DecoderPool) {
    self.location = location
    self.decoders = decoders
  }

  /// Returns how many pictures were written.
  @discardableResult
  package func export(
    _ pictures: [Picture], named name: String, as format: ExportFormat,
    page: PageSetup = PageSetup(), to destination: FilePath,
    replacing: Bool, progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) async throws -> Int {
    let job = ExportJob(
      name: name, all: pictures, location: location, decoders: decoders, progress: progress)
    guard pictures.contains(where: format.holds) || (format == .salon && pictures.isEmpty) else {
      throw ExportError.nothingToExport
    }
    let target = try await BlockingQueue.files.run { cancellation in
      try ExportTarget(
        destination, isFolder: format == .folder || format == .html, replacing: replacing,
        library: location, cancellation: cancellation)
    }
    defer { target.cleanUp() }
    switch format {
    case .folder: try await FolderWriter.write(job, to: target.temporary)
    case .pdf: try await PDFWriter.write(job, page: page, to: target.temporary)
    case .html: try await WebPageWriter.write(job, to: target.temporary)
    case .image:
      try await MoodBoardWriter.write(
        job,
        asJPEG: destination.name.lowercased().hasSuffix("png") == false
          && ExportFormat(name: destination.name) == .image, to: target.temporary)
    case .salon: try await SalonDocument.write(job, to: target.temporary)
    }
    try await BlockingQueue.files.run { try target.commit(cancellation: $0) }
    return job.ready.count
  }
}

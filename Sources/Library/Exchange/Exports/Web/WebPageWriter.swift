import DecoderProtocol
import GalleryModel
import Posix
import Scheduling
import Texts

/// A page that needs no network, with each picture in several sizes. No file of it says where it was taken.
enum WebPageWriter {
  static let pageName: String = "index.html"
  private static let usualQuality: Int = 90
  /// The shorter sides of the pictures for the rows and for the lightbox.
  private static let smallSide: Double = 480
  private static let largeSide: Double = 1600

  static func write(_ job: ExportJob, to path: FilePath) async throws -> Set<ExportReport.Remark> {
    let markup = WebPageMarkup(order: job.order)
    let (folder, page) = try await BlockingQueue.files.run { _ in
      let folder = try OutgoingFolder(at: path, originals: job.originals)
      let page = try folder.create(pageName)
      try page.write(Array(markup.head.utf8))
      return (folder, page)
    }
    var remarks: Set<ExportReport.Remark> = []
    try await job.eachPicture { index, item in
      let prefix = "pictures/" + FileNames.padded(index + 1, of: job.items.count) + "-"
      let stills = try await stills(of: item, for: job)
      let moving = try await movingFile(of: item, for: job)
      let entries = try await BlockingQueue.files.run { _ in
        try (stills + (moving.map { [("moving", $0)] } ?? [])).flatMap {
          try folder.write($1, as: prefix + $0)
        }
      }
      let sources = zip(entries, stills).map {
        WebPageMarkup.Source(path: $0.name, size: $1.file.size)
      }
      let figure = markup.figure(
        at: index, stills: sources, moving: moving == nil ? nil : entries.last?.name)
      return (entries: entries, figure: figure, remarks: moving?.remarks ?? [])
    } finish: { _, _, written in
      remarks.formUnion(written.remarks)
      try await BlockingQueue.files.run { _ in
        try folder.list(written.entries)
        try page.write(Array(written.figure.utf8))
      }
    }
    try await BlockingQueue.files.run { _ in
      try page.write(Array(markup.foot.utf8))
      try folder.list(finished: pageName)
    }
    // That a video is not resized is what anyone expects of a page.
    return remarks.filter {
      $0 == .lacksAdjustments || ($0 == .unconverted && !job.settings.watermark.isEmpty)
    }
  }

  /// From the largest to the smallest. One between them is made only for a page whose size was chosen.
  private static func stills(of item: ExportItem, for job: ExportJob) async throws -> [(
    name: String, file: OutgoingFile
  )] {
    let settings = job.settings
    let large = settings.size ?? longEdge(of: item, shorterSide: largeSide)
    let small = min(longEdge(of: item, shorterSide: smallSide), large)
    let shown = min(large, item.longEdge)
    let medium =
      settings.size != nil && shown >= 2 * small
      ? [("medium", Int(Double(shown * small).squareRoot()))] : []
    let sizes = [("large", large)] + medium + [("small", small)]
    let format = settings.codec?.format ?? (item.image.facts.hasAlpha ? .png : .jpeg)
    let encodings = sizes.map { name, longEdge in
      var encoding = Encoding(format, longEdge: longEdge, quality: settings.quality ?? usualQuality)
      encoding.keepsMotion = false
      encoding.background = item.image.facts.paperColor
      encoding.watermark = settings.watermark
      // A browser scales the small one in any case, and resampling it would be most of the work.
      encoding.isRough = name == "small" && longEdge < shown
      encoding.reuse = settings.quality == nil && !encoding.isRough ? .withoutMetadata : .never
      return encoding
    }
    let encoded = try await job.originals.converter(for: item.image).encode(encodings)
    try await job.originals.verify(item.image.original)
    return zip(sizes, encoded).map { ($0.0, OutgoingFile($1, as: format)) }
  }

  /// A very long picture is at most five times as long as `shorterSide`.
  private static func longEdge(of item: ExportItem, shorterSide: Double) -> Int {
    Int((shorterSide * min(max(item.aspectRatio, 1 / item.aspectRatio), 5)).rounded())
  }

  /// A video, or an animation in a format that browsers play. Nil for a still picture.
  private static func movingFile(of item: ExportItem, for job: ExportJob) async throws
    -> OutgoingFile?
  {
    let facts = item.image.facts
    guard facts.kind != .picture else { return nil }
    var settings = ExportSettings(.folder)
    settings.keepsMetadata = false
    settings.watermark = job.settings.watermark
    settings.size = job.settings.size.flatMap { $0 < item.longEdge ? $0 : nil }
    if ![.gif, .webp, .png, .avif].contains(facts.format) { settings.codec = .webp }
    return try await FileMaker(settings: settings, originals: job.originals).file(for: item)
  }
}

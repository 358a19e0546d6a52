import CairoBridge
import DecoderProtocol
import Imaging
import Posix
import Scheduling

/// Draws a `MoodBoard` into a file.
enum MoodBoardWriter {
  private static let usualQuality: Int = 90

  static func write(_ job: ExportJob, to path: FilePath) async throws {
    let page = MoodBoard(job.order).page
    let drawing = try await BlockingQueue.files.run { _ in
      let drawing = PixelDrawing(page.bounds)
      drawing.fill(page.bounds, page.background)
      page.drawLettering(on: drawing)
      return drawing
    }
    try await job.eachPicture { index, item in
      let frame = page.slots[index].frame
      let (width, height) = (Int(frame.width) + 1, Int(frame.height) + 1)
      try await job.originals.verify(item.image.original)
      return try await job.originals.decoders.frames(
        .page(0), of: job.originals.location.path(of: item.image.original), as: item.image,
        width: width,
        height: height, pixels: width * height, priority: .batch)
    } finish: { index, item, pixels in
      let frame = page.slots[index].frame
      guard frame.width > 0, frame.height > 0 else { return }
      try await BlockingQueue.files.run { _ in
        drawing.place(
          rgba: pixels.rgba, width: pixels.width, height: pixels.height,
          on: item.image.facts.paperColor, in: frame)
      }
    }
    try await BlockingQueue.files.run { _ in try drawing.writePNG(to: path) }
    try await convert(path, for: job)
  }

  /// cairo writes only PNG, so a decoder makes the other formats.
  static func convert(_ path: FilePath, for job: ExportJob) async throws {
    guard let codec = job.settings.codec, codec != .png else { return }
    let converter = FileConverter(path, as: nil, decoders: job.originals.decoders, priority: .batch)
    let bytes = try await converter.encode(
      Encoding(codec.format, quality: job.settings.quality ?? usualQuality)
    ).bytes
    try await BlockingQueue.files.run { _ in
      try FileSystem.remove(path)
      try File(creating: path, permissions: .usual).write(bytes)
    }
  }
}

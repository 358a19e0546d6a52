import CairoBridge
import DragDrop
import FlowLayout
import Imaging
import Posix
import Scheduling

/// All the pictures in justified rows on one image, whose size does not depend on their number.
enum MoodBoardWriter {
  private static let width: Double = 4000
  private static let roughHeight: Double = 2800
  private static let largestCell: Double = 900

  static func write(_ job: ExportJob, asJPEG: Bool, to path: FilePath) async throws {
    let ratios = job.ready.map(\.image.facts.aspectRatio)
    let style = style(for: ratios)
    let cells = style.frames(aspectRatios: ratios, width: width)
    let corner = Point(x: cells.map(\.maxX).max() ?? 0, y: cells.last?.maxY ?? 0)
    let drawing = try await BlockingQueue.files.run { _ in
      try Drawing(
        pngAt: path, width: Int(corner.x + style.margin), height: Int(corner.y + style.margin))
    }
    try await job.eachVerifiedPicture { index, _, image in
      // The cell of a very wide or tall picture has a milder shape than the picture.
      let fillsCell = style.cellAspectRatio(for: ratios[index]) == ratios[index]
      let frame =
        fillsCell ? cells[index] : cells[index].fitting(aspectRatio: Double(ratios[index]))
      let pixels = try await job.decoders.frames(
        .page(0), of: job.location.path(of: image.original), as: image,
        width: Int(frame.width) + 1,
        height: Int(frame.height) + 1, pixels: 64_000_000, priority: .batch)
      try await BlockingQueue.files.run { _ in
        drawing.place(
          rgba: pixels.rgba, width: pixels.width, height: pixels.height,
          on: image.facts.backdropColor ?? 0xFFFFFF, in: frame)
      }
    }
    try await BlockingQueue.files.run { _ in try drawing.finish() }
    if asJPEG { try await convertToJPEG(path, with: job.decoders) }
  }

  /// Cells of the size at which the pictures cover about `width` × `roughHeight`.
  private static func style(for ratios: [Float]) -> FlowStyle {
    let length = ratios.reduce(0) { $0 + Double(FlowStyle().cellAspectRatio(for: $1)) }
    let size = min((width * roughHeight / length).squareRoot(), largestCell)
    return FlowStyle(cellSize: size, spacing: (size / 30).rounded(), margin: (size / 15).rounded())
  }

  /// cairo writes no JPEG, so a decoder makes one, as a thumbnail that is too large to shrink it.
  private static func convertToJPEG(_ path: FilePath, with decoders: DecoderPool) async throws {
    let jpeg = try await decoders.decode(
      path, .thumbnail(size: Int(width) * 2, hasAlpha: false), priority: .batch
    ).bytes
    try await BlockingQueue.files.run { _ in
      try FileSystem.remove(path)
      try File(creating: path, permissions: .usual).write(jpeg)
    }
  }
}

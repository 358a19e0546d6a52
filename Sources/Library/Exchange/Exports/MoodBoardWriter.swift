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
    let ratios: [Float] = job.ready.map(\.original.facts.aspectRatio)
    let length: Double = ratios.reduce(0) { $0 + Double(FlowStyle().cellAspectRatio(for: $1)) }
    let size: Double = min((width * roughHeight / length).squareRoot(), largestCell)
    let style = FlowStyle(
      cellSize: size, spacing: (size / 30).rounded(), margin: (size / 15).rounded())
    let cells: [Rect] = style.frames(aspectRatios: ratios, width: width)
    let corner = Point(x: cells.map(\.maxX).max() ?? 0, y: cells.last?.maxY ?? 0)
    let drawing = Drawing(
      width: Int(corner.x + style.margin), height: Int(corner.y + style.margin))

    try await job.eachPicture { index, _, original in
      let fitted: Rect = cells[index].fitting(aspectRatio: Double(original.facts.aspectRatio))
      let frame: Rect =
        style.cellAspectRatio(for: ratios[index]) == ratios[index] ? cells[index] : fitted
      let frames: Frames = try await job.decoders.frames(
        of: job.location.path(of: original), width: Int(frame.width) + 1,
        height: Int(frame.height) + 1, pixels: 64_000_000, priority: .batch)
      try await BlockingQueue.files.run { _ in
        drawing.place(frames, on: original.facts.backdropColor ?? 0xFFFFFF, in: frame)
      }
    }
    try await BlockingQueue.files.run { _ in try drawing.save(pngAt: path) }
    guard asJPEG else { return }
    let jpeg: [UInt8] = try await job.decoders.decode(
      path, .thumbnail(size: Int(width) * 2, hasAlpha: false), priority: .batch
    ).bytes
    try await BlockingQueue.files.run { _ in
      try FileSystem.remove(path)
      try File(creating: path, permissions: .usual).write(jpeg)
    }
  }
}

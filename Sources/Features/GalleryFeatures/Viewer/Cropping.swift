import DragDrop
import GalleryModel
import Localization
import Observation
import PixelGeometry

/// The viewer's crop tool. Nothing is saved until it is applied.
@MainActor @Observable
package final class Cropping {
  /// The raw values are those of the window's action.
  package enum Ratio: String, CaseIterable {
    case free, original
    case square = "1:1"
    case fiveToFour = "5:4"
    case fourToThree = "4:3"
    case paper = "a4"
    case threeToTwo = "3:2"
    case wide = "16:9"

    package var title: String {
      switch self {
      case .free: tr("Free")
      case .original: tr("Original")
      case .square: tr("Square")
      case .paper: "A4"
      default: rawValue
      }
    }

    /// The longer side over the shorter.
    fileprivate func value(in size: PixelSize) -> Double? {
      switch self {
      case .free: nil
      case .original: Double(max(size.width, size.height)) / Double(min(size.width, size.height))
      case .square: 1
      case .fiveToFour: 5 / 4
      case .fourToThree: 4 / 3
      case .paper: 297 / 210
      case .threeToTwo: 3 / 2
      case .wide: 16 / 9
      }
    }
  }

  /// How near to an edge a press takes it, in points.
  package static let reach: Double = 16
  /// A press that moves less than this draws no new box.
  private static let leastDrag: Double = 4

  /// Nil unless a picture is being cropped.
  package private(set) var box: CropBox?
  package private(set) var ratio: Ratio = .free

  private let viewer: Viewer
  private let commands: AdjustCommands
  @ObservationIgnored private var grip: (box: CropBox, handle: CropBox.Handle, point: Point)?

  init(viewer: Viewer, commands: AdjustCommands) {
    self.viewer = viewer
    self.commands = commands
  }

  /// Starts from the picture's crop. It opens the viewer on that picture alone.
  package func begin(on picture: Picture) {
    guard let size = picture.original?.facts.size else { return }
    if viewer.comparison != nil { viewer.close() }
    viewer.open(picture.id)
    viewer.playback.rewind()
    ratio = .free
    box = CropBox(picture.adjustments.area(of: size), in: size)
  }

  package func cancel() {
    if box != nil { box = nil }
    grip = nil
  }

  /// The box stays until the crop is saved, so that the whole picture does not flash up between.
  package func apply() {
    guard let box, let id = viewer.current else { return }
    commands.crop(id, to: box.area) { [weak self] in
      if self?.viewer.current == id { self?.cancel() }
    }
  }

  package func choose(_ new: Ratio) {
    guard let old = box else { return }
    ratio = new
    box?.setRatio(new.value(in: old.size).map { old.rect.width >= old.rect.height ? $0 : 1 / $0 })
  }

  /// Makes an upright box lie, and a lying one stand.
  package func swapSides() {
    guard let old = box else { return }
    box?.setRatio(old.rect.height / old.rect.width)
    if ratio == .free { box?.setRatio(nil) }
  }

  /// Takes the whole picture again.
  package func reset() {
    ratio = .free
    box = box.map { CropBox(PixelArea($0.size), in: $0.size) }
  }

  /// A press outside the box, or inside one that has nowhere to move, draws a new one. Beside the
  /// picture, that starts at its edge.
  package func press(at point: Point, on placement: ImagePlacement) {
    guard let box else { return }
    let pixel = placement.originalPoint(at: point)
    let handle = CropBox.Handle(at: pixel, of: box.rect, reach: Self.reach / placement.pixelLength)
    if let handle, !(handle.movesBox && box.isWhole) {
      grip = (box, handle, point)
    } else {
      let start = box.collapsed(at: pixel)
      grip = (start, CropBox.Handle(x: 1, y: 1), placement.viewRect(of: start.rect).center)
    }
  }

  package func movePress(to point: Point, on placement: ImagePlacement) {
    guard let grip else { return }
    let nearest = grip.box.collapsed(at: placement.originalPoint(at: point))
    let distance = placement.viewRect(of: nearest.rect).center.distance(to: grip.point)
    guard grip.box.rect.width > 0 || distance >= Self.leastDrag else { return }
    box = grip.box.dragging(grip.handle, by: offset(from: grip.point, to: point, on: placement))
  }

  /// What an arrow key does: it moves the box by some points, or else its right or its bottom edge.
  package func nudge(by step: Point, resizes: Bool, on placement: ImagePlacement) {
    let corner = offset(from: .zero, to: Point(x: 1, y: 1), on: placement)
    let offset = offset(from: .zero, to: step, on: placement)
    let movesAcross = resizes && abs(offset.x) > abs(offset.y)
    let handle = CropBox.Handle(
      x: movesAcross ? (corner.x < 0 ? -1 : 1) : 0,
      y: resizes && !movesAcross ? (corner.y < 0 ? -1 : 1) : 0)
    box = box?.dragging(handle, by: offset)
  }

  private func offset(from start: Point, to end: Point, on placement: ImagePlacement) -> Point {
    let (from, to) = (placement.originalPoint(at: start), placement.originalPoint(at: end))
    return Point(x: to.x - from.x, y: to.y - from.y)
  }
}

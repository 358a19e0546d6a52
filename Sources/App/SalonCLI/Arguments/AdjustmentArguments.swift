import GalleryModel
import GalleryStore
import PixelGeometry
import Texts

/// What `--revert`, `--rotate`, `--flip` and `--crop` ask for. They apply in that order.
struct AdjustmentArguments: Sendable {
  enum Rotation: String, CaseIterable {
    case quarter = "90"
    case half = "180"
    case threeQuarters = "270"
  }

  static let flags: [Flag] = [.rotate, .flip, .crop, .revert]

  private var changes: [AdjustmentChange] = []
  /// In pixels of the picture as turned and flipped.
  private let crop: PixelArea?

  init(_ arguments: Arguments) throws {
    if arguments.has(.revert) { changes.append(.revert) }
    if let rotation: Rotation = try arguments.choice(.rotate), let degrees = Int(rotation.rawValue)
    {
      changes.append(.turn(Orientation(quarterTurns: degrees / 90)))
    }
    if arguments.has(.flip) { changes.append(.turn(.mirrored)) }
    crop = try arguments.text(.crop).map(Self.area)
  }

  var isEmpty: Bool { changes.isEmpty && crop == nil }

  /// Throws if the crop does not lie within the picture.
  func check(_ picture: Picture) throws {
    _ = try cropChange(of: picture)
  }

  func edits(of picture: Picture) throws -> [Edit] {
    try (changes + [cropChange(of: picture)].compactMap { $0 }).map { .adjust([picture.id], $0) }
  }

  private func cropChange(of picture: Picture) throws -> AdjustmentChange? {
    guard let crop, let size = picture.original?.facts.size else { return nil }
    let orientation = changes.reduce(picture.adjustments) { $0.applying($1, to: size) }.orientation
    let turned = orientation.turning(size)
    guard PixelArea(turned).contains(crop) else {
      throw CommandError.cropOutside(picture.id, size: turned)
    }
    return .crop(orientation.inverse.turning(crop, in: turned))
  }

  private static func area(_ text: String) throws -> PixelArea {
    let fields = text.split(separator: ",", omittingEmptySubsequences: false)
    let numbers = fields.compactMap { Int($0.trimmed) }.filter { $0 >= 0 }
    guard fields.count == 4, numbers.count == 4, numbers[2] > 0, numbers[3] > 0 else {
      throw UsageError.wrongCrop(given: text)
    }
    return PixelArea(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
  }
}

import GalleryModel
import PixelGeometry

/// The edits that turn, flip and crop pictures.
struct AdjustmentEdits {
  let library: Transaction

  func adjust(_ ids: [PictureID], by change: AdjustmentChange) throws -> Effect {
    try update(ids) { _, old, size in old.applying(change, to: size) }
  }

  func readjust(_ wanted: [PictureID: Adjustments]) throws -> Effect {
    try update(wanted.keys.sorted { $0.rawValue < $1.rawValue }) { id, old, _ in wanted[id] ?? old }
  }

  /// A picture that is named twice is changed once.
  private func update(
    _ ids: [PictureID], to adjusted: (PictureID, Adjustments, PixelSize) -> Adjustments
  ) throws -> Effect {
    var earlier: [PictureID: Adjustments] = [:]
    var changed: [PictureID] = []
    for id in ids where earlier[id] == nil {
      guard let (old, size) = try library.adjustments.entry(of: id) else { continue }
      let new = adjusted(id, old, size)
      guard new != old else { continue }
      try library.adjustments.save(new, of: id)
      try library.pictures.setShape(of: id, to: new.adjusting(size))
      earlier[id] = old
      changed.append(id)
    }
    return Effect(inverse: changed.isEmpty ? .nothing : .readjust(earlier), pictures: changed)
  }
}

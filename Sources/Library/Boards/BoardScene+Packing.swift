import DragDrop
import GalleryModel

extension BoardScene {
  /// Packs some of the items. A note that lies on one of their pictures keeps its place on it, and another note
  /// in a frame is packed with that frame's pictures.
  package func packing(_ chosen: [BoardItem], aspectRatio: Double) -> BoardChange {
    let pictures = chosen.filter { $0.key.picture != nil }
    var loose = chosen.filter { !$0.key.isNote }
    var attached: [(note: BoardItem, picture: BoardItem)] = []
    for var note in chosen where note.key.isNote {
      let center = note.placement.center
      if let picture = pictures.last(where: { !$0.isHidden && $0.box.contains(center) }) {
        attached.append((note, picture))
      } else {
        note.section = frame(at: center)?.section.id

        loose.append(note)
      }
    }
    var change = loose.packed(gap: gap, aspectRatio: aspectRatio)
    for (note, picture) in attached {
      guard case let packed?? = change[picture.key] else { continue }
      change[note.key] = note.placement.moved(by: packed.center - picture.placement.center)
    }
    return change
  }
}

import Boards
import DragDrop
import GalleryModel
import Localization
import Texts

/// A drag over the board that it began on, at one place of the pointer.
@MainActor
struct BoardMove {
  /// How near a line must come to snap, in the view's points.
  private static let snapReach: Double = 6

  let gesture: ShownBoard.Gesture
  /// How the pictures could change their section, or are about to.
  private(set) var hint: String?
  /// The pictures that change their section, and the one that they join. Nil is none.
  private(set) var regrouping: (pictures: Set<PictureID>, section: SectionID?)?

  /// A plain move changes nothing in the grid. With `regroups`, the pictures join the frame under the pointer.
  init(
    _ load: BoardDragSource.Load, to point: Point, in scene: BoardScene, camera: BoardCamera,
    snaps: Bool, regroups: Bool
  ) {
    let keys = Set(load.items.map(\.key))
    var shift = camera.boardPoint(point) - load.grip
    var gesture = ShownBoard.Gesture()
    if snaps, let moved = load.items.extent?.offset(by: shift) {
      let seen = camera.seenRect
      let others = scene.items.filter {
        $0.bounds.intersects(seen) && !$0.isHidden && !keys.contains($0.key)
      }
      let snap = Snap(
        moved, among: others.map(\.bounds), reach: Self.snapReach / camera.zoom, gap: scene.gap)
      shift = shift + snap.shift
      gesture.guides = snap.guides
    }
    let change =
      load.rises ? load.items.stacked(from: scene.nextLayer) : load.items.changing(\.placement)
    gesture.change = change.mapValues { $0?.moved(by: shift) }
    let target = scene.frame(at: camera.boardPoint(point))?.section
    let strangers = load.items.filter { $0.key.picture != nil && $0.section != target?.id }
    if load.frame == nil, !strangers.isEmpty {
      hint = Self.hint(for: target, regroups: regroups)
      regrouping = regroups ? (Set(strangers.compactMap(\.key.picture)), target?.id) : nil
      gesture.target = regroups ? target?.id : nil
    }
    self.gesture = gesture
  }

  private static func hint(for section: Section?, regroups: Bool) -> String {
    guard let name = section?.displayName.shortened(to: 40) else {
      return regroups ? tr("Move out of the section") : tr("Hold Shift to move out of the section")
    }
    return regroups ? tr("Move to “\(name)”") : tr("Hold Shift to move to “\(name)”")
  }
}

import Boards
import DragDrop
import GalleryModel
import Localization
import Messages

/// The keys that a board handles itself. The rest are actions of its window.
@MainActor
package struct BoardKeyboard {
  private static let zoomStep: Double = 1.25
  private static let panStep: Double = 80

  let commands: BoardCommands
  let pointer: BoardPointer
  let notes: NoteEditor
  let viewer: Viewer
  let sections: SectionCommands
  let announcements: Inbox<String>

  private var selection: BoardSelection { commands.selection }
  private var camera: BoardCamera { commands.camera }
  private var scene: BoardScene { commands.shown.scene }

  /// False if the key means nothing here.
  package func handle(_ key: ViewerKey) -> Bool {
    notes.menuPoint = nil
    switch key {
    case .zoomIn: camera.zoom(by: Self.zoomStep, around: pointer.hoverPoint)
    case .zoomOut: camera.zoom(by: 1 / Self.zoomStep, around: pointer.hoverPoint)
    case .actualSize: camera.zoom(by: 1 / camera.zoom)
    case .arrow(_, _, [.control, .shift]): return false
    case .arrow(let direction, _, .control): camera.pan(by: direction * -Self.panStep)
    case .arrow(let direction, _, let held):
      moveCursor(towards: direction, extending: held.contains(.shift))
    case .grid(.move(.start)): go(to: scene.shownItems.inReadingOrder.first)
    case .grid(.move(.end)): go(to: scene.shownItems.inReadingOrder.last)
    case .grid(.space): pointer.isSpaceHeld = true
    case .grid(.enter): open()
    case .grid(.escape): return pointer.cancelPress() || deselect()
    case .grid(.delete):
      guard let frame = commands.shown.frame(of: selection.frame) else { return false }
      sections.dissolve(frame.section)
    case .grid(.move), .step, .fit: return false
    }
    return true
  }

  /// Selects the frame of the picture at the cursor, or the one after the selected frame.
  package func selectFrame() {
    let frames = scene.frames.map(\.section)
    let own = selection.frame == nil ? selection.cursor.flatMap { scene[$0]?.section } : nil
    let next = frames.drop { $0.id != selection.frame }.dropFirst().first ?? frames.first
    guard let frame = commands.shown.frame(of: own ?? next?.id) else { return }
    selection.select(frame: frame.section.id)
    camera.reveal(frame.rect)
    announcements.post(frame.label)
  }

  private func deselect() -> Bool {
    guard !selection.subjects.isEmpty else { return false }
    selection.select([])
    return true
  }

  private func open() {
    guard let key = selection.cursor else { return }
    if let id = key.picture { viewer.open(id) } else { notes.edit(key) }
  }

  /// With nothing selected, it takes what is nearest to the middle of the view.
  private func moveCursor(towards direction: Point, extending: Bool) {
    let cursor = selection.cursor.flatMap { selection.contains($0) ? scene[$0] : nil }
    let from = cursor?.placement.center ?? camera.value.center
    let costs = scene.shownItems.compactMap { item -> (item: BoardItem, cost: Double)? in
      let offset = item.placement.center - from
      guard cursor != nil else { return (item, offset.distance(to: .zero)) }
      let ahead = offset.x * direction.x + offset.y * direction.y
      let aside = abs(offset.x * direction.y - offset.y * direction.x)
      return ahead > aside / 100 ? (item, ahead + 3 * aside) : nil
    }
    go(to: costs.min { $0.cost < $1.cost }?.item, extending: extending)
  }

  private func go(to item: BoardItem?, extending: Bool = false) {
    guard let item else { return }
    if extending { selection.add(item.key) } else { selection.select([item.key]) }
    camera.reveal(item.bounds)
    let picture = commands.shown.board?.content?.pictures.first { $0.id == item.key.picture }
    announcements.post(picture?.displayTitle ?? tr("Note: \(item.placement.text ?? "")"))
  }
}

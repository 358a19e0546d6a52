import Boards
import DragDrop
import GalleryModel
import Texts

/// A note in a drag.
struct DraggedNote {
  let key: BoardKey
}

/// What a drag from a board carries. Every move on a board is such a drag, so it can end anywhere that one from
/// the grid can.
@MainActor
package final class BoardDragSource: DragInteractionDelegate {
  /// What moves if the drag ends on its own board.
  struct Load {
    let gallery: GalleryID
    let items: [BoardItem]
    /// The board's point at which it is held.
    let grip: Point
    /// Set if it is held by a frame's label.
    let frame: SectionID?
    /// Whether it comes to the top. What the user has put under something else stays there.
    var rises: Bool = false
  }

  package let interaction: DragInteraction = DragInteraction()
  /// Of the drag that is under way.
  private(set) var load: Load?

  private let commands: BoardCommands
  private let pointer: BoardPointer
  private let navigation: Navigation
  private let handOuts: HandOuts

  init(commands: BoardCommands, pointer: BoardPointer, navigation: Navigation, handOuts: HandOuts) {
    self.commands = commands
    self.pointer = pointer
    self.navigation = navigation
    self.handOuts = handOuts
    interaction.delegate = self
  }

  private var shown: ShownBoard { commands.shown }

  /// Notes stay on their board, so beside pictures they are no items.
  package func dragInteraction(_ interaction: DragInteraction, itemsForBeginning drag: DragSession)
    -> [DragItem]
  {
    guard !pointer.ownsPress, let load = load(at: drag.startLocation) else { return [] }
    if let section = shown.frame(of: load.frame)?.section {
      return [DragItem(section, handOut: handOuts.begin())]
    }
    let ids = navigation.contents.ordered(PictureSet(load.items.compactMap(\.key.picture)))
    guard ids.isEmpty else {
      let grabbed = shown.scene.item(at: load.grip)?.key.picture
      drag.grabbedID = grabbed?.slot
      return ids.map(PictureDrag(drag, from: navigation.contents, handOut: handOuts.begin()).item)
    }
    return load.items.map { item in
      let text = item.placement.text ?? ""
      let provider = ItemProvider()
      provider.register("text/plain;charset=utf-8") { Array(text.utf8) }
      return DragItem(
        named: text, provider: provider, localObject: DraggedNote(key: item.key), sourceID: nil)
    }
  }

  package func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in drag: DragSession
  ) -> DragPreview? {
    guard let id = item.sourceID?.picture else {
      let frame = Rect(center: drag.startLocation, width: 40, height: 30)
      return DragPreview(
        frame: frame,
        parameters: DragPreviewParameters(
          name: item.label ?? "", in: frame, inset: 0, height: 30, isMirrored: false))
    }
    return shown.scene[.picture(id)].map {
      DragPreview(
        frame: commands.camera.viewRect($0.box.rect),
        parameters: DragPreviewParameters(picture: picture(id)?.image?.facts))
    }
  }

  /// A placeholder or a failed download has nothing to give to another application.
  package func dragInteraction(
    _ interaction: DragInteraction, sessionIsRestrictedToDraggingApplication drag: DragSession
  ) -> Bool {
    let ids = Set(drag.items.pictureIDs)
    return !ids.isEmpty
      && shown.board?.content?.pictures.contains { ids.contains($0.id) && $0.state == .ready }
        != true
  }

  package func dragInteraction(_ interaction: DragInteraction, sessionWillBegin drag: DragSession) {
    pointer.cancelPress()
    load = load(at: drag.startLocation)
    guard let load, load.frame == nil, load.items.count == 1 else { return }
    commands.selection.select(load.items.map(\.key))
  }

  package func dragInteraction(
    _ interaction: DragInteraction, session drag: DragSession, didEndWith operation: DropOperation
  ) {
    load = nil
    shown.gesture = ShownBoard.Gesture()
  }

  private func picture(_ id: PictureID) -> Picture? {
    shown.board?.content?.pictures.first { $0.id == id }
  }

  private func load(at point: Point) -> Load? {
    guard let gallery = shown.board?.gallery, let scene = shown.restingScene else { return nil }
    let grip = commands.camera.boardPoint(point)
    switch pointer.hit(at: point, takesHandles: false) {
    case .item(let item):
      let items =
        commands.selection.contains(item.key) ? commands.selection.items(in: scene) : [item]
      return Load(
        gallery: gallery, items: items, grip: grip, frame: nil,
        rises: !scene.isCovered(Set(items.map(\.key))))
    case .label(let frame):
      return Load(
        gallery: gallery, items: scene.load(of: frame.section.id), grip: grip,
        frame: frame.section.id)
    case .nothing, .handle: return nil
    }
  }
}

extension DropSession {
  /// Empty unless only notes are being dragged.
  var noteKeys: [BoardKey] {
    (localDragSession?.madeItems ?? []).compactMap { ($0.localObject as? DraggedNote)?.key }
  }
}

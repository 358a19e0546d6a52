import Boards
import DragDrop
import GalleryModel
import Localization
import Messages

/// The edits of a board, and the ways to aim at its parts. Pointer, keyboard and menu all come through here.
@MainActor
package struct BoardCommands {
  private static let faintOpacity: Double = 0.5

  let shown: ShownBoard
  let selection: BoardSelection
  let camera: BoardCamera
  let editor: WindowEditor
  let notices: Inbox<Notice>

  private var scene: BoardScene { shown.restingScene ?? BoardScene() }

  // MARK: Looking

  package func fitAll() {
    if let extent = scene.extent { camera.fit(extent) }
  }

  package func fitSelection() {
    if let extent = selection.subjects.extent { camera.fit(extent) } else { fitAll() }
  }

  // MARK: Moving, scaling and turning

  /// `shift` is in the view's points.
  package func nudge(by shift: Point) {
    commit(selection.subjects.changing { $0.placement.moved(by: shift * (1 / camera.zoom)) })
    announce(tr("Moved"))
    if let extent = selection.subjects.extent { camera.reveal(extent) }
  }

  package func scale(by factor: Double) {
    transform { $0.scaled(by: factor, around: $1) }
    announce(factor > 1 ? tr("Larger") : tr("Smaller"))
  }

  package func turn(by degrees: Double) {
    transform { $0.turned(by: degrees, around: $1) }
    announce(degrees > 0 ? tr("Tilted right") : tr("Tilted left"))
  }

  package func straighten() { restyle { $0.angle = 0 } }

  package func toggleFaint() {
    let isFaint = selection.subjects.contains { $0.placement.opacity < 1 }
    restyle { $0.opacity = isFaint ? 1 : Self.faintOpacity }
  }

  package func toggleGrey() {
    let isGrey = selection.subjects.contains(where: \.placement.isGrey)
    restyle { $0.isGrey = !isGrey }
  }

  package func bringToFront() { commit(selection.subjects.stacked(from: scene.nextLayer)) }

  package func sendToBack() {
    let subjects = selection.subjects
    let lowest = scene.items.map(\.placement.layer).min() ?? 0
    commit(subjects.stacked(from: lowest - subjects.count))
  }

  // MARK: Tidying

  package func align(to edge: Edge) { commit(selection.subjects.aligned(to: edge)) }

  package func distribute(along axis: Axis) {
    commit(selection.subjects.distributed(along: axis, leastGap: scene.gap))
  }

  package func matchHeights() { commit(selection.subjects.ofOneHeight()) }

  /// Packs the selection, or everything if nothing is selected.
  package func pack() {
    let isAll = selection.subjects.isEmpty
    let items = isAll ? scene.items : selection.subjects
    commit(scene.packing(items, aspectRatio: camera.bounds.width / camera.bounds.height))
    if isAll { fitAll() }
  }

  package func layOutAsGrid() {
    guard let content = shown.board?.content else { return }
    commit(shown.start.asInGrid(content))
    fitAll()
  }

  // MARK: Removing

  /// Takes notes off the board, and moves pictures to the trash, in one step.
  func remove(_ notes: [BoardKey], trashing pictures: [PictureID] = []) {
    let removal = Dictionary(uniqueKeysWithValues: notes.map { ($0, Placement?.none) })
    let text = sentences(
      tr(notes.count, "{n} note removed.", "{n} notes removed."),
      pictures.isEmpty
        ? nil
        : tr(pictures.count, "{n} picture moved to the trash.", "{n} pictures moved to the trash."))
    commit(removal, and: .trash(pictures)) { effect in
      if let effect { notices.post(Notice(text, action: editor.undoAction(for: effect))) }
    }
  }

  package func removeSelection() {
    let keys = selection.items(in: scene).map(\.key)
    remove(keys.filter(\.isNote), trashing: keys.compactMap(\.picture))
  }

  /// It ends the gesture, whose result this is.
  func commit(
    _ change: BoardChange, and other: Edit = .nothing,
    then done: @escaping @MainActor (Effect?) -> Void = { _ in }
  ) {
    shown.gesture = ShownBoard.Gesture()
    guard !change.isEmpty else { return }
    shown.board?.commit(change, with: editor, and: other, then: done)
    shown.followContent()
  }

  private func announce(_ text: String) {
    if !selection.subjects.isEmpty { editor.announcements.post(text) }
  }

  private func transform(_ new: (Placement, _ middle: Point) -> Placement) {
    let subjects = selection.subjects
    guard let middle = subjects.extent?.center else { return }
    commit(subjects.changing { new($0.placement, middle) })
  }

  private func restyle(_ change: (inout Placement) -> Void) {
    commit(
      selection.subjects.changing { item in
        var placement = item.placement
        change(&placement)
        return placement
      })
  }
}

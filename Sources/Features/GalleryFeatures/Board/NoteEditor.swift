import Boards
import DragDrop
import GalleryModel
import Observation
import Texts

/// The note that is being typed on a board.
@MainActor @Observable
package final class NoteEditor {
  package struct Draft: Equatable {
    package let key: BoardKey
    /// With the text that it started from.
    package let placement: Placement

    package var box: Box { BoardItem(note: key, at: placement).box }
  }

  /// The font size of a new note, in the view's points.
  private static let fontSize: Double = 16

  package private(set) var draft: Draft?
  @ObservationIgnored package var text: String = ""
  /// Where the last menu opened, which is where its "Add Note" puts one.
  @ObservationIgnored var menuPoint: Point?

  private let commands: BoardCommands

  init(commands: BoardCommands) {
    self.commands = commands
  }

  /// A new note's corner is at the point in the view, or else where the menu opened, on the selected picture,
  /// or in the middle.
  package func begin(at point: Point? = nil) {
    finish()
    let camera = commands.camera
    let corner = camera.boardPoint(point ?? menuPoint ?? pointOnSelection ?? camera.bounds.center)
    let size = Self.fontSize / camera.zoom
    let empty = Placement(
      x: corner.x, y: corner.y, size: size, layer: commands.shown.scene.nextLayer, text: "")
    let key = BoardKey.newNote()
    let card = BoardItem(note: key, at: empty).box.rect
    start(Draft(key: key, placement: empty.moved(by: Point(x: card.width, y: card.height) * 0.5)))
  }

  package func editSelection() {
    if let key = commands.selection.notes.first { edit(key) }
  }

  /// Saves what has been typed. A note that is left empty goes.
  package func finish() {
    guard let draft, text.trimmed != draft.placement.text else { return cancel() }
    cancel()
    guard !text.trimmed.isEmpty else { return commands.remove([draft.key]) }
    var placement = draft.placement
    placement.text = text.trimmed
    let corner = BoardItem(note: draft.key, at: placement).box.corners[0]
    commands.commit([draft.key: placement.moved(by: draft.box.corners[0] - corner)])
    commands.selection.select([draft.key])
  }

  package func cancel() {
    if draft != nil { draft = nil }
  }

  func edit(_ key: BoardKey) {
    finish()
    guard let item = commands.shown.scene[key] else { return }
    commands.camera.reveal(item.bounds)
    start(Draft(key: key, placement: item.placement))
  }

  /// Near the first corner of what can be seen of the one selected picture.
  private var pointOnSelection: Point? {
    let (subjects, camera) = (commands.selection.subjects, commands.camera)
    guard subjects.count == 1, subjects[0].key.picture != nil,
      let seen = camera.viewBox(subjects[0].box).rect.intersection(camera.bounds)
    else { return nil }
    return Point(x: seen.x + seen.width / 10, y: seen.y + seen.height / 10)
  }

  private func start(_ new: Draft) {
    guard commands.shown.restingScene != nil else { return }
    commands.selection.select([])
    text = new.placement.text ?? ""
    draft = new
  }
}

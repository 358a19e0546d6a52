import Boards
import DragDrop
import GalleryModel
import Observation

/// What is selected on a board. Its pictures and frames are the window's own selection, so every command of the
/// grid works on them; only the notes are kept here.
@MainActor @Observable
package final class BoardSelection {
  package private(set) var notes: Set<BoardKey> = []

  private let selection: SelectionModel
  private let shown: ShownBoard

  init(selection: SelectionModel, shown: ShownBoard) {
    self.selection = selection
    self.shown = shown
  }

  package var pictures: PictureSet { selection.value.ids }
  package var frame: SectionID? { selection.focusedHeading }

  /// The selected pictures and notes, from the bottom up.
  package func items(in scene: BoardScene) -> [BoardItem] {
    let (pictures, notes) = (pictures, notes)
    guard !pictures.isEmpty || !notes.isEmpty else { return [] }
    return scene.items.filter { $0.key.picture.map(pictures.contains) ?? notes.contains($0.key) }
  }

  /// What a command changes: the selected items, or all that the selected frame carries.
  var subjects: [BoardItem] {
    guard let scene = shown.restingScene else { return [] }
    return frame.map(scene.load) ?? items(in: scene)
  }

  var hasNotes: Bool { notes.contains { shown.restingScene?[$0] != nil } }

  /// Where the arrow keys start from.
  var cursor: BoardKey? { selection.count == 0 ? notes.first ?? pictureCursor : pictureCursor }

  func contains(_ key: BoardKey) -> Bool {
    key.picture.map(selection.contains) ?? notes.contains(key)
  }

  /// The cursor goes to the last of them.
  func select(_ keys: [BoardKey]) {
    selection.value.replace(with: PictureSet(keys.compactMap(\.picture)))
    if let last = keys.last?.picture { selection.value.moveCursor(to: last) }
    let new = Set(keys.filter(\.isNote))
    if new != notes { notes = new }
  }

  func select(frame: SectionID) {
    deselectNotes()
    selection.focus(on: frame)
  }

  func toggle(_ key: BoardKey) {
    if let id = key.picture {
      selection.value.toggle(id)
    } else {
      notes.formSymmetricDifference([key])
    }
  }

  func add(_ key: BoardKey) {
    if !contains(key) {
      toggle(key)
    } else if let id = key.picture {
      selection.value.moveCursor(to: id)
    }
  }

  package func selectAllNotes() { notes = Set(shown.scene.items.map(\.key).filter(\.isNote)) }

  package func deselectNotes() {
    if !notes.isEmpty { notes = [] }
  }

  private var pictureCursor: BoardKey? { selection.cursor.map(BoardKey.picture) }
}

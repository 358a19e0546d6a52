import DragDrop
import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The field in which a note is typed, over its place on the board.
@MainActor
final class NoteField {
  private static let width: Double = 260
  private static let height: Double = 90

  let root: Widget
  /// Called when the keys should go back to the board.
  var didFinish: @MainActor () -> Void = {}

  private let editor: NoteEditor
  private let camera: BoardCamera
  private let field: TextArea = TextArea().named(tr("Note"))
  private var shown: NoteEditor.Draft?
  private var reaction: Reaction?

  init(editor: NoteEditor, camera: BoardCamera) {
    self.editor = editor
    self.camera = camera
    root = ScrolledWindow(field).styled("note-field").aligned(.start, .start)
    field.onChange { [weak field] in editor.text = field?.text ?? "" }
    root.onKey { key in
      guard key.name == "Escape" || (key.name == "Return" && !key.held.shift) else { return false }
      if key.name == "Escape" { editor.cancel() } else { editor.finish() }
      return true
    }
    root.onFocusLeave { [weak self] in
      Task { if self?.root.holdsWindowsFocus == false { editor.finish() } }
    }
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  private func update() {
    defer { shown = editor.draft }
    guard let draft = editor.draft else {
      if root.holdsWindowsFocus { didFinish() }
      root.isVisible = false
      return
    }
    let (view, card) = (camera.bounds, camera.viewRect(draft.box.bounds))
    let width = min(max(card.width, Self.width), view.width)
    let height = min(max(card.height, Self.height), view.height)
    let x = min(max(card.x, 0), view.width - width)
    root.sized(width: Int(width), height: Int(height))
    root.setMargins(
      start: Application.isMirrored ? view.width - x - width : x,
      top: min(card.y, view.height - height))
    guard draft != shown else { return }
    root.isVisible = true
    field.text = draft.placement.text ?? ""
    field.grabFocus()
  }
}

import Boards
import DragDrop
import GalleryModel
import GalleryStore
import Localization
import Messages
import Scheduling

/// One window's board without its widgets: its parts, wired to each other and to the window's.
@MainActor
package final class BoardModel {
  /// The parts of the window that a board works with.
  struct Surroundings {
    let selection: SelectionModel
    let viewer: Viewer
    let prompting: Prompting
    let sections: SectionCommands
    let marks: MarkCommands
    let transfers: TransferCommands
    let intake: DropIntake
    let handOuts: HandOuts
    let hint: DropHint
    let announcements: Inbox<String>
  }

  package let choice: BoardChoice
  package let camera: BoardCamera = BoardCamera()
  package let shown: ShownBoard
  package let selection: BoardSelection
  package let commands: BoardCommands
  package let notes: NoteEditor
  package let pointer: BoardPointer
  package let keyboard: BoardKeyboard
  package let dragSource: BoardDragSource
  package let dropTarget: BoardDropTarget
  let landing: BoardLanding

  private let detailsReaction: Reaction

  init(library: LibraryModel, viewport: GridViewport, in window: Surroundings) {
    let (editor, navigation) = (window.intake.editor, window.intake.navigation)
    choice = BoardChoice(navigation: navigation, preferences: library.preferences)
    shown = ShownBoard(
      choice: choice, camera: camera, navigation: navigation, viewport: viewport,
      cache: library.boards)
    selection = BoardSelection(selection: window.selection, shown: shown)
    commands = BoardCommands(
      shown: shown, selection: selection, camera: camera, editor: editor, notices: editor.notices)
    notes = NoteEditor(commands: commands)
    pointer = BoardPointer(
      commands: commands, notes: notes, viewer: window.viewer, prompting: window.prompting)
    keyboard = BoardKeyboard(
      commands: commands, pointer: pointer, notes: notes, viewer: window.viewer,
      sections: window.sections,
      announcements: window.announcements)
    dragSource = BoardDragSource(
      commands: commands, pointer: pointer, navigation: navigation, handOuts: window.handOuts)
    landing = BoardLanding(
      commands: commands, pointer: pointer, navigation: navigation, drops: library.drops,
      transfers: window.transfers)
    dropTarget = BoardDropTarget(
      source: dragSource, landing: landing, intake: window.intake, marks: window.marks,
      hint: window.hint,
      preferences: library.preferences, router: library.router)
    // The commands of the grid look at the picture that has the cursor, which its cell would have read.
    detailsReaction = Reaction { [choice, pictures = window.selection, details = library.details] in
      guard choice.isShown else { return }
      let ids = [pictures.cursor, pictures.soleID].compactMap { $0 }
      _ = ids.map { details[$0] }
      details.prefetch(ids)
    }
    viewport.standIn = shown
    shown.willLeave = { [weak notes] in notes?.finish() }
    navigation.showBoard = { [weak choice] in choice?.show(true, for: $0) }
  }

  /// What the view says in place of pictures, if anything.
  package var remark: String? {
    guard let scene = shown.restingScene, shown.placeholders.isEmpty, notes.draft == nil else {
      return nil
    }
    if shown.board?.content?.isTooLarge == true { return LibraryError.tooManyForBoard.explanation }
    guard scene.extent == nil else { return nil }
    return scene.items.isEmpty
      ? tr("Drop pictures anywhere. Double-click to write a note.") : tr("No picture matches.")
  }

  /// Where the menu key opens the menu, in the view.
  package var selectionPoint: Point {
    (selection.subjects.extent.map(camera.viewRect) ?? camera.bounds).center
  }

  /// Saves the places that a board shows, so that it is the same at the next start.
  package func pin() { shown.board?.pin(with: commands.editor) }

  func close() {
    notes.finish()
    shown.rememberCamera()
  }
}

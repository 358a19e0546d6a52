import Boards
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// The window's actions that work on a board.
enum BoardAction: Hashable {
  case fitAll, fitSelection, addNote, editNote, removeNotes, selectFrame, snap
  case larger, smaller, tiltLeft, tiltRight, straighten, front, back, faint, grey
  case pack, matchHeights, asGrid
  case align(Edge)
  case distribute(Axis)

  private static let scaleStep: Double = 1.1

  static let all: [BoardAction] =
    [
      .fitAll, .fitSelection, .addNote, .editNote, .removeNotes, .selectFrame, .snap, .larger,
      .smaller, .tiltLeft,
      .tiltRight, .straighten, .front, .back, .faint, .grey, .pack, .matchHeights, .asGrid,
      .distribute(.horizontal),
      .distribute(.vertical),
    ] + Edge.allCases.map(align)

  /// What follows `board-` in the action's name.
  var name: String {
    switch self {
    case .align(let edge): "align-\(edge.rawValue)"
    case .distribute(let axis): axis == .horizontal ? "distribute-across" : "distribute-down"
    default: WindowAction.name(ofCase: self)
    }
  }

  var definition: WindowAction.Definition {
    switch self {
    case .fitAll: Self.entry(tr("Fit All"), "<Control>0", needs: .board)
    case .fitSelection: Self.entry(tr("Fit Selection"), "z", needs: .board)
    case .addNote: Self.entry(tr("Add Note"), "<Shift>t", needs: .board)
    case .editNote: Self.entry(tr("Edit Note"), "F2", needs: .noteSelection)
    case .removeNotes: Self.entry(tr("Remove"), "Delete", needs: .noteSelection)
    case .selectFrame: Self.entry(tr("Select Frame"), "<Shift>s", needs: .board)
    case .snap: Self.entry(tr("Snap to Guides"), "<Shift>g", needs: .board)
    case .larger: Self.entry(tr("Larger"), "greater")
    case .smaller: Self.entry(tr("Smaller"), "less")
    case .tiltLeft: Self.entry(tr("Tilt Left"), "comma")
    case .tiltRight: Self.entry(tr("Tilt Right"), "period")
    case .straighten: Self.entry(tr("Straighten"), "<Control>period")
    case .front: Self.entry(tr("Bring to Front"), "Page_Up")
    case .back: Self.entry(tr("Send to Back"), "Page_Down")
    case .faint: Self.entry(tr("See-Through or Solid"), "o")
    case .grey: Self.entry(tr("Grey or Colour"), "<Shift>o")
    case .pack: Self.entry(tr("Pack"), "a", needs: .board)
    case .matchHeights: Self.entry(tr("Same Height"), "<Shift>a")
    case .asGrid: Self.entry(tr("Lay Out as in the Grid"), nil, needs: .board)
    case .distribute(.horizontal): Self.entry(tr("Distribute Across"), "d")
    case .distribute(.vertical): Self.entry(tr("Distribute Down"), "<Shift>d")
    case .align(.left): Self.entry(tr("Align Left Edges"), "<Control><Shift>Left")
    case .align(.centre): Self.entry(tr("Align Centres in a Column"), nil)
    case .align(.right): Self.entry(tr("Align Right Edges"), "<Control><Shift>Right")
    case .align(.top): Self.entry(tr("Align Top Edges"), "<Control><Shift>Up")
    case .align(.middle): Self.entry(tr("Align Centres in a Row"), nil)
    case .align(.bottom): Self.entry(tr("Align Bottom Edges"), "<Control><Shift>Down")
    }
  }

  @MainActor
  func perform(on board: BoardModel, preferences: Preferences) {
    let commands = board.commands
    switch self {
    case .fitAll: commands.fitAll()
    case .fitSelection: commands.fitSelection()
    case .addNote: board.notes.begin()
    case .editNote: board.notes.editSelection()
    case .removeNotes: commands.removeSelection()
    case .selectFrame: board.keyboard.selectFrame()
    case .snap: preferences.snapsOnBoards.toggle()
    case .larger: commands.scale(by: Self.scaleStep)
    case .smaller: commands.scale(by: 1 / Self.scaleStep)
    case .tiltLeft: commands.turn(by: -Placement.turnStep)
    case .tiltRight: commands.turn(by: Placement.turnStep)
    case .straighten: commands.straighten()
    case .front: commands.bringToFront()
    case .back: commands.sendToBack()
    case .faint: commands.toggleFaint()
    case .grey: commands.toggleGrey()
    case .pack: commands.pack()
    case .matchHeights: commands.matchHeights()
    case .asGrid: commands.layOutAsGrid()
    case .align(let edge): commands.align(to: edge)
    case .distribute(let axis): commands.distribute(along: axis)
    }
  }

  private static func entry(_ title: String, _ key: String?, needs: Requirement = .boardSelection)
    -> WindowAction.Definition
  {
    WindowAction.Definition(
      title: title, keys: key.map { [$0] } ?? [], needs: needs, topic: key == nil ? nil : .board)
  }
}

@MainActor
extension MenuItem {
  /// For the whole of a board.
  static var board: [[MenuItem]] {
    [items(on: .addNote), items(on: .fitAll, .fitSelection), items(on: .pack, .asGrid, .snap)]
  }

  /// For what is selected on a board. Several items can be lined up too.
  static func placing(several: Bool) -> [MenuItem] {
    let placing = submenu(
      tr("Place"),
      [
        items(on: .front, .back), items(on: .larger, .smaller),
        items(on: .tiltLeft, .tiltRight, .straighten),
        items(on: .faint, .grey), items(on: .fitSelection),
      ])
    let liningUp = submenu(
      tr("Line Up"),
      [
        items(on: .pack, .matchHeights), Edge.allCases.map { item(.onBoard(.align($0))) },
        items(on: .distribute(.horizontal), .distribute(.vertical)),
      ])
    return several ? [placing, liningUp] : [placing]
  }

  static func items(on actions: BoardAction...) -> [MenuItem] { actions.map { item(.onBoard($0)) } }
}

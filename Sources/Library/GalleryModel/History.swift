/// The steps that can be undone and redone. Each is the edit that takes a gesture back.
package struct History: Equatable, Sendable {
  package enum Direction: Sendable {
    case undo, redo
  }

  private static let depth: Int = 500

  private var undoSteps: [Edit] = []
  private var redoSteps: [Edit] = []

  package init() {}

  package func next(_ direction: Direction) -> Edit? {
    direction == .undo ? undoSteps.last : redoSteps.last
  }

  /// Notes a new gesture by its inverse. One that changed nothing is no step.
  package mutating func record(_ inverse: Edit) {
    guard inverse != .nothing else { return }
    undoSteps.append(inverse)
    if undoSteps.count > Self.depth { undoSteps.removeFirst() }
    redoSteps = []
  }

  /// Makes the latest gesture part of a new one, whose `inverse` takes both back.
  package mutating func replaceLatest(with inverse: Edit) {
    undoSteps.removeLast()
    record(inverse)
  }

  /// Notes that `next(direction)` was applied, and gave this inverse.
  package mutating func step(_ direction: Direction, inverse: Edit) {
    if direction == .undo { undoSteps.removeLast() } else { redoSteps.removeLast() }
    guard inverse != .nothing else { return }
    if direction == .undo { redoSteps.append(inverse) } else { undoSteps.append(inverse) }
  }
}

import CGtkShim
import DragDrop

/// Connects GTK's drag sources and drop targets to the router.
@MainActor
package final class DragDropBridge {
  /// What a view adds to its `DragInteraction`.
  package struct Source {
    /// Gives what a preview shows.
    let texture: PreviewStack.TextureSource
    /// Whether an item rises under a held mouse button, as it always does under a finger.
    let risesUnderPointer: Bool
    /// Whether the view shows its own drags, so that no preview appears before one leaves it.
    let showsOwnDrags: Bool
    /// Called when a finger was held and is lifted without moving.
    let showMenu: @MainActor (Point) -> Void

    package init(
      texture: @escaping PreviewStack.TextureSource, risesUnderPointer: Bool = true,
      showsOwnDrags: Bool = false,
      showMenu: @escaping @MainActor (Point) -> Void = { _ in }
    ) {
      self.texture = texture
      self.risesUnderPointer = risesUnderPointer
      self.showsOwnDrags = showsOwnDrags
      self.showMenu = showMenu
    }
  }

  private let stage: DragStage = DragStage()
  private let sources: DragSources
  private let targets: DropTargets

  package init(router: DragDropRouter, policy: TransferPolicy) {
    router.animator = stage
    sources = DragSources(router: router, stage: stage)
    targets = DropTargets(router: router, stage: stage, sources: sources, policy: policy)
    sources.wheelDidTurn = { [weak targets] in targets?.scrollHoveredView(direction: $0) }
  }

  /// `widget` must be kept alive by the caller.
  package func attach(_ interaction: DragInteraction, to widget: Widget, as source: Source) {
    sources.attach(interaction, to: widget, as: source)
  }

  /// Takes drops anywhere on `widget`, and reports them in the coordinates of `view`.
  package func attach(_ target: DropInteraction, to widget: Widget, view: Widget? = nil) {
    target.view = view ?? widget
    targets.attach(target, to: widget)
  }

  /// The layer in which a window draws previews. Lay it over all its content. The window keeps it.
  package func makeLayer(for window: Window) -> Canvas {
    let layer = stage.makeLayer()
    targets.followPointer(in: window, for: layer)
    sources.watchInput(in: window)
    return layer
  }

  /// Stops the pointer's drag, as Escape does.
  package func cancelDrag() {
    sources.cancelDrag()
  }
}

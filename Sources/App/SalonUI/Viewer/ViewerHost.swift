import DragDrop
import GalleryFeatures
import GtkBridge

/// Makes the viewer's widgets when they are first needed, and flies its picture between them and the grid.
@MainActor
final class ViewerHost {
  /// That of `.viewer` in the style sheet.
  private static let background: UInt32 = 0x181818

  let root: Stack = Stack(.vertical).expanding(vertically: true)
  private(set) var view: ViewerView?

  private let viewing: ViewerModel
  /// The grid or the board.
  private let grid: Widget
  private let makeView: @MainActor () -> ViewerView

  init(viewing: ViewerModel, grid: Widget, makeView: @escaping @MainActor () -> ViewerView) {
    self.viewing = viewing
    self.grid = grid
    self.makeView = makeView
    root.isVisible = false
  }

  /// Call it while the grid is still visible.
  func open(through transition: ViewerTransition) {
    let view = view ?? makeView()
    if self.view == nil { root.append(view.root.expanding(vertically: true)) }
    self.view = view
    root.isVisible = true
    view.present()
    let (pictures, layer) = (view.pictures, transition.layer)
    var flight: ViewerTransition.Flight?
    if viewing.viewer.comparison == nil, let texture = pictures.texture(of: viewing.viewer.current),
      let cell = cellFrame(in: layer)
    {
      flight = ViewerTransition.Flight(texture: texture, start: cell) { [layout = viewing.layout] in
        layout.current.flatMap { pictures.canvas.convert($0.magnifier.frame, to: layer) }
      }
    }
    transition.begin(flight) { pictures.hidesPicture = false }
    pictures.hidesPicture = flight != nil && layer.animates
  }

  func close(through transition: ViewerTransition) {
    guard let pictures = view?.pictures else { return }
    let layer = transition.layer
    var flight: ViewerTransition.Flight?
    if let (texture, frame) = pictures.lastSeen,
      let start = pictures.canvas.convert(frame, to: layer)
    {
      flight = ViewerTransition.Flight(
        texture: texture, start: start, end: { [weak self] in self?.cellFrame(in: layer) },
        cover: Self.background)
    }
    transition.begin(flight)
    pictures.stop()
    root.isVisible = false
  }

  private func cellFrame(in layer: Widget) -> Rect? {
    viewing.viewer.frameInGrid.flatMap { grid.convert($0, to: layer) }
  }
}

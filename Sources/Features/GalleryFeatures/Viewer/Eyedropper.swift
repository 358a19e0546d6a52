import DragDrop
import GalleryModel
import Localization
import Observation

/// Picks a colour from the viewer's pictures, as they are without the grey view.
@MainActor @Observable
package final class Eyedropper {
  /// Where it points in the view. Nil while it is put away.
  package private(set) var point: Point?
  /// What is there, as `0xRRGGBB` in sRGB. Only the view has the pixels.
  package var color: UInt32?

  private let colors: ColorCommands

  init(colors: ColorCommands) {
    self.colors = colors
  }

  package var isOut: Bool { point != nil }

  package func begin(at start: Point) {
    point = start
  }

  /// Does nothing while it is put away.
  package func move(to new: Point) {
    if point != nil { point = new }
  }

  package func cancel() {
    if point != nil { (point, color) = (nil, nil) }
  }

  /// Copies the colour and ends. Beside the picture it does nothing.
  package func pick() {
    guard let color else { return }
    colors.copy(color)

    cancel()
  }
}

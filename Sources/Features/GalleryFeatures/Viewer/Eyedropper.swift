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
  /// The texts that are to go on the clipboard.
  package let copies: Inbox<String> = Inbox()

  private let notices: Inbox<Notice>

  init(notices: Inbox<Notice>) {
    self.notices = notices
  }

  package var isOut: Bool { point != nil }

  /// Such as `#DC1E1E`.
  package var hex: String? { color?.hexCode.uppercased() }
  /// Such as `220, 30, 30`.
  package var numbers: String? { color.map { "\($0 >> 16), \($0 >> 8 & 0xFF), \($0 & 0xFF)" } }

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
    guard let hex, let numbers else { return }
    copies.post(hex)
    notices.post(Notice(tr("Copied \(hex) (\(numbers))")))
    cancel()
  }
}

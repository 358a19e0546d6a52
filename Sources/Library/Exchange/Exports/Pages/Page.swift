import CairoBridge
import DragDrop
import GalleryModel

/// What stands where on one page. A file and its preview are drawn from the same one.
struct Page: Sendable {
  struct Slot {
    /// The picture's index among the export's items.
    let index: Int
    let frame: Rect
  }

  struct Bookmark {
    let title: String
    let level: Int
    let y: Double
  }

  let bounds: Rect
  /// As `0xRRGGBB`.
  var background: UInt32 = 0xFFFFFF
  var slots: [Slot] = []
  var texts: [TextBlock] = []
  var rules: [Rect] = []
  var bookmarks: [Bookmark] = []

  /// The colour of a heading on its background.
  var inkColor: UInt32 { background.lightness > 140 ? Ink.text : 0xF4F4F4 }

  /// Bookmarks for the headings in front of a picture.
  mutating func addBookmarks(before index: Int, among items: [ExportItem], y: Double) {
    let headings = items.headings(before: index)
    bookmarks += headings.indices.map {
      Bookmark(title: headings[$0].name.asCaption, level: $0, y: y)
    }
  }

  /// Blocks. Draws all but the background and the pictures.
  func drawLettering(on drawing: Drawing) {
    for rule in rules { drawing.fill(rule, Ink.rule) }
    drawing.place(texts)
  }
}

/// The greys of a page, as `0xRRGGBB`.
enum Ink {
  static let text: UInt32 = 0x1C1C1C
  static let quiet: UInt32 = 0x707070
  static let rule: UInt32 = 0xC8C8C8
}

extension Double {
  func clamped(to range: ClosedRange<Double>) -> Double {
    min(max(self, range.lowerBound), range.upperBound)
  }
}

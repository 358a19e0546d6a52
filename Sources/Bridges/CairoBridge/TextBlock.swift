/// Plain text on a grid of baselines, which a fallback font for another script cannot shift. What does not
/// fit ends in an ellipsis.
package struct TextBlock: Sendable {
  package enum Alignment: Sendable {
    /// The left, or the right for a script that runs from right to left.
    case natural
    case left, right
  }

  package struct Style: Sendable {
    package var size: Double
    package var isBold: Bool
    /// As `0xRRGGBB`.
    package var color: UInt32

    package init(size: Double, isBold: Bool = false, color: UInt32) {
      self.size = size
      self.isBold = isBold
      self.color = color
    }

    /// From one baseline to the next.
    package var leading: Double { size * (size > 20 ? 1.15 : 1.35) }
  }

  package let text: String
  package let style: Style
  package let x: Double
  /// Of the first line.
  package let baseline: Double
  package let width: Double
  package let lines: Int
  package let alignment: Alignment
  /// A URL in ASCII, which a click in a PDF opens.
  package var link: String?
  /// Whether it moves down by the lines that the block before it takes.
  package var followsPrevious: Bool = false

  /// cairo fails on a text with a noncharacter in it.
  package init(
    _ text: String, _ style: Style, x: Double, baseline: Double, width: Double, lines: Int = 1,
    alignment: Alignment = .natural
  ) {
    self.text = text
    self.style = style
    self.x = x
    self.baseline = baseline
    self.width = width
    self.lines = lines
    self.alignment = alignment
  }
}

import Texts

/// A note's lines, and the size of its card. Lengths are in font sizes. They are estimated from the letters, so
/// that a board has one layout whatever fonts there are; a line that comes out longer is drawn smaller.
package struct NoteText: Equatable, Sendable {
  package static let padding: Double = 0.5
  package static let lineHeight: Double = 1.35
  /// As `0xRRGGBB`.
  package static let cardColor: UInt32 = 0xFBF1B8
  package static let inkColor: UInt32 = 0x2A2618

  private static let longestLine: Double = 40
  private static let mostLines: Int = 60

  package let lines: [String]
  package let width: Double

  package init(_ text: String) {
    let paragraphs = text.shortened(to: 4000).split(
      omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    let all = paragraphs.flatMap { Self.wrapped(String($0).withoutControlCharacters) }
    lines = all.count > Self.mostLines ? all.prefix(Self.mostLines) + ["…"] : all
    width = max(lines.map(Self.width(of:)).max() ?? 0, 1) + 2 * Self.padding
  }

  package var height: Double { Double(lines.count) * Self.lineHeight + 2 * Self.padding }

  private static func wrapped(_ paragraph: String) -> [String] {
    var lines: [String] = []
    var rest = paragraph[...]
    repeat {
      var length: Double = 0
      var line = rest.prefix {
        length += width(of: $0)
        return length <= longestLine
      }
      if line.endIndex < rest.endIndex, let space = line.lastIndex(of: " ") {
        line = line[...space]
      }
      lines.append(String(line))
      rest = rest[line.endIndex...]
    } while !rest.isEmpty
    return lines
  }

  private static func width(of line: String) -> Double { line.reduce(0) { $0 + width(of: $1) } }

  private static func width(of letter: Character) -> Double {
    let firstWideScalar: UInt32 = 0x2E80
    if letter.unicodeScalars.contains(where: { $0.value >= firstWideScalar }) { return 1.1 }
    if " iljI.,:;'!|".contains(letter) { return 0.3 }
    if "ftr()-".contains(letter) { return 0.42 }
    if "mwMW@%".contains(letter) { return 0.92 }
    return letter.isUppercase ? 0.72 : 0.62
  }
}

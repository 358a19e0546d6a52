extension StringProtocol {
  package var trimmed: String {
    guard let first = firstIndex(where: { !$0.isWhitespace }),
      let last = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[first...last])
  }

  /// Safe for one line of a terminal, a label or a file name: whatever `isUnsafeInALine` is a space.
  package var withoutControlCharacters: String {
    guard unicodeScalars.contains(where: \.isUnsafeInALine) else { return String(self) }
    return String(String.UnicodeScalarView(unicodeScalars.map { $0.isUnsafeInALine ? " " : $0 }))
  }

  /// Like `withoutControlCharacters`, but line breaks stay, as line feeds.
  package var withoutControlCharactersInLines: String {
    split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(
      \.withoutControlCharacters
    ).joined(separator: "\n")
  }

  /// A title or a name as it is stored: trimmed, and with a space for each control character.
  /// Marks of direction stay, since they are replaced only on the way out.
  package var asOneLine: String {
    let scalars = unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }
    return String(String.UnicodeScalarView(scalars)).trimmed
  }

  /// A tag's name as it is stored: on one line, with single spaces, and without a leading hash.
  package var asTagName: String {
    asOneLine.drop { "#＃".contains($0) || $0.isWhitespace }.split(whereSeparator: \.isWhitespace)
      .joined(
        separator: " ")
  }

  /// The text with its first letter in lower case, for a library's sentence that continues one of
  /// Salon's. An acronym keeps its capitals.
  package var lowercasingFirstLetter: String {
    dropFirst().first?.isUppercase == true ? String(self) : prefix(1).lowercased() + dropFirst()
  }

  package var capitalizingFirstLetter: String { prefix(1).uppercased() + dropFirst() }

  /// Another library's message, with a capital and a full stop.
  package var asSentence: String {
    let text = trimmed.capitalizingFirstLetter
    return text.last.map(".!?…".contains) == false ? text + "." : text
  }

  /// At most `limit` characters, the last being an ellipsis if any were cut. It also cuts at eight
  /// bytes for each character, and at a pile of accents, whose layout takes Pango minutes.
  package func shortened(to limit: Int) -> String {
    let mostBytes = limit * 8
    let longestCharacter = 64
    guard utf8.count > Swift.min(limit, longestCharacter) else { return String(self) }
    var kept: [Character] = []
    var byteCount = 0
    for character in self {
      byteCount += character.utf8.count
      if character.utf8.count > longestCharacter, kept.count < limit - 1 {
        return String(kept) + String(character.unicodeScalars.prefix(1)) + "…"
      }
      guard kept.count < limit, byteCount <= mostBytes, character.utf8.count <= longestCharacter
      else { return String(kept.dropLast()) + "…" }
      kept.append(character)
    }
    return String(self)
  }
}

extension Unicode.Scalar {
  /// Whether it is a control character, a line separator, an override of the direction of text (which
  /// can disguise a file's extension), or a noncharacter (which cairo and XML refuse).
  package var isUnsafeInALine: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
    default: value >= 0xFDD0 && properties.isNoncharacterCodePoint
    }
  }
}

extension Character {
  /// Whether it is a comma, in any of the scripts whose keyboards have their own.
  package var separatesTags: Bool { ",，、".contains(self) }
}

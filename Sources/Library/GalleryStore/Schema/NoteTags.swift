/// Finds the `#words` that served as tags in notes before library format 4. That migration calls it,
/// so it must never change.
package enum NoteTags {
  private static let mostBytes: Int = 200
  private static let colorLengths: Set<Int> = [3, 4, 6, 8]
  /// Words that are spelled with the digits of a colour.
  private static let hexadecimalWords: Set<String> = [
    "ace", "add", "bad", "bed", "bee", "cab", "dad", "fab", "fad", "fed", "fee", "babe", "bead",
    "beef", "cafe", "dead", "deaf", "deed", "face", "fade", "feed", "beaded", "decade", "facade",
  ]

  package static func all(in note: String) -> [String] {
    note.split(whereSeparator: \.isWhitespace).flatMap(candidates).filter(isTag)
  }

  /// A hash inside a Latin word, an address or an HTML entity starts no tag, but `#a#b` is two.
  private static func candidates(in word: Substring) -> [String] {
    let beforeAddress = word.firstRange(of: "://").map { word[..<$0.lowerBound] } ?? word
    let parts = beforeAddress.split(omittingEmptySubsequences: false) { "#＃".contains($0) }
    var found: [String] = []
    var canStart = parts[0].last.map(canPrecedeTag) ?? true
    for part in parts.dropFirst() {
      var name = part.prefix(while: isInTag)
      let isWholePart = name.endIndex == part.endIndex
      while name.last == "-" { name.removeLast() }
      if canStart { found.append(String(name)) }
      canStart = (canStart && isWholePart) || part.last.map(canPrecedeTag) == true
    }
    return found
  }

  private static func canPrecedeTag(_ character: Character) -> Bool {
    let isLatin = character.unicodeScalars.first.map { $0.value < 0x250 } ?? false
    return !(isLatin && isInTag(character)) && !"/&=?".contains(character)
  }

  private static func isInTag(_ character: Character) -> Bool {
    character.isLetter || character.isNumber || character == "_" || character == "-"
  }

  private static func isTag(_ name: String) -> Bool {
    let isColor =
      colorLengths.contains(name.count) && name.allSatisfy(\.isHexDigit)
      && !hexadecimalWords.contains(name.lowercased())
    return name.contains(where: \.isLetter) && name.utf8.count <= mostBytes && !isColor
  }
}

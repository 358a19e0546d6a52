extension StringProtocol {
  package var trimmed: String {
    guard let first = firstIndex(where: { !$0.isWhitespace }),
      let last = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[first...last])
  }

  /// Safe for one line of a terminal or a label: no escape code or line break gets through.
  package var withoutControlCharacters: String {
    String(
      String.UnicodeScalarView(
        unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }))
  }

  /// For a library's sentence that continues one of ours. An acronym keeps its capitals.
  package var lowercasingFirstLetter: String {
    dropFirst().first?.isUppercase == true ? String(self) : prefix(1).lowercased() + dropFirst()
  }

  package var capitalizingFirstLetter: String { prefix(1).uppercased() + dropFirst() }

  /// Another library's message, with a capital and a full stop.
  package var asSentence: String {
    let text = trimmed.capitalizingFirstLetter
    return text.last.map(".!?…".contains) == false ? text + "." : text
  }

  /// At most `limit` characters, the last being an ellipsis if any were cut.
  package func shortened(to limit: Int) -> String {
    dropFirst(limit).isEmpty ? String(self) : prefix(limit - 1) + "…"
  }
}

/// One term of a query as it was written, before it is given a meaning.
package struct QueryToken: Equatable, Sendable {
  /// What comes before the colon.
  package enum Field: String, CaseIterable, Sendable {
    case tag, stars, flag, `in`, format, kind, shape, taken, added, site, colour, shows

    fileprivate init?(spelling: String) {
      self.init(rawValue: spelling == "color" ? "colour" : spelling)
    }
  }

  /// Texts are read by scalars, since an accent after a quote would make another character of it.
  private typealias Scalars = Substring.UnicodeScalarView

  /// Word processors and phones type the curly ones.
  private static let quotes: Set<Unicode.Scalar> = ["\"", "“", "”", "„"]
  private static let hashes: Set<Unicode.Scalar> = ["#", "＃"]

  package var isNegated: Bool
  /// Nil for plain words.
  package var field: Field?
  /// Without its quotes.
  package var value: String
  /// Empty for a token that was not read from a text.
  package private(set) var source: Substring = ""

  package init(_ field: Field?, _ value: String, isNegated: Bool = false) {
    self.field = field
    self.value = value
    self.isNegated = isNegated
  }

  package static func == (left: QueryToken, right: QueryToken) -> Bool {
    (left.isNegated, left.field, left.value) == (right.isNegated, right.field, right.value)
  }

  /// A quote that is not closed yet runs to the end.
  package static func all(in text: String) -> [QueryToken] {
    var tokens: [QueryToken] = []
    var rest = text[...].unicodeScalars.drop(while: \.properties.isWhitespace)
    while !rest.isEmpty {
      let start = rest.startIndex
      var token = read(from: &rest)
      token.source = Substring(text.unicodeScalars[start..<rest.startIndex])
      tokens.append(token)
      rest = rest.drop(while: \.properties.isWhitespace)
    }
    return tokens
  }

  /// The text with each token replaced by what `replacement` gives for it. Nil removes a token,
  /// and one that is unchanged stays as it was written.
  package static func rewriting(_ text: String, by replacement: (QueryToken) -> QueryToken?)
    -> String
  {
    let written = all(in: text).compactMap { token in
      replacement(token).map { $0 == token ? token.closedSource : $0.text }
    }
    return written.joined(separator: " ")
  }

  /// The text with new values in the terms of one field. If none changes, it stays as it was written.
  package static func rewriting(_ field: Field, in text: String, by newValue: (String) -> String)
    -> String
  {
    let new = rewriting(text) { token in
      token.field == field
        ? QueryToken(field, newValue(token.value), isNegated: token.isNegated) : token
    }
    return all(in: new) == all(in: text) ? text : new
  }

  /// A spelling that reads back as this token.
  package var text: String {
    let prefix = (isNegated ? "-" : "") + (field.map { $0.rawValue + ":" } ?? "")
    let isPlain = !value.isEmpty && Self.all(in: prefix + value) == [self]
    guard !isPlain || value.unicodeScalars.contains(where: Self.quotes.contains) else {
      return prefix + value
    }
    let escaped = value.unicodeScalars.map { Self.quotes.contains($0) ? "\($0)\($0)" : "\($0)" }
    return prefix + "\"" + escaped.joined() + "\""
  }

  /// The token as it was written, unless an open quote would swallow what follows it.
  private var closedSource: String {
    Self.all(in: source + " x").count == 2 ? String(source) : text
  }

  private static func read(from rest: inout Scalars) -> QueryToken {
    let hasMore: (Scalars) -> Bool = { $0.dropFirst().first?.properties.isWhitespace == false }
    let isNegated = rest.first == "-" && hasMore(rest)
    if isNegated { rest = rest.dropFirst() }
    var field: Field?
    let prefix = rest.prefix(while: \.properties.isAlphabetic)
    if rest.first.map(hashes.contains) == true, hasMore(rest) {
      field = .tag
      rest = rest.dropFirst()
    } else if rest[prefix.endIndex...].first == ":",
      let known = Field(spelling: String(prefix).lowercased())
    {
      field = known
      rest = rest[prefix.endIndex...].dropFirst()
    }
    return QueryToken(field, readValue(from: &rest), isNegated: isNegated)
  }

  /// Inside quotes, a doubled quote stands for one.
  private static func readValue(from rest: inout Scalars) -> String {
    guard rest.first.map(quotes.contains) == true else {
      let word = rest.prefix { !$0.properties.isWhitespace }
      rest = rest[word.endIndex...]
      return String(word)
    }
    rest = rest.dropFirst()
    var value = ""
    while let scalar = rest.popFirst() {
      if quotes.contains(scalar) {
        guard rest.first == scalar else { break }
        rest = rest.dropFirst()
      }
      value.unicodeScalars.append(scalar)
    }
    return value
  }
}

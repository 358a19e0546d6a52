/// Comma-separated values, or those with another separator.
package enum Table {
  /// Columns beyond this are passed over.
  private static let mostColumns: Int = 64

  /// The first `limit` rows that are not blank. A field in quotes may hold separators, line breaks
  /// and doubled quotes.
  package static func rows(in text: ArraySlice<UInt8>, separator: UInt8, limit: Int) -> [[[UInt8]]]
  {
    var rows: [[[UInt8]]] = []
    var rest = text
    while !rest.isEmpty, rows.count < limit {
      var row: [[UInt8]] = []
      repeat {
        let field = takeField(from: &rest, separator: separator)
        if row.count < mostColumns { row.append(field) }
      } while rest.popFirst() == separator
      if row.contains(where: { !$0.isEmpty }) { rows.append(row) }
    }
    return rows
  }

  private static func takeField(from rest: inout ArraySlice<UInt8>, separator: UInt8) -> [UInt8] {
    let (quote, space) = (UInt8(ascii: "\""), UInt8(ascii: " "))
    var field: [UInt8] = []
    rest = rest.drop { $0 == space }
    while rest.first == quote {
      let piece = rest.dropFirst().prefix { $0 != quote }
      field += piece
      rest = rest[piece.endIndex...].dropFirst()
      if rest.first == quote { field.append(quote) }
    }
    var bare = rest.prefix {
      $0 != separator && $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r")
    }
    rest = rest[bare.endIndex...]
    while bare.last == space { bare.removeLast() }
    return field + bare
  }
}

import GalleryModel
import Texts

/// Splits a list of sources into lines. They stay bytes, because a file's name need not be UTF-8.
package enum SourceLines {
  /// Line feed, carriage return, and the NUL of `find -print0`.
  private static let terminators: [UInt8] = [0x0A, 0x0D, 0]
  /// U+FEFF is there for lists that were joined together, each with its byte order mark.
  private static let blanks: [[UInt8]] = [" ", "\t", "\u{A0}", "\u{200B}", "\u{FEFF}"].map {
    Array($0.utf8)
  }

  /// The lines of standard input, which may have a byte order mark. Give it one byte more than
  /// `Limits.textBytes` if there is one, so that it can refuse a longer input.
  package static func lines(ofInput input: [UInt8]) throws -> [[UInt8]] {
    guard input.count <= Limits.textBytes else {
      throw OfferError.tooLarge(limit: Limits.textBytes)
    }
    guard let lines = lines(ofList: try TextEncoding.utf8(from: input) ?? input) else {
      throw OfferError.tooManyItems
    }
    return lines.filter { !$0.isEmpty }
  }

  /// The lines of typed text, which is never decoded.
  package static func lines(ofTyped text: String) -> [[UInt8]] {
    split(Array(text.utf8), limit: .max)
  }

  /// A list's lines, blank ones too. Nil if there are more than a list at the limit of items could
  /// have, with its comments.
  package static func lines(ofList text: [UInt8]) -> [[UInt8]]? {
    let limit = 4 * Limits.itemsInDrop
    let lines = split(text, limit: limit, keepingBlank: true)
    return lines.count < limit ? lines : nil
  }

  /// The first line that is not blank.
  package static func first(in text: [UInt8]) -> [UInt8]? { split(text, limit: 1).first }

  /// The first `limit` lines, without the white space around them.
  package static func split(_ text: [UInt8], limit: Int, keepingBlank: Bool = false) -> [[UInt8]] {
    var lines: [[UInt8]] = []
    var rest = text[...]
    while !rest.isEmpty, lines.count < limit {
      let whole = rest.prefix { !terminators.contains($0) }
      rest = rest[whole.endIndex...]
      rest = rest.dropFirst(rest.starts(with: "\r\n".utf8) ? 2 : 1)
      let line = trimmed(whole)
      if keepingBlank || !line.isEmpty { lines.append(Array(line)) }
    }
    return lines
  }

  /// The line without the quotes or angle brackets that people and programs put around a source.
  package static func unwrapped(_ line: [UInt8]) -> [UInt8] {
    let ends = [line.first, line.last].compactMap { $0 }
    let isWrapped = line.count > 2 && ["\"\"", "''", "<>"].contains { $0.utf8.elementsEqual(ends) }
    return isWrapped ? Array(line.dropFirst().dropLast()) : line
  }

  private static func trimmed(_ whole: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    var line = whole
    while let blank = blanks.first(where: line.starts(with:)) { line.removeFirst(blank.count) }
    while let blank = blanks.first(where: { line.suffix($0.count).elementsEqual($0) }) {
      line.removeLast(blank.count)
    }
    return line
  }
}

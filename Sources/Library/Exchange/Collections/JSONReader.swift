import FoundationEssentials
import GalleryModel
import Importing
import JanssonBridge

/// Collects a JSON text and decodes it, with failures as a `CollectionError` that names the place.
///
/// `JSONDecoder` indexes every value before it decodes any, which for a text of `{},` takes twenty
/// times the text's size in memory. So values are counted as the text comes in.
struct JSONReader {
  /// The densest document that Salon writes has 18 bytes for each value.
  private static let leastBytesPerValue: Int = 16
  /// Enough for the largest collection of another application, however tightly it is written.
  private static let freeValues: Int = 5 * Limits.itemsInDrop

  private var text: Data = Data()
  private var values: Int = 0
  private var isInString: Bool = false
  private var isEscaped: Bool = false

  var byteCount: Int { text.count }

  static func decode<Value: Decodable>(_ type: Value.Type, from text: [UInt8]) throws -> Value {
    var reader = JSONReader()
    try reader.append(text[...])
    return try reader.decode(type)
  }

  static func place(_ path: [any CodingKey]) -> [CollectionError.Step] {
    path.map { key in key.intValue.map { .entry(number: $0 + 1) } ?? .key(name: key.stringValue) }
  }

  mutating func append(_ piece: ArraySlice<UInt8>) throws {
    var position = text.count
    for byte in piece {
      position += 1
      guard startsValue(byte) else { continue }
      values += 1
      guard values <= Self.freeValues + position / Self.leastBytesPerValue else {
        throw CollectionError.tooDenseJSON
      }
    }
    text.append(contentsOf: piece)
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    do {
      return try JSONDecoder().decode(type, from: text)
    } catch DecodingError.keyNotFound(let key, let context) {
      throw CollectionError.missingKey(name: key.stringValue, place: Self.place(context.codingPath))
    } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context)
    {
      throw CollectionError.wrongValue(place: Self.place(context.codingPath))
    } catch DecodingError.dataCorrupted(let context) {
      let place = Self.place(context.codingPath)
      throw syntaxError()
        ?? (place.isEmpty && !isSearchable ? .malformedLargeJSON : .wrongValue(place: place))
    }
  }

  /// Whether the text is small enough to look for its fault: Jansson builds a tree of all that it reads.
  private var isSearchable: Bool { values <= Self.freeValues && text.count <= Limits.textBytes }

  private func syntaxError() -> CollectionError? {
    guard isSearchable else { return nil }
    return JSONSyntax.firstFault(in: Array(text)).map {
      $0.message.hasSuffix("near '/'") || $0.message.hasSuffix("near '#'")
        ? .commentInJSON(line: $0.line)
        : .malformedJSON(line: $0.line, column: $0.column, message: $0.message.afterAnyLogin)
    }
  }

  private mutating func startsValue(_ byte: UInt8) -> Bool {
    // UTF-8 JSON has no NUL. Counting them bounds other encodings, whose quotes this cannot follow.
    if byte == 0 { return true }
    if isEscaped {
      isEscaped = false
    } else if byte == UInt8(ascii: "\"") {
      isInString.toggle()
    } else if isInString {
      isEscaped = byte == UInt8(ascii: "\\")
    } else {
      return byte == UInt8(ascii: ",") || byte == UInt8(ascii: "{") || byte == UInt8(ascii: "[")
    }
    return false
  }
}

import CJansson
import FoundationEssentials
import Importing
import Texts

/// A number, with or without quotes.
struct LenientNumber: Codable, CustomStringConvertible {
  let value: Double

  init(_ value: Double) {
    self.value = value
  }

  init(from decoder: any Decoder) throws {
    let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    do {
      value = try container.decode(Double.self)
    } catch DecodingError.typeMismatch {
      let text: String = try container.decode(String.self)
      guard let number = Double(text.trimmed), number.isFinite else {
        throw CollectionError.notANumber(
          text: text.afterAnyLogin.shortened(to: 40), place: place(of: container.codingPath))
      }
      value = number
    }
  }

  var description: String { Int(exactly: value).map(String.init) ?? "\(value)" }

  func encode(to encoder: any Encoder) throws {
    try value.encode(to: encoder)
  }
}

/// Its errors name the place, with positions counted from 1, and the cause.
func decodeJSON<Value: Decodable>(_ type: Value.Type, from text: TextPayload) throws -> Value {

  do {
    return try JSONDecoder().decode(type, from: Data(text.bytes))
  } catch DecodingError.keyNotFound(let key, let context) {
    throw CollectionError.missingKey(name: key.stringValue, place: place(of: context.codingPath))
  } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context) {
    throw CollectionError.wrongValue(place: place(of: context.codingPath))
  } catch DecodingError.dataCorrupted(let context) {
    throw syntaxError(in: text) ?? CollectionError.wrongValue(place: place(of: context.codingPath))
  }
}

private func place(of path: [any CodingKey]) -> [CollectionError.Step] {
  path.map { key in key.intValue.map { .entry(number: $0 + 1) } ?? .key(name: key.stringValue) }
}

/// Foundation says only that JSON is not well formed. Jansson says where.
private func syntaxError(in text: TextPayload) -> CollectionError? {
  var error: json_error_t = json_error_t()
  let parsed: UnsafeMutablePointer<json_t>? = text.bytes.withUnsafeBytes {
    json_loadb(
      $0.bindMemory(to: CChar.self).baseAddress, $0.count, Int(JSON_DECODE_INT_AS_REAL), &error)
  }
  guard parsed == nil else {
    json_delete(parsed)
    return nil
  }
  let cause: String = withUnsafeBytes(of: error.text) {
    String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
  }
  return .malformedJSON(line: Int(error.line), column: Int(error.column), message: cause)
}

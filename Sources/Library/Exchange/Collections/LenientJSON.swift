import CJansson
import FoundationEssentials
import Importing
import Localization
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
        throw DecodingError.dataCorruptedError(
          in: container,
          debugDescription: tr("“\(text.shortened(to: 40))” is not a number like 1.5"))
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
  func refusal(_ context: DecodingError.Context, _ cause: String) -> Refusal {
    let place: String = context.codingPath.map {
      $0.intValue.map { tr("entry \($0 + 1)") } ?? "“\($0.stringValue)”"
    }.joined(separator: ", ")
    return Refusal(place.isEmpty ? cause : tr("at \(place): \(cause)"))
  }
  do {
    return try JSONDecoder().decode(type, from: Data(text.bytes))
  } catch DecodingError.keyNotFound(let key, let context) {
    throw refusal(context, tr("“\(key.stringValue)” is missing"))
  } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context) {
    throw refusal(context, tr("the value is of the wrong kind"))
  } catch DecodingError.dataCorrupted(let context) {
    throw syntaxError(in: text) ?? refusal(context, context.debugDescription)
  }
}

/// Foundation says only that JSON is not well formed. Jansson says where.
private func syntaxError(in text: TextPayload) -> Refusal? {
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
  return Refusal(tr("line \(error.line), column \(error.column): \(cause)"))
}

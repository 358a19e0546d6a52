import Importing
import Texts

/// A JSON number, with or without quotes.
struct LenientNumber: Codable, CustomStringConvertible {
  let value: Double

  init(_ value: Double) {
    self.value = value
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    do {
      value = try container.decode(Double.self)
    } catch DecodingError.typeMismatch {
      let text = try container.decode(String.self)
      guard let number = Double(text.trimmed), number.isFinite else {
        throw CollectionError.notANumber(
          text: text.afterAnyLogin.shortened(to: 40), place: JSONReader.place(container.codingPath))
      }
      value = number
    }
  }

  var description: String { Int(exactly: value).map(String.init) ?? "\(value)" }

  func encode(to encoder: any Encoder) throws {
    try value.encode(to: encoder)
  }
}

extension String {
  /// Takes the password out of every address in the text, even one that is escaped inside another.
  /// On the web the user name goes too, since it is often a token.
  package var withoutPasswords: String {
    guard utf8.contains(where: { $0 == UInt8(ascii: "@") || $0 == UInt8(ascii: "%") }) else {
      return self
    }
    let bytes: [UInt8] = AddressSpelling.all.reduce(Array(utf8)) { $1.removingPasswords(from: $0) }
    return String(decoding: bytes, as: UTF8.self)
  }
}

/// How the punctuation of an address is written: plainly, or escaped once or twice.
private struct AddressSpelling {
  static let all: [AddressSpelling] = ["", "%", "%25"].map(AddressSpelling.init)

  private let colon: [UInt8]
  private let at: [UInt8]
  private let slashes: [UInt8]
  private let ends: [[UInt8]]

  private init(escape: String) {
    func spell(_ mark: Unicode.Scalar) -> [UInt8] {
      Array((escape.isEmpty ? String(mark) : escape + String(mark.value, radix: 16)).utf8)
    }
    (colon, at, slashes) = (spell(":"), spell("@"), spell(":") + spell("/") + spell("/"))
    ends = ["/", "?", "#"].map(spell) + (escape.isEmpty ? " \n" : " \n&#/").utf8.map { [$0] }
  }

  func removingPasswords(from text: [UInt8]) -> [UInt8] {
    let lower: [UInt8] = text.map { (0x41...0x5A).contains($0) ? $0 | 0x20 : $0 }
    var (kept, done): ([UInt8], Int) = ([], 0)
    for found in lower.ranges(of: slashes) where found.lowerBound >= done {
      let start: Int = found.upperBound
      let end: Int =
        lower[start...].indices.first { index in ends.contains { lower[index...].starts(with: $0) }
        } ?? lower.count
      guard let sign = lower[start..<end].ranges(of: at).last else { continue }
      let scheme: ArraySlice<UInt8> = lower[..<found.lowerBound].suffix(5)
      if scheme.elementsEqual("https".utf8) || scheme.suffix(4).elementsEqual("http".utf8) {
        kept += text[done..<start]
        done = sign.upperBound
      } else if let password = lower[start..<sign.lowerBound].firstRange(of: colon) {
        kept += text[done..<password.lowerBound]
        done = sign.lowerBound
      }
    }
    return kept + text[done...]
  }
}

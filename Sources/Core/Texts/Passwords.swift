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

  /// What may be shown of a text that was meant as an address and is none. Where a password begins in
  /// it is unknown.
  package var afterAnyLogin: String { lastIndex(of: "@").map { "…" + self[$0...] } ?? self }
}

/// How the punctuation of an address is written: plainly, or escaped once or twice.
private struct AddressSpelling {
  static let all: [AddressSpelling] = ["", "%", "%25"].map(AddressSpelling.init)

  private let colon: [UInt8]
  private let at: [UInt8]
  private let slashes: [UInt8]
  private let bracket: [UInt8]
  /// What ends the host and port, and what ends the whole address.
  private let ends: [[UInt8]]
  private let blanks: [[UInt8]]

  private init(escape: String) {
    func spell(_ mark: Unicode.Scalar) -> [UInt8] {
      Array((escape.isEmpty ? String(mark) : escape + String(mark.value, radix: 16)).utf8)
    }
    (colon, at, slashes) = (spell(":"), spell("@"), spell(":") + spell("/") + spell("/"))
    bracket = spell("[")
    blanks = (escape.isEmpty ? " \n" : " \n&#/").utf8.map { [$0] }
    ends = ["/", "?", "#"].map(spell) + blanks
  }

  func removingPasswords(from text: [UInt8]) -> [UInt8] {
    let lower: [UInt8] = text.map { (0x41...0x5A).contains($0) ? $0 | 0x20 : $0 }
    var (kept, done): ([UInt8], Int) = ([], 0)
    for found in lower.ranges(of: slashes) where found.lowerBound >= done {
      let start: Int = found.upperBound
      guard let sign = endOfLogin(in: lower[start...]) else { continue }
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

  /// The `@` in front of the host, in what follows `://`.
  private func endOfLogin(in rest: ArraySlice<UInt8>) -> Range<Int>? {
    let authority: ArraySlice<UInt8> = part(of: rest, before: ends)
    if let sign = authority.ranges(of: at).last { return sign }
    // What is no port is the start of a password whose `/`, `?` or `#` was not escaped.
    guard !authority.starts(with: bracket), let mark = authority.firstRange(of: colon),
      !authority[mark.upperBound...].allSatisfy({ (0x30...0x39).contains($0) })
    else { return nil }
    guard let first = part(of: rest, before: blanks).firstRange(of: at) else { return nil }
    return part(of: rest[first.lowerBound...], before: ends).ranges(of: at).last
  }

  private func part(of text: ArraySlice<UInt8>, before marks: [[UInt8]]) -> ArraySlice<UInt8> {
    let end: Int? = text.indices.first { marks.contains(where: text[$0...].starts(with:)) }
    return text[..<(end ?? text.endIndex)]
  }
}

/// Sorts names as people count: 2 before 10, whatever the case.
package struct NaturalOrder: Comparable {
  private let key: [UInt32]
  private let name: String

  package init(_ name: String) {
    var key: [UInt32] = []
    var rest: Substring.UnicodeScalarView = name.lowercased()[...].unicodeScalars
    while let first = rest.first {
      let digits: Substring.UnicodeScalarView = rest.prefix { ("0"..."9").contains($0) }
      if digits.isEmpty {
        // A dot sorts first, so that "a.jpg" comes before "a 2.jpg".
        key.append(first == "." ? 0 : first.value)
      } else {
        let significant: [UInt32] = digits.drop { $0 == "0" }.map(\.value)
        key += [UInt32(("0" as Unicode.Scalar).value), UInt32(significant.count)] + significant
      }
      rest = rest.dropFirst(max(digits.count, 1))
    }
    self.key = key
    self.name = name
  }

  package static func < (left: NaturalOrder, right: NaturalOrder) -> Bool {
    left.key == right.key ? left.name < right.name : left.key.lexicographicallyPrecedes(right.key)
  }
}

/// SplitMix64, so that a failing case can be run again from its seed.
package struct Seeded: RandomNumberGenerator {
  private var state: UInt64

  package init(_ seed: Int) {
    state = UInt64(seed)
  }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  package mutating func below(_ limit: Int) -> Int { Int.random(in: 0..<limit, using: &self) }

  package mutating func pick<Element>(_ elements: [Element]) -> Element {
    elements[below(elements.count)]
  }

  package mutating func bytes(_ count: Int) -> [UInt8] {
    (0..<count).map { _ in UInt8(below(256)) }
  }

  /// Overwrites, cuts and repeats parts, as damage does.
  package mutating func mutate(_ original: [UInt8]) -> [UInt8] {
    var bytes = original
    for _ in 0...below(4) where !bytes.isEmpty {
      let index = below(bytes.count)
      switch below(4) {
      case 0: bytes.removeLast(index)
      case 1: bytes.insert(contentsOf: bytes[index...].prefix(8), at: index)
      default: bytes[index] = pick([0, 0xFF, 0x7F, UInt8(below(256))])
      }
    }
    return bytes
  }
}

extension Array where Element: Equatable {
  /// What a move means, on a plain array. An anchor among the moved means where it was.
  package func moving(_ moved: [Element], before anchor: Element?) -> [Element] {
    let cut = anchor.flatMap(firstIndex(of:)) ?? count
    return self[..<cut].filter { !moved.contains($0) } + moved
      + self[cut...].filter { !moved.contains($0) }
  }
}

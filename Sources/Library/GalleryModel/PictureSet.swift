/// A set of a library's pictures, with one bit for each ID up to its highest. Since IDs are counted off, a million
/// take 125 kB, and nothing is hashed. It lists them in the order of their IDs.
package struct PictureSet: Sequence, Equatable, Sendable, ExpressibleByArrayLiteral {
  package struct Iterator: IteratorProtocol {
    fileprivate let words: [UInt64]
    fileprivate var index: Int = -1
    fileprivate var rest: UInt64 = 0

    package mutating func next() -> PictureID? {
      while rest == 0 {
        guard index + 1 < words.count else { return nil }
        index += 1
        rest = words[index]
      }
      defer { rest &= rest - 1 }
      return PictureID(Int64(64 * index + rest.trailingZeroBitCount))
    }
  }

  package private(set) var count: Int = 0
  /// The last is never zero, so that equal sets have equal words.
  private var words: [UInt64] = []

  package init() {}

  package init(_ ids: [PictureID]) {
    for id in ids { insert(id) }
  }

  package init(_ ids: some Sequence<PictureID>) {
    for id in ids { insert(id) }
  }

  package init(arrayLiteral ids: PictureID...) { self.init(ids) }

  private init(words given: [UInt64]) {
    words = given
    while words.last == 0 { words.removeLast() }
    count = words.reduce(0) { $0 + $1.nonzeroBitCount }
  }

  package var isEmpty: Bool { count == 0 }
  package var first: PictureID? { first { _ in true } }

  package func makeIterator() -> Iterator { Iterator(words: words) }

  package func contains(_ id: PictureID) -> Bool {
    let (index, bit) = Self.place(of: id)
    return words.indices.contains(index) && words[index] & bit != 0
  }

  package mutating func insert(_ id: PictureID) {
    let (index, bit) = Self.place(of: id)
    while words.count <= index { words.append(0) }
    if words[index] & bit == 0 { count += 1 }
    words[index] |= bit
  }

  package mutating func remove(_ id: PictureID) {
    guard contains(id) else { return }
    let (index, bit) = Self.place(of: id)
    words[index] &= ~bit
    count -= 1
    while words.last == 0 { words.removeLast() }
  }

  package func union(_ other: PictureSet) -> PictureSet {
    let rest = words.dropFirst(other.words.count) + other.words.dropFirst(words.count)
    return PictureSet(words: zip(words, other.words).map(|) + rest)
  }

  package func intersection(_ other: PictureSet) -> PictureSet {
    PictureSet(words: zip(words, other.words).map(&))
  }

  /// Its members in the order in which they first come in a list.
  package func ordered(as ids: [PictureID]) -> [PictureID] {
    var rest = self
    return ids.filter { id in
      defer { rest.remove(id) }
      return rest.contains(id)
    }
  }

  private static func place(of id: PictureID) -> (index: Int, bit: UInt64) {
    (Int(id.rawValue >> 6), 1 << UInt64(id.rawValue & 63))
  }
}

import CLinux

/// Every picture's folded text, in one block of memory that is searched in one pass.
struct SearchTexts {
  /// A line break follows each text, so that no word is found across two.
  private var bytes: [UInt8] = []
  private var entries: [(id: Int, end: Int)] = []
  /// The entry that counts, for the pictures that may have several.
  private var latest: [Int: Int] = [:]

  mutating func add(_ text: UnsafeRawBufferPointer, of id: Int, replacing: Bool) {
    if replacing { latest[id] = entries.count }
    bytes += text
    bytes.append(UInt8(ascii: "\n"))
    entries.append((id, bytes.count))
  }

  /// The pictures whose text holds all the words, which have no white space.
  func ids(holding words: [[UInt8]]) -> [Int] {
    bytes.withUnsafeBytes { all in
      guard let start = all.baseAddress, let longest = words.max(by: { $0.count < $1.count }) else {
        return []
      }
      func find(_ word: [UInt8], from first: Int, to end: Int) -> Int? {
        memmem(start + first, end - first, word, word.count).map { UnsafeRawPointer($0) - start }
      }
      let others: [[UInt8]] = words.filter { $0 != longest }
      var (found, index, first): ([Int], Int, Int) = ([], 0, 0)
      while let hit = find(longest, from: first, to: all.count) {
        while entries[index].end <= hit { (first, index) = (entries[index].end, index + 1) }
        let (id, end): (Int, Int) = entries[index]
        if latest[id] ?? index == index,
          others.allSatisfy({ find($0, from: first, to: end) != nil })
        {
          found.append(id)
        }
        (first, index) = (end, index + 1)
      }
      return found
    }
  }
}

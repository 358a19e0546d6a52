import Posix
import SQLiteBridge

/// Every picture's folded text, in one block of memory that is searched in one pass.
struct SearchTexts {
  private struct Entry {
    let id: Int
    /// Where the entry's text ends in `bytes`. The text starts where the previous entry's ends.
    let end: Int
  }

  /// A line break follows each text, so that no word is found across two.
  private var bytes: [UInt8] = []
  private var entries: [Entry] = []
  /// For a picture whose text has been replaced, the index of the entry that counts.
  private var latestEntry: [Int: Int] = [:]
  private var replacementCount: Int = 0

  /// Replaced texts stay in the block, until there are so many that it is worth reading anew.
  var isMostlyOutdated: Bool { replacementCount > max(entries.count / 2, 1000) }

  /// `row` has the columns `id` and `search_text`.
  mutating func add(_ row: Row, isReplacement: Bool) {
    let id = row.int("id")
    if isReplacement {
      latestEntry[id] = entries.count
      replacementCount += 1
    }
    row.appendBytes("search_text", to: &bytes)
    bytes.append(UInt8(ascii: "\n"))
    entries.append(Entry(id: id, end: bytes.count))
  }

  /// The pictures whose text holds the words, which must have no line break.
  func ids(holding words: String) -> PagedMap<Bool> {
    let wanted = Array(words.utf8)
    var found = PagedMap(absent: false)
    var index = 0
    var searched = 0
    while searched < bytes.count, let hit = bytes.offsetOfFirst(wanted, in: searched..<bytes.count)
    {
      while entries[index].end <= hit { index += 1 }
      let entry = entries[index]
      if (latestEntry[entry.id] ?? index) == index { found[Int64(entry.id)] = true }
      searched = entry.end
    }
    return found
  }
}

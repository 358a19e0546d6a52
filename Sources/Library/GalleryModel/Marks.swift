/// Never reused within a library.
package struct OriginalID: Hashable, Sendable {
  package let rawValue: Int64

  package init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }
}

/// How a picture has been judged and labelled. Marks belong to the original, so every copy shows
/// them. They are saved as JSON for a picture that is still loading, so no field may be renamed.
package struct Marks: Codable, Equatable, Sendable {
  /// The raw values are stored, and are the arguments of `salon edit --flag`.
  package enum Flag: String, CaseIterable, Codable, Sendable {
    case pick, reject
    case unflagged = "none"
  }

  package static let starRange: ClosedRange<Int> = 0...5

  package var stars: Int
  package var flag: Flag
  /// Sorted, whatever their letter case.
  package var tags: [String]

  package init(stars: Int = 0, flag: Flag = .unflagged, tags: [String] = []) {
    self.stars = stars
    self.flag = flag
    self.tags = tags
  }

  package var isEmpty: Bool { self == Marks() }
}

/// A change to one mark, which leaves the others as they are.
package enum MarkChange: Hashable, Sendable {
  case stars(Int)
  case flag(Marks.Flag)
  case tag(String)
  case untag(String)
}

/// One change for several originals.
package struct Marking: Equatable, Sendable {
  package let originals: [OriginalID]
  package let change: MarkChange

  package init(_ originals: [OriginalID], _ change: MarkChange) {
    self.originals = originals
    self.change = change
  }
}

/// A tag that is in use.
package struct Tag: Equatable, Sendable {
  /// A tag that is taken off its last picture, and given again, has a new ID.
  package let id: Int64
  package let name: String
  /// The number of its pictures outside the trash. Copies count once.
  package let count: Int

  package init(id: Int64, name: String, count: Int) {
    self.id = id
    self.name = name
    self.count = count
  }
}

/// What a grid shows: tiles in order, and the headings between them.
package struct TileList: Sendable {
  package struct Heading: Equatable, Sendable {
    package var section: Section
    /// The number of tiles in front of it.
    package var index: Int
    /// The number of the section's pictures that are folded away or filtered out.
    package var hiddenCount: Int

    package init(section: Section, index: Int, hiddenCount: Int = 0) {
      self.section = section
      self.index = index
      self.hiddenCount = hiddenCount
    }
  }

  /// What came of looking for the pictures that show a query's words.
  package enum SubjectSearch: Equatable, Sendable {
    case done, noModel
    /// The payload says why.
    case failed(String)
  }

  package var tiles: [Tile]
  /// Every section of a gallery, in order.
  package var headings: [Heading]
  /// Under a filter, each tile's position in the whole gallery, counted from 1.
  package var positions: [Int] = []
  /// Under a filter, how many tiles there are without it.
  package var unfilteredCount: Int?
  /// For a tile that stands for several copies, the other copies.
  package var copies: [PictureID: [PictureID]] = [:]
  /// The terms of the query that are wrong.
  package var problems: [QueryError] = []

  /// Whether some tiles stand in the order of a ranking rather than in their galleries'.
  package var isRanked: Bool = false
  /// The phrases that the model has yet to read. Once it has, there may be more tiles.
  package var pendingPhrases: [String] = []
  /// Nil unless the query asks what pictures show.
  package var subjectSearch: SubjectSearch?

  /// Among near copies, those that are only probably the same as the rest of their group.
  package var probableCopies: Set<PictureID> = []

  /// For near copies that were added from files, the URIs of those.
  package var origins: [PictureID: String] = [:]

  package init(_ tiles: [Tile] = [], headings: [Heading] = []) {
    self.tiles = tiles
    self.headings = headings
  }

  /// Where the tiles of the heading at `number` lie in `tiles`.
  package func range(ofHeading number: Int) -> Range<Int> {
    let end = number + 1 < headings.count ? headings[number + 1].index : tiles.count
    return headings[number].index..<end
  }
}

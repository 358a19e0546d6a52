import GalleryModel

/// What queries know of the pictures' pixels. It answers for the pictures that have been analysed so
/// far, and lies outside the library. Every call may block.
package protocol ContentSearch: Sendable {
  /// Has the model start on a phrase that `ranking` will be asked for.
  func prepare(_ phrase: String)

  func ranking(by cue: Cue, options: FindOptions) -> Ranking

  /// The files in which these words, folded for search, can be read.
  func files(withLettering words: String) -> [FileKey]

  func nearCopies() -> [NearCopy]
}

package struct FindOptions: Sendable {
  /// Otherwise a phrase that the model has not read yet is listed as pending.
  package var waitsForModel: Bool
  /// Whether a term that ranks lists every picture, however badly it fits. Plain words never do.
  package var includesWeak: Bool
  /// How many steps further than usual a subject reaches, towards the pictures that show it less surely.
  package var reach: Int

  /// Up to this many pictures are quicker to look up one by one than to find by reading every row.
  var mostCandidates: Int = 5000

  package init(waitsForModel: Bool = true, includesWeak: Bool = false, reach: Int = 0) {
    self.reach = reach
    self.waitsForModel = waitsForModel
    self.includesWeak = includesWeak
  }
}

package enum Ranking {
  /// Scores are logarithms on about one scale, so those of several cues can be added.
  package typealias Hit = (file: FileKey, score: Float)
  case hits([Hit])
  case pending
  case noModel
  case failed(any Error)
}

/// Two files that show the same picture, or probably do.
package struct NearCopy: Equatable, Sendable {
  package let one: FileKey
  package let other: FileKey
  package let isSame: Bool

  package init(_ one: FileKey, _ other: FileKey, isSame: Bool) {
    self.one = one
    self.other = other
    self.isSame = isSame
  }
}

import GalleryStore

/// Where an `ImportScheduler` saves its pictures. A change to the target is kept only if the
/// transaction commits.
package protocol ImportTarget: Sendable {
  associatedtype Key: Hashable, Sendable

  /// Whether pictures must be saved in the order in which they were started.
  static var keepsOrder: Bool { get }

  mutating func save(_ staged: StagedPicture, as key: Key, in library: Transaction) throws
    -> ImportEdits.Completion
  /// Records that a job has `failed` or was `refused`, and returns what became of it.
  func save(_ outcome: ImportOutcome, of key: Key, in library: Transaction) throws -> ImportOutcome
}

/// One run of bringing in another application's library.
package struct ForeignImport: Equatable, Sendable {
  package struct ID: Hashable, Sendable {
    package let rawValue: Int64

    package init(_ rawValue: Int64) {
      self.rawValue = rawValue
    }
  }

  /// The raw values are stored.
  package enum State: String, Sendable {
    /// It is under way, or was interrupted and goes on at the next start.
    case running
    case ended
    /// What it added counts as new again.
    case undone
  }

  package let id: ID
  package let state: State
  /// The bytes of the source's absolute path.
  package let path: [UInt8]
  /// Nil until the source has been read, unless the user gave one.
  package let name: String?
  /// The gallery that stands for the whole source. Nil until the source has been read.
  package let root: GalleryID?
  /// Whether the user has agreed to the folders that have a password.
  package let takesLocked: Bool

  package init(
    id: ID, state: State, path: [UInt8], name: String?, root: GalleryID?, takesLocked: Bool
  ) {
    self.id = id
    self.state = state
    self.path = path
    self.name = name
    self.root = root
    self.takesLocked = takesLocked
  }
}

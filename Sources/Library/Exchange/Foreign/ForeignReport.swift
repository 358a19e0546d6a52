import GalleryModel

/// Why another application's library, or an item of it, was not read.
package enum ForeignError: Error, Equatable, Sendable {
  case notALibrary
  /// A file that describes the library or an item is missing.
  case noDescription(name: String)
  /// The item's folder holds no original.
  case noFile
  case severalLibraries
  case newerBeeRef(version: Int)
  /// `message` is SQLite's.
  case damagedBeeRef(message: String)
  case impossiblePlace
}

/// Something of another application's library that is not in Salon's.
package struct Omission: Sendable {
  package enum Reason: Sendable {
    case deleted
    /// A font, a sound, a bookmark or the like.
    case noPicture
    /// A folder with a password, and the number of items in it and below it.
    case locked(count: Int)
    case smartFolder
    /// A folder whose gallery has been trashed since an earlier import, and the number of its new items.
    case galleryGone(count: Int)
    /// A tag of an item that is imported.
    case longTag
    case failed(any Error)
    /// The rest of an archive that breaks off.
    case unread(any Error)
  }

  package let name: String
  package let reason: Reason

  package var isFailure: Bool {
    switch reason {
    case .failed, .unread: true
    default: false
    }
  }
}

/// What an import of another application's library has come to.
package struct ForeignReport: Sendable {
  package internal(set) var root: GalleryID?
  /// Whether the source was a board, and is best seen as one.
  package internal(set) var isBoard: Bool = false
  package internal(set) var addedCount: Int = 0
  /// The pictures that an earlier run had imported.
  package internal(set) var knownCount: Int = 0
  package internal(set) var omissions: [Omission] = []
}

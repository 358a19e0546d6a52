/// Never reused within a library.
package struct PictureID: Hashable, Sendable {
  package let rawValue: Int64

  package init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }
}

/// A gallery's reference to an original, with what the user knows about it.
package struct Picture: Equatable, Sendable {
  package enum State: String, Sendable {
    case ready, loading, failed
  }

  package let id: PictureID
  package let gallery: GalleryID
  package let title: String
  package let note: String
  package let state: State
  /// Why it failed.
  package let error: String?
  /// The address that the picture came from, and that of the page it was on.
  package let source: String?
  package let page: String?
  /// Nil unless it is ready.
  package let original: Original?
  /// Seconds since 1970.
  package let addedAt: Int64

  package init(
    id: PictureID, gallery: GalleryID, title: String, note: String, state: State, error: String?,
    source: String?, page: String?, original: Original?, addedAt: Int64
  ) {
    self.id = id
    self.gallery = gallery
    self.title = title
    self.note = note
    self.state = state
    self.error = error
    self.source = source
    self.page = page
    self.original = original
    self.addedAt = addedAt
  }
}

/// All that is needed to lay a picture out and paint its place. A gallery opens from these alone.
package struct Tile: Equatable, Sendable {
  /// The shape of a picture that has not arrived.
  package static let loadingAspectRatio: Float = 4 / 3

  package let id: PictureID
  package let aspectRatio: Float
  package let isLoading: Bool
  package let averageColor: UInt32?

  package init(id: PictureID, aspectRatio: Float, isLoading: Bool, averageColor: UInt32?) {
    self.id = id
    self.aspectRatio = aspectRatio
    self.isLoading = isLoading
    self.averageColor = averageColor
  }
}

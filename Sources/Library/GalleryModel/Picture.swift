/// Never reused within a library.
package struct PictureID: Hashable, Sendable {
  package let rawValue: Int64

  package init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }
}

/// A gallery's reference to an original, with what the user knows about it.
package struct Picture: Equatable, Sendable {
  package enum Content: Equatable, Sendable {
    case loading
    case failed(Failure)
    case ready(Original)
  }

  /// Why a picture did not load, as the library stores it.
  package enum Failure: Equatable, Sendable {
    /// An `ImportError` as JSON, which is worded in the user's language when it is shown.
    case code(String)
    /// The translated text that library format 1 stored.
    case message(String)
  }

  /// The kind of content. The raw values are stored, and printed by `salon list --json`.
  package enum State: String, Sendable {
    case ready, loading, failed
  }

  package let id: PictureID
  package let gallery: GalleryID
  package let lifecycle: Lifecycle
  package let content: Content
  package let texts: PictureTexts
  /// The original's marks, or those that it will get once it has loaded.
  package let marks: Marks
  package let adjustments: Adjustments
  /// Seconds since 1970.
  package let addedAt: Int64

  package init(
    id: PictureID, gallery: GalleryID, lifecycle: Lifecycle, content: Content, texts: PictureTexts,
    marks: Marks = Marks(), adjustments: Adjustments = .unchanged, addedAt: Int64
  ) {
    self.id = id
    self.gallery = gallery
    self.lifecycle = lifecycle
    self.content = content
    self.texts = texts
    self.marks = marks
    self.adjustments = adjustments
    self.addedAt = addedAt
  }

  package var title: String { texts.title }
  package var note: String { texts.note }
  package var source: String? { texts.source }
  package var page: String? { texts.page }

  package var state: State {
    switch content {
    case .loading: .loading
    case .failed: .failed
    case .ready: .ready
    }
  }

  package var original: Original? {
    if case .ready(let original) = content { original } else { nil }
  }

  /// What is seen of it, once it has loaded.
  package var image: AdjustedImage? { original.map { AdjustedImage($0, adjustments: adjustments) } }

  package var failure: Failure? {
    if case .failed(let failure) = content { failure } else { nil }
  }
}

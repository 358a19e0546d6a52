import GalleryModel
import Importing
import Localization
import Texts

/// Stored texts may be of any length, and are cut before they reach a label.
private let longestLabel: Int = 300

extension Picture {
  package var displayTitle: String { title.shortened(to: longestLabel).withoutControlCharacters }

  /// Why the picture failed to load, in the user's language.
  package var failureExplanation: String? { failure.map { explain(ImportError(stored: $0)) } }
}

extension Gallery {
  package var displayName: String { name.shortened(to: longestLabel).withoutControlCharacters }
}

extension Section {
  package var displayName: String { name.shortened(to: longestLabel).withoutControlCharacters }
}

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
  package var displayName: String {
    switch kind {
    case .own: name.shortened(to: longestLabel).withoutControlCharacters
    case .subject: tr("By What They Show")
    case .same: tr("The Same Picture")
    case .probable: tr("Probably the Same")
    }
  }
}

extension NamedColor {
  package var title: String {
    switch self {
    case .red: tr("Red")
    case .orange: tr("Orange")
    case .yellow: tr("Yellow")
    case .green: tr("Green")
    case .teal: tr("Teal")
    case .blue: tr("Blue")
    case .purple: tr("Purple")
    case .pink: tr("Pink")
    case .brown: tr("Brown")
    case .beige: tr("Beige")
    case .black: tr("Black")
    case .grey: tr("Grey")
    case .white: tr("White")
    }
  }
}

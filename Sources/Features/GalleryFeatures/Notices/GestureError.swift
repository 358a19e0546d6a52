import Localization
import Texts

/// Why something that the user did in a window had no effect.
package enum GestureError: Error, Equatable {
  case notHandedOver
  case emptyDrop
  case emptyClipboard
  /// The text is safe to show.
  case notAURL(text: String)
  case notACollection
  case notLocal(uri: String)
  case severalReplacements

  case notLoaded
}

extension GestureError: Explainable {
  package var explanation: String {
    switch self {
    case .notHandedOver: tr("The other application did not hand it over. Try again.")
    case .emptyDrop: tr("The drop holds no picture, file or web address.")
    case .emptyClipboard: tr("The clipboard holds no picture, file or web address.")
    case .notAURL(let text): tr("“\(text.shortened(to: 60))” is not an address.")
    case .notACollection: tr("It is no collection that Salon reads.")
    case .notLocal(let uri): tr("\(uri) is not on this computer.")
    case .notLoaded: tr("The picture has not loaded.")
    case .severalReplacements: tr("Only one picture can take its place.")

    }
  }
}

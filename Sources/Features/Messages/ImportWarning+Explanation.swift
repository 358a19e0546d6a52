import GalleryModel
import Importing
import Localization

extension ImportWarning: Explainable {
  package var explanation: String {
    switch self {
    case .unreadSidecar(let name, let cause):
      sentences(tr("Its sidecar “\(name)” was not read."), explain(cause))
    case .smallerCopy(let cause):
      sentences(tr("A larger copy did not load, so a smaller one was kept."), cause.explanation)
    case .caveat(let caveat): caveat.explanation
    }
  }
}

extension PictureFacts.Caveat {
  package var explanation: String {
    switch self {
    case .previewOnly:
      tr(
        "This system’s LibRaw cannot develop this RAW file, so only the camera’s preview is shown.")
    case .foreignObject:
      tr("Parts of this drawing are HTML, which Salon cannot draw. A browser shows them.")
    }
  }
}

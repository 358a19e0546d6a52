import DecoderProtocol
import GalleryModel
import Localization

extension DecodeError: Explainable {
  package var explanation: String {
    switch self {
    case .empty: tr("The file is empty.")
    case .notAPicture: tr("It is not a picture in a format that Salon reads.")
    case .webPage: tr("It is a web page, not a picture.")
    case .cameraRaw:
      tr("It is a camera RAW file, which Salon does not read. Export a JPEG or TIFF from it.")
    case .tooManyPixels(let width, let height):
      tr("At \(width) × \(height) it is over the limit of \(Limits.pixels / 1_000_000) megapixels.")
    case .damaged(let format, let detail?):
      tr("The \(format.name) file is damaged or incomplete (\(detail)).")
    case .damaged(let format, nil):
      tr("The \(format.name) file is damaged or incomplete.")
    case .unsupported(let format, let detail):
      tr("This system’s \(format.name) codec cannot read it (\(detail)).")
    case .crashed:
      tr("The decoder stopped while reading it. It may be damaged or need too much memory.")
    case .timedOut(let seconds): tr("Decoding it took longer than the limit of \(seconds) seconds.")
    }
  }
}

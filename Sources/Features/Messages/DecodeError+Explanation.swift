import DecoderProtocol
import GalleryModel
import Localization

extension DecodeError: Explainable {
  package var explanation: String {
    switch self {
    case .empty: tr("the file is empty")
    case .notAPicture: tr("it is not a picture in a format that Salon reads")
    case .webPage: tr("it is a web page, not a picture")
    case .cameraRaw:
      tr("it is a camera RAW file, which Salon does not read; export a JPEG or TIFF from it")
    case .tooManyPixels(let width, let height):
      tr("at \(width) × \(height) it is over the limit of \(Limits.pixels / 1_000_000) megapixels")
    case .damaged(let format, let detail):
      tr("the \(format.name) file is damaged or incomplete (\(detail))")
    case .unsupported(let format, let detail):
      tr("this system’s \(format.name) codec cannot read it (\(detail))")
    case .crashed:
      tr("the decoder stopped while reading it; it may be damaged or need too much memory")
    case .timedOut(let seconds): tr("decoding it took longer than the limit of \(seconds) seconds")
    }
  }
}

import DecoderProtocol
import GLibBridge
import GalleryModel
import Localization

extension DecodeError: Explainable {
  package var explanation: String {
    switch self {
    case .empty: tr("The file is empty.")
    case .notAPicture: tr("It is not a picture in a format that Salon reads.")
    case .webPage: tr("It is a web page, not a picture.")
    case .cameraRaw:
      tr("It is a camera RAW file of a kind that this system’s LibRaw does not read.")
    case .tooManyPixels(let width, let height):
      tr("At \(width) × \(height) it is over the limit of \(Limits.pixels / 1_000_000) megapixels.")
    case .damaged(let format, let detail?):
      tr("The \(format.name) file is damaged or incomplete (\(detail)).")
    case .damaged(let format, nil):
      tr("The \(format.name) file is damaged or incomplete.")
    case .unsupported(let format, let detail):
      tr("This system’s \(format.name) codec cannot read it (\(detail)).")
    case .missingPackage(let format, let name):
      tr("Reading this \(format.name) file needs the package \(name), which is not installed.")
    case .notFlattened(let format) where format == .psd || format == .psb:
      tr("It was saved without a flattened picture. Save it again with “Maximize Compatibility”.")
    case .notFlattened(let format):
      tr("The \(format.name) file was saved without a flattened picture.")
    case .noVideoTrack: tr("It holds no video.")
    case .unreadableSidecar: tr("It holds no valid XMP.")
    case .outOfMemory:
      tr(
        "Decoding it needs more memory than the limit of \(Readable.limit(bytes: Limits.decoderBytes))."
      )
    case .crashed:
      tr("The decoder stopped while reading it. It may be damaged or need too much memory.")
    case .timedOut(let seconds): tr("Decoding it took longer than the limit of \(seconds) seconds.")
    }
  }
}

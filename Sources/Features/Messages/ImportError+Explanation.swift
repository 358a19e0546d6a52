import Exchange
import GLibBridge
import GalleryModel
import Importing
import Localization
import Posix
import Texts

extension ImportFailure: Explainable {
  package var explanation: String { tr("\(label.shortened(to: 300)): \(explain(error))") }
}

extension ImportError: Explainable {
  package var explanation: String {
    switch self {
    case .download(let reason): reason.explanation
    case .file(let reason): reason.explanation
    case .decode(let reason): reason.explanation
    case .system(let reason): reason.explanation
    case .tooLarge(let limit): tr("The file is over the limit of \(Readable.limit(bytes: limit)).")
    case .noSource: tr("Its address is not known; drag the picture by itself.")
    case .other(let message): message.asSentence
    }
  }
}

extension SourceFileError: Explainable {
  package var explanation: String {
    switch self {
    case .missing where Installation.isFlatpak:
      tr(
        "There is no such file, or Flatpak hides it from Salon. “Add Pictures…” can open any file.")
    case .missing: tr("There is no such file.")
    case .notRegular: tr("It is not an ordinary file.")
    case .permissionDenied: tr("Permission to read it is denied.")
    case .nameTooLong: tr("Its name is too long for a file.")
    case .notMounted: tr("Its location is not mounted.")
    case .unsupportedLocation: tr("This system cannot read that kind of location.")
    case .notJSON: tr("It is not valid JSON.")
    case .eagleLibrary: tr("It is an Eagle library. Import it by itself.")
    case .changed: tr("The file changed while it was being read.")
    case .other(let message): message.asSentence
    }
  }
}

extension TextEncoding.Mismatch: Explainable {
  package var explanation: String {
    tr("The text has the byte order mark of UTF-16, but is not valid UTF-16.")
  }
}

extension OfferError: Explainable {
  package var explanation: String {
    switch self {
    case .tooManyItems:
      tr("It is over the limit of \(grouped(Limits.itemsInDrop)) items at a time.")
    case .tooLarge(let limit): tr("The data is over the limit of \(Readable.limit(bytes: limit)).")
    case .stalled: tr("The other application did not send the data in time.")
    case .portalFailed(let message):
      sentences(
        tr("The other application’s sandbox did not hand over the files."), message.asSentence)
    }
  }
}

extension ZipError: Explainable {
  package var explanation: String {
    switch self {
    case .damaged(let message): CollectionError.damagedArchive(message: message).explanation
    case .expandsTooMuch:
      CollectionError.expandsTooMuch(factor: Limits.archiveExpansion).explanation
    case .encrypted: tr("The ZIP file has a password. Unpack it first.")
    case .noPictures: tr("The ZIP file holds no pictures.")
    }
  }
}

import Exchange
import GLibBridge
import GalleryModel
import Localization
import Texts

extension ExportError: Explainable {
  package var explanation: String {
    switch self {
    case .nothingToExport: tr("There is no picture to export.")
    case .insideLibrary(let path): tr("\(path) lies inside the library.")
    case .notAFolder(let path): tr("\(path) exists, and is no folder.")
    case .isAFolder(let path): tr("\(path) exists, and is a folder.")
    case .notRegularFile(let path): tr("\(path) is not an ordinary file.")
    case .notWritable(let path): tr("\(path) is not writable.")
    case .alreadyExists(let path): tr("\(path) already exists.")
    case .holdsOtherFiles(let path):
      tr(
        "\(path) holds files that Salon did not export, or that have changed since; choose a new folder."
      )
    case .wouldReplaceWithLess(let path, let leftOut):
      tr(
        leftOut.count,
        "{n} picture is missing or damaged, so \(path) was not replaced; choose a new name.",
        "{n} pictures are missing or damaged, so \(path) was not replaced; choose a new name.")
    case .allLeftOut: tr("Every picture is missing or damaged.")
    case .noSuchPages(let count):
      tr(
        count, "There is only {n} page, and it was not among those chosen.",
        "There are only {n} pages, and none of them was chosen.")
    case .tooManyPictures(let limit):
      tr("A document holds at most \(grouped(limit)) pictures.")
    case .textsTooLarge(let limit):
      tr("A document holds at most \(Readable.limit(bytes: limit)) of titles, notes and addresses.")
    }
  }
}

extension LeftOutPicture: Explainable {
  package var explanation: String {
    tr("“\(picture.title.shortened(to: 60))” was left out. \(explain(error))")
  }
}

extension OriginalError: Explainable {
  package var explanation: String {
    switch self {
    case .missing: tr("Its file in the library is missing.")
    case .damaged: tr("Its file in the library is damaged.")
    }
  }
}

extension ExportReport {
  /// A sentence for each remark.
  package var remarkTexts: [String] { Remark.allCases.filter(remarks.contains).map(\.text) }
}

extension ExportReport.Remark {
  package var text: String {
    switch self {
    case .lacksAdjustments: AdjustedImage.unadjustedRemark
    case .unconverted:
      tr("Videos and very long animations keep their size and format, and get no watermark.")
    case .encodedAnew:
      tr("Some originals were encoded anew, since their metadata could not be removed otherwise.")
    case .firstPageOnly: tr("Of a file with several pages, only the first was encoded.")
    }
  }
}

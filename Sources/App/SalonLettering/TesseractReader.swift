import DecoderProtocol
import Decoding
import GalleryModel
import Posix
import TesseractBridge

final class TesseractReader: LetteringReader {
  private static let leastConfidence: Float = 70
  /// Each language slows it down, and some systems install them all.
  private static let mostLanguages: Int = 4

  private lazy var tesseract: Tesseract? = Tesseract(languages: Self.languages)

  private static var languages: [String] {
    if let named = Environment.path(Lettering.languagesVariable) { return [named.description] }
    // `osd` only tells which way up a page is.
    let installed = Tesseract.installedLanguages.filter { $0 != "osd" }
    return installed.count > mostLanguages ? ["eng"] : installed
  }

  func text(inGrey pixels: [UInt8], width: Int, of format: PictureFormat) throws -> String {
    guard let tesseract else { throw DecodeError.missingPackage(format, name: Lettering.package) }
    guard let found = tesseract.words(inGrey: pixels, width: width) else {
      throw DecodeError.crashed
    }
    let words = found.filter { $0.confidence >= Self.leastConfidence }.map(\.text)
    // Leaves and brickwork pass for stray letters.
    guard
      words.contains(where: {
        $0.count(where: \.isWordCharacter) > 2 || $0.first?.isIdeograph == true
      })
    else { return "" }
    return words.reduce(into: "") { text, word in
      let isUnspaced = text.last.map { $0.isIdeograph && word.first?.isIdeograph == true } ?? true
      text += isUnspaced ? word : " " + word
    }
  }
}

extension Character {
  fileprivate var isWordCharacter: Bool { isLetter || isNumber }
  fileprivate var isIdeograph: Bool { unicodeScalars.contains(where: \.properties.isIdeographic) }
}

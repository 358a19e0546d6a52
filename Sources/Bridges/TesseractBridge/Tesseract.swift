import CTesseract

/// Tesseract's text recognition, for one thread at a time.
package final class Tesseract {
  package struct Word {
    package let text: String
    /// From 0 to 100.
    package let confidence: Float
  }

  private let handle: OpaquePointer? = TessBaseAPICreate()

  /// Nil if the data of those languages cannot be loaded.
  package init?(languages: [String]) {
    guard !languages.isEmpty, TessBaseAPIInit3(handle, nil, languages.joined(separator: "+")) == 0
    else {
      return nil
    }
    TessBaseAPISetPageSegMode(handle, PSM_AUTO)
  }

  deinit {
    TessBaseAPIDelete(handle)
  }

  /// The names of the installed data files, such as `eng`.
  package static var installedLanguages: [String] {
    let handle = TessBaseAPICreate()
    defer { TessBaseAPIDelete(handle) }
    // Starting finds the data's folder, even if it then fails for want of English.
    TessBaseAPIInit3(handle, nil, nil)
    guard let names = TessBaseAPIGetAvailableLanguagesAsVector(handle) else { return [] }
    defer { TessDeleteTextArray(names) }
    return (0...).lazy.map { names[$0] }.prefix { $0 != nil }.compactMap {
      $0.map { String(cString: $0) }
    }
  }

  /// The words in rows of grey bytes, in reading order. Nil if the recognition failed.
  package func words(inGrey pixels: [UInt8], width: Int) -> [Word]? {
    defer { TessBaseAPIClear(handle) }
    TessBaseAPISetImage(handle, pixels, Int32(width), Int32(pixels.count / width), 1, Int32(width))
    guard TessBaseAPIRecognize(handle, nil) == 0 else { return nil }
    guard let results = TessBaseAPIGetIterator(handle) else { return [] }
    defer { TessResultIteratorDelete(results) }
    var words: [Word] = []
    repeat {
      guard let text = TessResultIteratorGetUTF8Text(results, RIL_WORD) else { continue }
      words.append(
        Word(
          text: String(cString: text), confidence: TessResultIteratorConfidence(results, RIL_WORD)))
      TessDeleteText(text)
    } while TessResultIteratorNext(results, RIL_WORD) != 0
    return words
  }
}

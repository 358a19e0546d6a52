/// What Salon and `salon-lettering` both know of Tesseract.
package enum Lettering {
  /// Debian's package, which brings the library and English.
  package static let package: String = "tesseract-ocr"
  /// Names the languages as Tesseract does, such as `eng+deu`.
  package static let languagesVariable: String = "SALON_OCR_LANGUAGES"
}

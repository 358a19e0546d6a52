/// The texts that cameras and programs put where a person's title or description belongs.
struct Boilerplate {
  private static let texts: Set<String> = [
    "binary comment", "created with gimp", "created with the gimp", "default", "digital image",
    "exif jpeg", "exif_jpeg_420", "exif_jpeg_422", "exif_jpeg_picture", "image", "jpeg",
    "my beautiful picture",
    "n/a", "none", "picasa", "samsung", "screenshot", "sony dsc", "unknown", "untitled",
  ]
  private static let beginnings: [String] = [
    "{\"", "<?xml", "<metadata", "imagej=", "<digimax", "<kenox", "<samsung", "<vluu", "dcim\\",
    "dcim/", "lead technologies",
    "processed with vsco",
    "samsung camera picture", "samsung csc",
  ]
  private static let endings: [String] = ["digital camera", "digital still camera"]
  /// Their phones write the code of the shooting mode, such as "cof" or "oznorWO".
  private static let makesWithModeCodes: [String] = ["huawei", "honor"]

  private let make: String
  private let model: String

  init(make: String?, model: String?) {
    self.make = make?.lowercased() ?? ""
    self.model = model?.lowercased() ?? ""
  }

  func contains(_ text: String) -> Bool {
    let plain = text.prefix(100).lowercased().split(whereSeparator: \.isWhitespace).joined(
      separator: " ")
    if Self.texts.contains(plain) || [make, model, "\(make) \(model)"].contains(plain) {
      return true
    }
    if Self.beginnings.contains(where: plain.hasPrefix) { return true }
    // "OLYMPUS DIGITAL CAMERA" is boilerplate, and "My first digital camera" is not.
    if Self.endings.contains(where: plain.hasSuffix), !text.contains(where: \.isLowercase) {
      return true
    }
    let isWord = plain.count <= 10 && plain.allSatisfy { $0.isASCII && ($0.isLetter || $0 == "_") }
    if Self.makesWithModeCodes.contains(make), isWord, text.first?.isLowercase == true {
      return true
    }
    return Self.isCameraFileName(plain) || !plain.contains { !$0.isPunctuation && $0 != " " }
  }

  /// Such as "img_0042" or "dsc01234.jpg", which says no more than the file's own name.
  private static func isCameraFileName(_ text: String) -> Bool {
    let letters = text.prefix { !$0.isNumber }
    let number = text.dropFirst(letters.count).prefix { $0 != "." }
    return ["img_", "_mg_", "dsc", "dsc_", "_dsc", "dscf", "dscn", "dji_", "gopr"].contains(letters)
      && number.count >= 4 && number.allSatisfy { $0.isNumber || $0 == "_" }
  }
}

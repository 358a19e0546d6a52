import GalleryModel
import Localization
import Texts

/// Chooses a picture's first title, and reads the extensions of names.
package enum Titles {
  private static let longest: Int = 255
  private static let fallback: String = tr("Picture")
  /// What browsers and sites call a picture that has no name.
  private static let genericNames: Set<String> = [
    "", "image", "img", "photo", "picture", "untitled", "download", "undefined", "null",
  ]

  /// Too many other kinds of file end in `.raw`.
  private static let pictureExtensions: Set<String> = Set(
    PictureFormat.allCases.flatMap(\.fileExtensions)
  ).subtracting(["raw"])

  static func best(caption: String?, fileName: String?, source: String?) -> String {
    let url = source.flatMap { WebURL($0) }
    let names: [String?] = [
      caption.map { hasPictureExtension($0) ? stem(of: $0) : $0 },
      (fileName ?? url?.fileName).map(stem(of:)), url?.host,
    ]
    return names.lazy.compactMap { $0.map(tidied) }.first { !$0.isEmpty } ?? fallback
  }

  /// Nil for a name that a browser made up, or that is only a URL.
  static func meaningful(_ name: String?) -> String? {
    guard let name = name?.trimmed else { return nil }
    let bare = (hasPictureExtension(name) ? stem(of: name) : name).lowercased()
    let isUUID = bare.split(separator: "-").map(\.count) == [8, 4, 4, 4, 12]
    let isURL = ["http:", "https:", "data:", "blob:", "file:"].contains(
      where: bare.hasPrefix)
    return genericNames.contains(bare) || isUUID || isURL ? nil : name
  }

  /// A name's extension in lower case, or empty if it has none.
  package static func fileExtension(of name: String) -> String {
    guard let dot = name.lastIndex(of: "."), dot != name.startIndex else { return "" }
    let fileExtension = name[name.index(after: dot)...]
    let isExtension =
      fileExtension.count <= 5 && fileExtension.contains(where: \.isLetter)
      && fileExtension.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
    return isExtension ? fileExtension.lowercased() : ""
  }

  package static func hasPictureExtension(_ name: String) -> Bool {
    pictureExtensions.contains(fileExtension(of: name))
  }

  package static func stem(of name: String) -> String {
    let length = fileExtension(of: name).count
    return length == 0 ? name : String(name.dropLast(length + 1))
  }

  /// The text as one line with single spaces, of bounded length.
  private static func tidied(_ text: String) -> String {
    text.prefix(4 * longest).withoutControlCharacters.split(separator: " ").joined(separator: " ")
      .shortened(to: longest)
  }
}

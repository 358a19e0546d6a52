import GalleryModel

/// The raw values are those of `salon export --format`.
package enum ExportFormat: String, CaseIterable, Sendable {
  case folder, pdf, html, image, salon

  /// Nil for an extension that names no format. A name with none is a folder.
  package init?(name: String) {
    let formats: [String: ExportFormat] = [
      "": .folder, "pdf": .pdf, "html": .html, "png": .image, "jpg": .image, "jpeg": .image,
      "salon": .salon,
    ]
    guard let format = formats[Self.fileExtension(of: name)] else { return nil }
    self = format
  }

  /// The extension of a suggested name, with its dot.
  package var fileExtension: String {
    switch self {
    case .folder, .html: ""
    case .pdf: ".pdf"
    case .image: ".png"
    case .salon: ".salon"
    }
  }

  var isFolder: Bool { self == .folder || self == .html }

  /// A picture that is loading or has failed has no pixels, and only a document keeps its URL.
  package func holds(_ picture: Picture) -> Bool {
    picture.original != nil || (self == .salon && Manifest.canStandAlone(source: picture.source))
  }

  static func fileExtension(of name: String) -> String {
    guard name.dropFirst().contains(".") else { return "" }
    return name.split(separator: ".").last?.lowercased() ?? ""
  }
}

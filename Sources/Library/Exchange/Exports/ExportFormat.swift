import GalleryModel
import Posix

/// The raw values are those of `salon export --format`.
package enum ExportFormat: String, CaseIterable, Codable, Sendable {
  case folder, pdf, html, image, salon

  /// Nil for an extension that names no format. A name with none is a folder.
  package init?(name: String) {
    let formats: [String: ExportFormat] = [
      "": .folder, "pdf": .pdf, "html": .html, "png": .image, "jpg": .image, "jpeg": .image,
      "webp": .image, "salon": .salon,
    ]
    guard let format = formats[Self.fileExtension(of: name)] else { return nil }
    self = format
  }

  package var isFolder: Bool { self == .folder || self == .html }

  package var canShowBoard: Bool { self == .image || self == .pdf }

  /// What to open, of an export at this path.
  package func entrance(of path: FilePath) -> FilePath {
    self == .html ? path.appending(WebPageWriter.pageName) : path
  }

  /// A picture that is loading or has failed has no pixels, and only a document keeps its URL.
  package func holds(_ picture: Picture) -> Bool {
    picture.original != nil || (self == .salon && Manifest.canStandAlone(source: picture.source))
  }

  static func fileExtension(of name: String) -> String {
    guard name.dropFirst().contains(".") else { return "" }
    return name.split(separator: ".").last?.lowercased() ?? ""
  }
}

extension ExportSettings.Codec {
  /// Nil for a name whose extension is none of theirs.
  package init?(name: String) {
    let ending = ExportFormat.fileExtension(of: name)
    self.init(rawValue: ending == "jpg" ? "jpeg" : ending)
  }
}

extension ExportSettings {
  /// The extension of a suggested name, with its dot.
  package var fileExtension: String {
    switch format {
    case .folder, .html: ""
    case .pdf, .salon: "." + format.rawValue
    case .image: "." + (codec ?? .png).format.fileExtension
    }
  }
}

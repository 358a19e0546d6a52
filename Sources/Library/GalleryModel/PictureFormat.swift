/// The formats that Salon keeps. The raw values are stored, and printed by `salon list --json`.
package enum PictureFormat: String, CaseIterable, Codable, Sendable {
  case jpeg, png, gif, webp, avif, heic, jxl, tiff, bmp, svg

  /// The file name extensions in use, the usual one first.
  package var fileExtensions: [String] {
    switch self {
    case .jpeg: ["jpg", "jpeg", "jpe", "jfif"]
    case .png: ["png", "apng"]
    case .avif: ["avif", "avifs"]
    case .heic: ["heic", "heif", "hif"]
    case .tiff: ["tif", "tiff"]
    default: [rawValue]
    }
  }

  package var fileExtension: String { fileExtensions[0] }

  package var mimeType: String { self == .svg ? "image/svg+xml" : "image/\(rawValue)" }

  package var name: String {
    switch self {
    case .webp: "WebP"
    case .jxl: "JPEG XL"
    default: rawValue.uppercased()
    }
  }
}

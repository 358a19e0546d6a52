/// The format of an original. Its raw value is stored, and printed by `salon list --json`.
package enum PictureFormat: Hashable, CaseIterable, Codable, Sendable, RawRepresentable {
  case jpeg, png, gif, webp, avif, heic, jxl, tiff, bmp, svg
  /// A format that a later Salon added. This one keeps, lists and exports such a picture, but
  /// cannot decode it.
  case other(String)

  /// The formats that this version reads.
  package static let allCases: [PictureFormat] = [
    .jpeg, .png, .gif, .webp, .avif, .heic, .jxl, .tiff, .bmp, .svg,
  ]

  private static let byRawValue: [String: PictureFormat] = Dictionary(
    uniqueKeysWithValues: allCases.map { ($0.rawValue, $0) })

  package init(rawValue: String) {
    self = Self.byRawValue[rawValue] ?? .other(rawValue)
  }

  package var rawValue: String {
    switch self {
    case .jpeg: "jpeg"
    case .png: "png"
    case .gif: "gif"
    case .webp: "webp"
    case .avif: "avif"
    case .heic: "heic"
    case .jxl: "jxl"
    case .tiff: "tiff"
    case .bmp: "bmp"
    case .svg: "svg"
    case .other(let name): name
    }
  }

  /// The file name extensions in use, the usual one first.
  package var fileExtensions: [String] {
    switch self {
    case .jpeg: ["jpg", "jpeg", "jpe", "jfif"]
    case .png: ["png", "apng"]
    case .avif: ["avif", "avifs"]
    case .heic: ["heic", "heif", "hif"]
    case .tiff: ["tif", "tiff"]
    default: [rawValue.filter { $0.isLetter || $0.isNumber }]
    }
  }

  package var fileExtension: String { fileExtensions[0] }

  package var mimeType: String { self == .svg ? "image/svg+xml" : "image/\(rawValue)" }

  /// What people call it.
  package var name: String {
    switch self {
    case .webp: "WebP"
    case .jxl: "JPEG XL"
    default: rawValue.uppercased()
    }
  }

  package var isKnown: Bool {
    if case .other = self { false } else { true }
  }
}

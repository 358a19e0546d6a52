/// The format of an original. Its raw value is stored, and printed by `salon list --json`.
package enum PictureFormat: Hashable, CaseIterable, Codable, Sendable, RawRepresentable {
  case jpeg, png, gif, webp, avif, heic, jxl, tiff, bmp, svg
  /// Sensor data, in any camera maker's format.
  case raw
  case psd, psb, kra, ora, ico
  case mp4, mov, webm, mkv
  /// A format that a later Salon added. This one keeps, lists and exports such a picture, but
  /// cannot decode it.
  case other(String)

  /// The formats that this version reads.
  package static let allCases: [PictureFormat] = [
    .jpeg, .png, .gif, .webp, .avif, .heic, .jxl, .tiff, .bmp, .svg, .raw, .psd, .psb, .kra, .ora,
    .ico, .mp4, .mov, .webm, .mkv,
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
    case .raw: "raw"
    case .psd: "psd"
    case .psb: "psb"
    case .kra: "kra"
    case .ora: "ora"
    case .ico: "ico"
    case .mp4: "mp4"
    case .mov: "mov"
    case .webm: "webm"
    case .mkv: "mkv"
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
    case .raw:
      [
        "raw", "3fr", "arw", "cr2", "cr3", "crw", "dcr", "dng", "erf", "iiq", "kdc", "mef", "mos",
        "mrw", "nef", "nrw", "orf", "pef", "raf", "rw2", "rwl", "sr2", "srf", "srw", "x3f",
      ]
    case .mp4: ["mp4", "m4v"]
    default: [rawValue.filter { $0.isLetter || $0.isNumber }]
    }
  }

  package var fileExtension: String { fileExtensions[0] }

  package var mimeType: String {
    switch self {
    case .svg: "image/svg+xml"
    case .raw: "image/x-dcraw"
    case .psd, .psb: "image/vnd.adobe.photoshop"
    case .kra: "application/x-krita"
    case .ora: "image/openraster"
    case .ico: "image/vnd.microsoft.icon"
    case .mp4, .webm: "video/\(rawValue)"
    case .mov: "video/quicktime"
    case .mkv: "video/x-matroska"
    default: "image/\(rawValue)"
    }
  }

  /// What people call it.
  package var name: String {
    switch self {
    case .webp: "WebP"
    case .jxl: "JPEG XL"
    case .psd, .psb: "Photoshop"
    case .kra: "Krita"
    case .ora: "OpenRaster"
    case .webm: "WebM"
    case .mkv: "Matroska"
    default: rawValue.uppercased()
    }
  }

  package var isKnown: Bool {
    if case .other = self { false } else { true }
  }

  package var isVideo: Bool { [.mp4, .mov, .webm, .mkv].contains(self) }

  /// The largest file that Salon takes.
  package var byteLimit: Int { isVideo ? Limits.videoBytes : Limits.fileBytes }
}

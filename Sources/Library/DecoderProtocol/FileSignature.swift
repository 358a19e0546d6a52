import GalleryModel
import Texts

/// What a file is, told from its first bytes and never from its name.
///
/// `g_content_type_guess` will not do. It depends on the MIME database that is installed, and with
/// Debian 12's it calls `<div><svg>` an SVG, an SVG after a long comment HTML, and a CR2 file TIFF.
package enum FileSignature: Equatable, Sendable {
  case picture(PictureFormat)
  /// A ZIP file that is no picture itself.
  case archive
  case webPage
  case unknown

  /// How many bytes `init` needs. An SVG can start with a long comment.
  package static let headLength: Int = 16 << 10

  /// Most RAW files pass for TIFF here; `TIFFStructure` tells them apart from the whole file.
  package init(head: [UInt8]) {
    func has(_ text: String, at offset: Int = 0) -> Bool {
      head.dropFirst(offset).starts(with: text.unicodeScalars.map { UInt8($0.value) })
    }
    if has("\u{FF}\u{D8}\u{FF}") {
      self = .picture(.jpeg)
    } else if has("\u{89}PNG\r\n\u{1A}\n") {
      self = .picture(.png)
    } else if has("GIF87a") || has("GIF89a") {
      self = .picture(.gif)
    } else if has("RIFF"), has("WEBP", at: 8) {
      self = .picture(.webp)
    } else if has("\u{FF}\u{0A}") || has("\0\0\0\u{0C}JXL \r\n\u{87}\n") {
      self = .picture(.jxl)
    } else if has("ftyp", at: 4) {
      self = Self.container(head)
    } else if head.first.map({ $0 < 0x20 }) == true,
      ["moov", "mdat", "wide"].contains(where: { has($0, at: 4) })
    {
      // QuickTime's files are older than `ftyp`.
      self = .picture(.mov)
    } else if has("\u{1A}\u{45}\u{DF}\u{A3}") {
      self = .picture(head.prefix(64).contains("webm".utf8) ? .webm : .mkv)
    } else if has("8BPS\0\u{01}") {
      self = .picture(.psd)
    } else if has("8BPS\0\u{02}") {
      self = .picture(.psb)
    } else if has("PK\u{03}\u{04}") || has("PK\u{05}\u{06}") {
      self = has("mimetype", at: 30) ? Self.typedArchive(head) : .archive
    } else if has("\0\0\u{01}\0"), Self.hasIconDirectory(head) {
      self = .picture(.ico)
    } else if ["IIRO", "IIRS", "MMOR", "IIU\0", "FUJIFILMCCD-RAW", "\0MRM", "FOVb"].contains(
      where: { has($0) })
      || has("HEAPCCDR", at: 6) || (has("II*\0") && (has("CR\u{02}", at: 8) || has("IIII", at: 8)))
    {
      self = .picture(.raw)
    } else if ["II*\0", "MM\0*", "II+\0", "MM\0+"].contains(where: { has($0) }) {
      self = .picture(.tiff)
    } else if has("BM"), head.count > 17, [12, 40, 52, 56, 64, 108, 124].contains(head[14]),
      has("\0\0\0", at: 15)
    {
      self = .picture(.bmp)
    } else {
      self = Self.markup(head)
    }
  }

  /// Why such a file is not imported. Nil for a picture.
  package var refusal: DecodeError? {
    switch self {
    case .picture: nil
    case .webPage: .webPage
    case .archive, .unknown: .notAPicture
    }
  }

  /// Nil unless the file is a picture.
  package var format: PictureFormat? {
    if case .picture(let format) = self { format } else { nil }
  }

  /// A ZIP file whose first entry names its type. An archiver may have compressed that entry, and
  /// then the name of the next one tells.
  private static func typedArchive(_ head: [UInt8]) -> FileSignature {
    func names(_ texts: String...) -> Bool { texts.contains { head.prefix(512).contains($0.utf8) } }
    if names("application/x-krita", "application/x-kra", "maindoc.xml") { return .picture(.kra) }
    return names("image/openraster", "stack.xml") ? .picture(.ora) : .archive
  }

  /// An icon's first four bytes are too common to go by: its first entry must be plausible too.
  private static func hasIconDirectory(_ head: [UInt8]) -> Bool {
    guard head.count >= 22 else { return false }
    let count = Int(head[4])
    let offset = head[18..<22].reversed().reduce(0) { $0 << 8 | Int($1) }
    return count > 0 && head[5] == 0 && head[10] <= 1 && head[11] == 0 && offset >= 6 + 16 * count
  }

  /// An ISO media file lists the brands that it conforms to.
  private static func container(_ head: [UInt8]) -> FileSignature {
    let end = min(head[..<4].reduce(0) { $0 << 8 | Int($1) }, head.count)
    let brands = Set(
      stride(from: 8, through: end - 4, by: 4).map {
        String(decoding: head[$0..<$0 + 4], as: UTF8.self)
      })
    if brands.contains("crx ") { return .picture(.raw) }
    if !brands.isDisjoint(with: ["avif", "avis"]) { return .picture(.avif) }
    let heif = ["heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1"]
    if !brands.isDisjoint(with: heif) { return .picture(.heic) }
    if brands.contains("qt  ") { return .picture(.mov) }
    let isSound = ["M4A ", "M4B ", "M4P "].contains { head.dropFirst(8).starts(with: $0.utf8) }
    let video = [
      "iso", "mp4", "avc", "M4V", "3g", "dash", "MSNV", "XAVC", "isml", "piff", "f4v", "mmp4",
      "cmf",
    ]
    return !isSound && brands.contains { video.contains(where: $0.hasPrefix) }
      ? .picture(.mp4) : .unknown
  }

  /// Goes by the first element, so that a page with an SVG in it is still a page.
  private static func markup(_ head: [UInt8]) -> FileSignature {
    guard let text = try? TextEncoding.utf8(from: head, declared: .utf8) else { return .unknown }
    let capitals = UInt8(ascii: "A")...UInt8(ascii: "Z")
    var rest = ArraySlice(text.map { capitals.contains($0) ? $0 | 0x20 : $0 })
    while true {
      rest = rest.drop { $0 <= UInt8(ascii: " ") }
      guard rest.first == UInt8(ascii: "<") else { return .unknown }
      if rest.starts(with: "<!doctype html".utf8) { return .webPage }
      if rest.starts(with: "<!doctype svg".utf8) { return .picture(.svg) }
      let isComment = rest.starts(with: "<!--".utf8)
      guard isComment || rest.starts(with: "<?".utf8) else { break }
      let closer = isComment ? "-->" : ">"
      guard let end = rest.firstRange(of: closer.utf8) else { return .unknown }
      rest = rest[end.upperBound...]
    }
    let name = String(
      decoding: rest.dropFirst().prefix { $0 > UInt8(ascii: "/") && $0 != UInt8(ascii: ">") },
      as: UTF8.self)
    if name == "svg" || name.hasSuffix(":svg") { return .picture(.svg) }
    let pageElements: Set<String> = [
      "html", "head", "body", "meta", "title", "link", "script", "style", "div", "p", "h1", "img",
      "a",
    ]
    return pageElements.contains(name) ? .webPage : .unknown
  }
}

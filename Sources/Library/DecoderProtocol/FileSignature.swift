import GalleryModel
import Texts

/// What a file is, told from its first bytes and never from its name.
///
/// `g_content_type_guess` will not do. It depends on the MIME database that is installed, and with
/// Debian 12's it calls `<div><svg>` an SVG, an SVG after a long comment HTML, and a CR2 file TIFF.
package enum FileSignature: Equatable, Sendable {
  case picture(PictureFormat)
  case cameraRaw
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
    } else if ["IIRO", "IIRS", "MMOR", "IIU\0", "FUJIFILMCCD-RAW", "\0MRM", "FOVb"].contains(
      where: { has($0) })
      || has("HEAPCCDR", at: 6) || (has("II*\0") && (has("CR\u{02}", at: 8) || has("IIII", at: 8)))
    {
      self = .cameraRaw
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
    case .cameraRaw: .cameraRaw
    case .webPage: .webPage
    case .unknown: .notAPicture
    }
  }

  /// An ISO media file lists the brands that it conforms to.
  private static func container(_ head: [UInt8]) -> FileSignature {
    let end = min(head[..<4].reduce(0) { $0 << 8 | Int($1) }, head.count)
    let brands = Set(
      stride(from: 8, through: end - 4, by: 4).map {
        String(decoding: head[$0..<$0 + 4], as: UTF8.self)
      })
    if brands.contains("crx ") { return .cameraRaw }
    if !brands.isDisjoint(with: ["avif", "avis"]) { return .picture(.avif) }
    let heif = ["heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1"]
    return brands.isDisjoint(with: heif) ? .unknown : .picture(.heic)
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

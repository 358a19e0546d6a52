import CodecBridge
import GalleryModel
import Texts

/// The tags of a file's metadata blocks, looked up as one. Each call takes names in order of
/// preference, and passes over blank values.
struct Tags {
  private struct Source {
    let reader: TagStore
    /// Exiv2 makes up EXIF and IPTC tags for a lone XMP packet, with their times in this system's zone.
    let isXMP: Bool
  }

  private static let packetStart: String = #"<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>"#

  private let sources: [Source]

  init(_ blocks: [MetadataBlock]) {
    sources = blocks.compactMap { block in
      Self.store(for: block).map { Source(reader: $0, isXMP: block.isXMP) }
    }
  }

  init(xmp store: TagStore) {
    sources = [Source(reader: store, isXMP: true)]
  }

  /// Nil for a block that Exiv2 cannot read, since broken metadata is no damage to a picture.
  static func store(for block: MetadataBlock) -> TagStore? {
    guard let file = file(for: block), let store = try? TagStore(file) else { return nil }
    return block.isXMP && !store.hasXMP ? nil : store
  }

  var isEmpty: Bool { sources.isEmpty }

  var hasAny: Bool { sources.contains { $0.reader.hasAny } }

  var hasLocation: Bool { text("Exif.GPSInfo.GPSLatitude", "Xmp.exif.GPSLatitude") != nil }

  /// Whether they hold a location, what may have become a picture's note or tags, or what tells one camera from another.
  var isPersonal: Bool {
    let metadata = Metadata(self)
    let others = text(
      "Exif.Photo.UserComment", "Exif.Photo.MakerNote", "Exif.Photo.BodySerialNumber",
      "Exif.Photo.LensSerialNumber", "Xmp.aux.SerialNumber")
    return hasLocation || metadata.description != nil || metadata.keywords != nil || others != nil
  }

  /// Of a text in several languages, the default one.
  func text(_ names: String...) -> String? { texts(names).first }

  /// Every value that is there.
  func texts(_ names: [String]) -> [String] {
    names.compactMap { name in
      readers(of: name).lazy.compactMap { Self.text(name, in: $0)?.trimmed }.first { !$0.isEmpty }
    }
  }

  /// The value in words, such as the name of a lens for a maker's number.
  func interpreted(_ names: String...) -> [String] {
    names.flatMap { name in readers(of: name).compactMap { $0.interpreted(name)?.trimmed } }.filter
    { !$0.isEmpty }
  }

  /// The items of a list.
  func list(_ name: String) -> [String] {
    readers(of: name).lazy.map { $0.texts(name) }.first { !$0.isEmpty } ?? []
  }

  /// The first number that is above zero. Cameras write zero for what they do not know.
  func measure(_ names: String...) -> Double? {
    texts(names).compactMap { Self.numbers(in: $0).first }.first { $0 > 0 }
  }

  /// Reads `3`, `2.8` or `1/250`, several with spaces between them.
  static func numbers(in text: String) -> [Double] {
    text.split(separator: " ").compactMap { word in
      let parts = word.split(separator: "/").compactMap { Double($0) }
      let number = parts.count == 2 ? parts[0] / parts[1] : parts.first
      return number?.isFinite == true ? number : nil
    }
  }

  private func readers(of name: String) -> [TagStore] {
    sources.filter { !$0.isXMP || name.hasPrefix("Xmp.") }.map(\.reader)
  }

  private static func text(_ name: String, in reader: TagStore) -> String? {
    // Windows stores UTF-16 as a list of bytes.
    if name.hasPrefix("Exif.Image.XP") { return reader.interpreted(name) }
    guard let text = reader.text(name) else { return nil }
    guard name.hasPrefix("Xmp."), text.hasPrefix("lang=\"") else { return text }
    // Exiv2 joins the translations so, the default first. gexiv2's own list cuts them at every comma.
    let first = text.dropFirst("lang=\"".count).drop { $0 != "\"" }.dropFirst()
    return String(first[..<(first.firstRange(of: ", lang=\"")?.lowerBound ?? first.endIndex)])
  }

  /// A block as a file in a format that Exiv2 knows.
  private static func file(for block: MetadataBlock) -> MappedFile? {
    switch block {
    case .file(let file):
      return file
    case .exif(let bytes):
      let starts = ["II*\0", "MM\0*"].compactMap {
        bytes.prefix(32).firstRange(of: $0.utf8)?.lowerBound
      }
      return starts.min().map { MappedFile(copying: Array(bytes[$0...])) }
    case .xmp(let file):
      return ["x:xmpmeta", "x:xapmeta", "rdf:RDF"].lazy.compactMap { packet(in: file, element: $0) }
        .first
    }
  }

  private static func packet(in file: MappedFile, element: String) -> MappedFile? {
    let closer = "</\(element)>"
    guard let start = file.offset(of: "<\(element)"), let end = file.offset(of: closer, from: start)
    else { return nil }
    return MappedFile(
      copying: packetStart.utf8 + file.copy(at: start, count: end - start) + closer.utf8)
  }
}

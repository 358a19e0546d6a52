import CodecBridge
import GalleryModel
import Texts

/// Salon's labels as XMP, in the properties that other programs read.
struct XMPPacket {
  /// A JPEG has room for no more.
  private static let mostEmbeddedBytes: Int = 65_000
  /// Programs prefer these to the plain keywords, and would show the ones that the file came with.
  private static let rivalKeywords: [String] = [
    "Xmp.lr.hierarchicalSubject", "Xmp.digiKam.TagsList",
  ]

  /// What goes into the file, if anything.
  private(set) var embedded: String?
  /// What goes beside it, if the labels do not fit.
  private(set) var sidecar: String?

  /// Changes `store`, whose other properties stay.
  init(labels: Metadata?, addedTo store: TagStore) throws {
    if let labels { try Self.write(labels, to: store) }
    guard store.hasXMP else { return }
    let packet = try store.xmp()
    if packet.utf8.count <= Self.mostEmbeddedBytes {
      embedded = packet
    } else {
      sidecar = try labels.map(Self.sidecar)
    }
  }

  static func sidecar(of labels: Metadata) throws -> String {
    let store = try TagStore()
    try write(labels, to: store)
    return try store.xmp()
  }

  private static func write(_ labels: Metadata, to store: TagStore) throws {
    let texts = [
      "Xmp.dc.title": labels.title, "Xmp.dc.description": labels.description,
      "Xmp.dc.rights": labels.copyright,
    ]
    for case (let tag, let text?) in texts {
      // Without a language in front, Exiv2 would take one from a text that starts with `lang=`.
      try store.set(tag, to: "lang=\"x-default\" " + text.withoutControlCharactersInLines)
    }
    if let creator = labels.creator {
      try store.set("Xmp.dc.creator", to: creator.withoutControlCharacters)
    }
    for tag in rivalKeywords { try store.set(tag, to: []) }
    try store.set("Xmp.dc.subject", to: labels.keywords?.map(\.withoutControlCharacters) ?? [])
    try store.set("Xmp.xmp.Rating", to: "\(labels.rating ?? 0)")
  }
}

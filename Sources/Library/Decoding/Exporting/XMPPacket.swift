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

  /// What is there already stays, with its translations and hierarchies, unless Salon has something else to say.
  private static func write(_ labels: Metadata, to store: TagStore) throws {
    let own = Metadata(Tags(xmp: store))
    func write(_ text: String?, as tag: String, over old: String?) throws {
      guard let text, text != old else { return }
      // Without a language in front, Exiv2 would take one from a text that starts with `lang=`.
      try store.set(tag, to: "lang=\"x-default\" " + text.withoutControlCharactersInLines)
    }
    try write(labels.title, as: "Xmp.dc.title", over: own.title)
    try write(labels.description, as: "Xmp.dc.description", over: own.description)
    try write(labels.copyright, as: "Xmp.dc.rights", over: own.copyright)
    if let creator = labels.creator, own.creator == nil {
      try store.set("Xmp.dc.creator", to: creator.withoutControlCharacters)
    }
    if let rating = labels.rating, rating != 0 { try store.set("Xmp.xmp.Rating", to: "\(rating)") }
    guard let keywords = labels.keywords, !keywords.isEmpty,
      Set(keywords) != Set(own.keywords ?? [])
    else { return }
    for tag in rivalKeywords { try store.set(tag, to: []) }
    try store.set("Xmp.dc.subject", to: keywords.map(\.withoutControlCharacters))
  }
}

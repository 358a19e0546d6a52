import GalleryModel
import Importing
import Texts
import XMLBridge

/// gThumb's catalogs: `catalog/name`, `catalog/order`, and `catalog/files/file@uri` in their order.
struct GThumbCatalog {
  private static let bounds: MarkupParser.Bounds = .init(attributes: 256, depth: 256)

  /// The names of the open elements.
  private var elements: [String] = []
  private var isCatalog: Bool = false
  private var name: String?
  private var plans: [ImportPlan] = []
  private var order: CatalogOrder?
  private var failure: CollectionError?

  /// Nil for other XML. Its declaration names the encoding, unless a byte order mark has settled
  /// that it `isUTF8` by now.
  static func read(_ text: [UInt8], isUTF8: Bool, defaultName: String) throws -> ForeignGallery? {
    // XML allows no blank line before the declaration, but editors leave them.
    let xml = text.drop { $0 <= UInt8(ascii: " ") }
    guard xml.prefix(4096).contains("<catalog".utf8) else { return nil }
    var catalog = GThumbCatalog()
    let error = MarkupParser.parse(xml, as: .xml, encoding: isUTF8 ? "UTF-8" : nil, bounds: bounds)
    {
      catalog.handle($0)
    }
    switch error {
    case .malformed(let line, let message):
      throw CollectionError.malformedXML(line: line, message: message.shortened(to: 200))
    case .overLimit(let line): throw CollectionError.tooComplexXML(line: line)
    case .hasDocumentType: return nil
    case nil: break
    }
    if let failure = catalog.failure { throw failure }
    guard catalog.isCatalog else { return nil }
    var gallery = ForeignGallery(name: catalog.name ?? defaultName, plans: catalog.plans)
    gallery.order = catalog.order
    return gallery
  }

  private mutating func handle(_ event: MarkupEvent) {
    switch event {
    case .start(let element, let attributes, let line):
      elements.append(element)
      if elements == ["catalog"] { isCatalog = true }
      if elements == ["catalog", "order"] {
        order = CatalogOrder(
          type: attributes["type"] ?? "", isInverse: ["1", "true"].contains(attributes["inverse"]))
      }
      if elements == ["catalog", "files", "file"] { add(uri: attributes["uri"], line: line) }
    case .end:
      _ = elements.popLast()
    case .text(let piece):
      guard elements == ["catalog", "name"] else { return }
      if name == nil { name = "" }
      name?.append(piece)
    }
  }

  private mutating func add(uri: String?, line: Int) {
    guard failure == nil else { return }
    if plans.count == Limits.itemsInDrop {
      failure = .tooManyItems(limit: Limits.itemsInDrop)
    } else if let reference = uri.flatMap({ SourceReference($0) }) {
      plans.append(reference.plan)
    } else {
      failure = .fileWithoutURI(line: line)
    }
  }
}

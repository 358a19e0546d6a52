import CLibXML
import Importing
import Texts

/// gThumb's catalogs: `catalog/files/file@uri`, in their order.
enum GThumbCatalog {
  /// Nil for other XML.
  static func read(_ text: TextPayload, name: String) throws -> ForeignGallery? {
    let bytes: [UInt8] = Array(text.bytes.drop { $0 <= UInt8(ascii: " ") })
    guard bytes.prefix(4096).contains("<catalog".utf8), let parser = xmlNewParserCtxt() else {
      return nil
    }
    defer { xmlFreeParserCtxt(parser) }
    let options: UInt32 =
      XML_PARSE_NONET.rawValue | XML_PARSE_NOERROR.rawValue | XML_PARSE_NOWARNING.rawValue
      | XML_PARSE_IGNORE_ENC.rawValue
    let document: xmlDocPtr? = bytes.withUnsafeBytes {
      xmlCtxtReadMemory(
        parser, $0.bindMemory(to: CChar.self).baseAddress, Int32($0.count), nil, "UTF-8",
        Int32(options))
    }
    guard let document else {
      let error: xmlError? = xmlCtxtGetLastError(parser)?.pointee
      throw CollectionError.malformedXML(
        line: Int(error?.line ?? 1),
        message: error?.message.map { String(cString: $0).trimmed } ?? "")
    }
    defer { xmlFreeDoc(document) }
    guard let root = xmlDocGetRootElement(document), String(cString: root.pointee.name) == "catalog"
    else { return nil }
    let plans: [ImportPlan] = try children(of: root, named: "files").flatMap {
      children(of: $0, named: "file")
    }.map { file in
      guard let uri = xmlHasProp(file, "uri")?.pointee.children.flatMap(content),
        let reference = SourceReference(uri)
      else {
        throw CollectionError.fileWithoutURI(line: xmlGetLineNo(file))
      }
      return reference.plan
    }
    return ForeignGallery(
      name: children(of: root, named: "name").first?.pointee.children.flatMap(content) ?? name,
      plans: plans)
  }

  private static func children(of node: xmlNodePtr, named name: String) -> [xmlNodePtr] {
    guard let first = xmlFirstElementChild(node) else { return [] }
    return sequence(first: first, next: xmlNextElementSibling).filter {
      String(cString: $0.pointee.name) == name
    }
  }

  private static func content(of text: xmlNodePtr) -> String? {
    text.pointee.type == XML_TEXT_NODE ? text.pointee.content.map { String(cString: $0) } : nil
  }
}

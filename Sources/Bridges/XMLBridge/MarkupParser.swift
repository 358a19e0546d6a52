import CLibXML
import Texts

/// Parses HTML or XML with libxml2 as a stream of events. No tree is built, and nothing that the
/// document names is fetched.
package final class MarkupParser {
  package enum Dialect {
    case html, xml
  }

  /// libxml2 compares each attribute with all before it, and each stray end tag with all open
  /// elements, so its time grows with the square of either number.
  package struct Bounds {
    /// An element with this many is read. Parsing stops within a few times as many.
    let attributes: Int
    let depth: Int

    package init(attributes: Int, depth: Int) {
      self.attributes = attributes
      self.depth = depth
    }
  }

  /// libxml2 must be started once before threads share it.
  private static let start: Void = xmlInitParser()

  private let context: xmlParserCtxtPtr
  private let bounds: Bounds
  private let handle: (MarkupEvent) -> Void
  private var unread: ArraySlice<UInt8>
  private var depth: Int = 0
  private var stop: MarkupError?

  /// Blocks. `encoding` overrides whatever the document declares. The events up to an error are
  /// delivered. HTML ends without an error at a byte that its encoding lacks.
  package static func parse(
    _ bytes: ArraySlice<UInt8>, as dialect: Dialect, encoding: String?, bounds: Bounds,
    handle: (MarkupEvent) -> Void
  ) -> MarkupError? {
    start
    guard let context = dialect == .html ? htmlNewParserCtxt() : xmlNewParserCtxt() else {
      preconditionFailure("libxml2 is out of memory")
    }
    defer { xmlFreeParserCtxt(context) }
    // Without a handler for this thread, conversion errors go to standard error.
    xmlSetStructuredErrorFunc(nil) { _, _ in }
    defer { xmlSetStructuredErrorFunc(nil, nil) }
    return withoutActuallyEscaping(handle) { handle in
      MarkupParser(context, bytes: bytes, bounds: bounds, handle: handle)
        .run(as: dialect, encoding: encoding)
    }
  }

  private init(
    _ context: xmlParserCtxtPtr, bytes: ArraySlice<UInt8>, bounds: Bounds,
    handle: @escaping (MarkupEvent) -> Void
  ) {
    self.context = context
    self.bounds = bounds
    self.handle = handle
    unread = bytes
  }

  private var line: Int { Int(xmlSAX2GetLineNumber(context)) }

  private func run(as dialect: Dialect, encoding: String?) -> MarkupError? {
    let pointer = Unmanaged.passUnretained(self).toOpaque()
    var handler = Self.handler(for: dialect)
    salon_xml_set_handler(context, &handler, pointer)
    let read: xmlInputReadCallback = { pointer, buffer, room in
      Int32(MarkupParser.at(pointer)?.fill(buffer, room: Int(room)) ?? 0)
    }
    var options = XML_PARSE_NONET.rawValue
    if encoding != nil { options |= XML_PARSE_IGNORE_ENC.rawValue }
    switch dialect {
    case .html:
      // A `data:` URI can be longer than libxml2's usual limit for an attribute.
      options |= HTML_PARSE_RECOVER.rawValue | XML_PARSE_HUGE.rawValue
      xmlFreeDoc(htmlCtxtReadIO(context, read, nil, pointer, nil, encoding, Int32(options)))
      return stop
    case .xml:
      // This option unescapes `&amp;` in attributes. No other entity is ever looked up.
      options |= XML_PARSE_NOENT.rawValue
      xmlFreeDoc(xmlCtxtReadIO(context, read, nil, pointer, nil, encoding, Int32(options)))
      guard stop == nil, salon_xml_is_well_formed(context) == 0 else { return stop }
      let error = xmlCtxtGetLastError(context)?.pointee
      return .malformed(
        line: Int(error?.line ?? 1),
        message: error?.message.map { String(cString: $0).trimmed } ?? "")
    }
  }

  private static func at(_ pointer: UnsafeMutableRawPointer?) -> MarkupParser? {
    pointer.map { Unmanaged<MarkupParser>.fromOpaque($0).takeUnretainedValue() }
  }

  private static func handler(for dialect: Dialect) -> xmlSAXHandler {
    var handler = xmlSAXHandler()
    handler.startElement = { pointer, name, attributes in
      guard let name else { return }
      MarkupParser.at(pointer)?.open(String(cString: name), attributes)
    }
    handler.endElement = { pointer, _ in
      MarkupParser.at(pointer)?.depth -= 1
      MarkupParser.at(pointer)?.send(.end)
    }
    guard dialect == .xml else { return handler }
    handler.characters = { pointer, start, count in
      let bytes = UnsafeBufferPointer(start: start, count: Int(count))
      MarkupParser.at(pointer)?.send(.text(String(decoding: bytes, as: UTF8.self)))
    }
    handler.internalSubset = { pointer, _, _, _ in
      MarkupParser.at(pointer)?.stop = .hasDocumentType
    }
    return handler
  }

  /// libxml2 asks for about 4 kB at a time, even in the middle of a tag, and ends when it gets none.
  private func fill(_ buffer: UnsafeMutablePointer<CChar>?, room: Int) -> Int {
    // An attribute takes two slots, and the array doubles when it is full.
    if stop == nil, salon_xml_attribute_slots(context) > 4 * (bounds.attributes + 2) {
      stop = .overLimit(line: line)
    }
    guard stop == nil else { return 0 }
    let piece = unread.prefix(room)
    unread = unread[piece.endIndex...]
    piece.withUnsafeBytes {
      UnsafeMutableRawBufferPointer(start: buffer, count: room).copyMemory(from: $0)
    }
    return piece.count
  }

  private func open(_ name: String, _ pairs: UnsafeMutablePointer<UnsafePointer<xmlChar>?>?) {
    depth += 1
    if stop == nil, depth > bounds.depth { stop = .overLimit(line: line) }
    var attributes: [String: String] = [:]
    var pair = pairs
    while let key = pair?[0] {
      attributes[String(cString: key)] = pair?[1].map { String(cString: $0) } ?? ""
      pair = pair?.advanced(by: 2)
    }
    send(.start(name: name, attributes: attributes, line: line))
  }

  private func send(_ event: MarkupEvent) {
    if stop == nil { handle(event) }
  }
}

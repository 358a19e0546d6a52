import CJansson

/// Finds where a JSON text goes wrong, which people need in order to mend a file. `JSONDecoder` in
/// FoundationEssentials gives no position, and SQLite has `json_error_position` only from 3.42.
package enum JSONSyntax {
  package struct Fault {
    package let line: Int
    package let column: Int
    /// Jansson's message, which may quote a few characters of the text.
    package let message: String
  }

  /// Nil if the UTF-8 text is well formed.
  package static func firstFault(in text: [UInt8]) -> Fault? {
    var error = json_error_t()
    let parsed = text.withUnsafeBytes {
      json_loadb(
        $0.bindMemory(to: CChar.self).baseAddress, $0.count, Int(JSON_DECODE_INT_AS_REAL), &error)
    }
    guard parsed == nil else {
      json_delete(parsed)
      return nil
    }
    let message = withUnsafeBytes(of: error.text) {
      String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
    }
    return Fault(line: Int(error.line), column: Int(error.column), message: message)
  }
}

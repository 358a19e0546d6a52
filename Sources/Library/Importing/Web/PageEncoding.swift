import CGio
import Glibc

/// Reads a page's text as browsers do. libxml2 would stop at the first byte that its encoding lacks.
enum PageEncoding {
  /// Pages that name these use the larger sets that Windows made of them.
  private static let supersets: [String: String] = [
    "iso-8859-1": "CP1252", "latin1": "CP1252", "us-ascii": "CP1252", "shift_jis": "CP932",
    "shift-jis": "CP932", "x-sjis": "CP932", "gb2312": "GB18030", "gbk": "GB18030",
    "euc-kr": "CP949", "ks_c_5601-1987": "CP949",
  ]

  /// Text that is UTF-8 stays as it is, whatever it declares. Bytes that mean nothing are left out.
  static func utf8(from html: [UInt8], charset: String?) -> [UInt8] {
    // The end of a page may have been cut in the middle of a character.
    if (0..<4).contains(where: { String(validating: html.dropLast($0), as: UTF8.self) != nil }) {
      return html
    }
    let names: [String] = [charset, declaredCharset(in: html)].compactMap { $0?.lowercased() }
      .filter { !$0.isEmpty }
    return (names + ["latin1"]).lazy.compactMap { convert(html, from: supersets[$0] ?? $0) }.first
      ?? html
  }

  private static func declaredCharset(in html: [UInt8]) -> String? {
    String(decoding: html.prefix(1 << 13), as: UTF8.self)
      .firstMatch(of: /(?i)<meta[^>]+charset\s*=\s*["']?([\w-]+)/).map { String($0.1) }
  }

  /// Nil if the system does not know the encoding.
  private static func convert(_ text: [UInt8], from name: String) -> [UInt8]? {
    let converter: GIConv? = g_iconv_open("UTF-8", name)
    guard Int(bitPattern: converter) != -1 else { return nil }
    defer { g_iconv_close(converter) }
    var input: [CChar] = text.map(CChar.init(bitPattern:))
    return input.withUnsafeMutableBufferPointer { input in
      [UInt8](unsafeUninitializedCapacity: 4 * input.count) { output, count in
        var (from, unread): (UnsafeMutablePointer<CChar>?, gsize) = (
          input.baseAddress, gsize(input.count)
        )
        var (to, room): (UnsafeMutablePointer<CChar>?, gsize) = (
          UnsafeMutablePointer(OpaquePointer(output.baseAddress)), gsize(output.count)
        )
        while g_iconv(converter, &from, &unread, &to, &room) == .max, errno == EILSEQ, unread > 0 {
          (from, unread) = (from?.successor(), unread - 1)
        }
        count = output.count - Int(room)
      }
    }
  }
}

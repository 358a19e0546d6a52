import Localization
import Posix

/// Asks viewers to show a PDF as a book, with its first page alone on the right. cairo has no call for that, so
/// a new version of the document's catalog is appended, as section 7.5.6 of the PDF standard describes.
enum FacingPages {
  private static let entryLength: Int = 20

  /// Blocks. The file must be one that cairo wrote, with a plain table of cross-references.
  static func ask(in path: FilePath) throws {
    let file = try File(updating: path)
    let length = try file.size()
    let ending = #/(?s)trailer\s*<<(.*/Size (\d+).*/Root (\d+) 0 R.*)>>\s*startxref\s*(\d+)/#
    guard let trailer = try text(in: file, at: max(length - 512, 0)).firstMatch(of: ending),
      let root = Int(trailer.3), let table = Int(trailer.4),
      let offset = try Int(
        text(in: file, at: table + "xref\n0 \(trailer.2)\n".count + root * entryLength).prefix(10)),
      let catalog = try text(in: file, at: offset).firstMatch(
        of: #/(?s)^\d+ 0 obj\s*<<(.*?/Catalog.*?)endobj/#)
    else { throw Drawing.Failure(explanation: tr("The PDF could not be set to facing pages.")) }
    let object = "\(root) 0 obj\n<< /PageLayout /TwoPageRight\(catalog.1)endobj\n"
    let position = String(("0000000000" + "\(length)").suffix(10))
    let update = """
      \(object)xref
      0 1
      0000000000 65535 f\u{20}
      \(root) 1
      \(position) 00000 n\u{20}
      trailer
      <<\(trailer.1) /Prev \(table) >>
      startxref
      \(length + object.utf8.count)
      %%EOF

      """
    try file.seek(to: length)
    try file.write(Array(update.utf8))
  }

  private static func text(in file: File, at offset: Int) throws -> String {
    try file.seek(to: offset)
    return String(decoding: try file.read(upTo: 512), as: UTF8.self)
  }
}

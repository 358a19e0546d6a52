import GalleryModel
import Posix
import Texts

/// The table in an exported folder, as CSV. Every call blocks.
struct PictureList: Sendable {
  static let name: String = "pictures.csv"
  /// Scripts read the columns by position, so a new one goes last.
  private static let headings: [String] = [
    "Number", "File", "Title", "Note", "Source", "Page", "Tags", "Stars", "Flag", "Section",
  ]

  private let file: File
  private let settings: ExportSettings

  init(in folder: OutgoingFolder, settings: ExportSettings) throws {
    self.settings = settings
    file = try folder.create(Self.name)
    // Without a byte order mark, spreadsheets assume a legacy encoding.
    try file.write("\u{FEFF}".utf8 + Self.row(Self.headings))
  }

  func add(_ item: ExportItem, number: Int, file name: String) throws {
    let picture = item.picture
    let marks = settings.labels == .withheld ? Marks() : picture.marks
    try file.write(
      Self.row([
        "\(number)", name, picture.title, settings.keepsNotes ? picture.note : "",
        picture.source ?? "",
        picture.page ?? "", marks.tags.joined(separator: ", "),
        marks.stars == 0 ? "" : "\(marks.stars)",
        marks.flag == .unflagged ? "" : marks.flag.rawValue, item.group.title,
      ]))
  }

  private static func row(_ texts: [String]) -> [UInt8] {
    Array((texts.map(field).joined(separator: ",") + "\r\n").utf8)
  }

  /// Quoted, with line breaks as its only control characters, and never a formula.
  private static func field(_ text: String) -> String {
    let isFormula = text.unicodeScalars.first.map("=+-@\t\r".unicodeScalars.contains) ?? false
    // Quotes are doubled scalar by scalar, because a quote with a combining mark is another
    // character to Swift.
    let escaped = text.withoutControlCharactersInLines.unicodeScalars.map {
      $0 == "\"" ? "\"\"" : String($0)
    }.joined()
    return "\"" + (isFormula ? "'" : "") + escaped + "\""
  }
}

import GalleryModel
import Importing
import Posix
import Texts

/// A table with a row of headings, such as the `pictures.csv` of an exported folder.
struct SourceTable {
  /// The headings of the column that holds the picture, the likeliest first.
  private static let sourceHeadings: [String] = [
    "file", "filename", "path", "image", "imageurl", "picture", "photo", "url", "address", "src",
    "link", "source",
  ]

  /// A title, some comments or Excel's `sep=,` may stand above the headings.
  private static let mostLinesAbove: Int = 8

  private let separator: UInt8

  private let headings: [String]
  private let sourceColumn: Int
  /// The fields of the row of headings, as they are written.
  private let headingRow: [[UInt8]]

  /// Nil unless a text has such a row in front of all its sources.
  static func find(in text: [UInt8]) -> SourceTable? {
    let top = SourceLines.split(text, limit: mostLinesAbove + 1).prefix {
      ListLine.plans(on: $0).isEmpty
    }
    for (index, line) in top.enumerated() where line.first != UInt8(ascii: "#") {
      // Further down, a single word such as "Photo" is likelier to be prose.
      if let table = SourceTable(heading: line), index == 0 || table.headings.count > 1 {
        return table
      }
    }
    return nil
  }

  /// Nil unless the line is such a row.
  init?(heading line: [UInt8]) {
    let splits = ",;\t".utf8.map {
      ($0, Table.rows(in: line.prefix(4096), separator: $0, limit: 1).first ?? [])
    }
    guard let (separator, fields) = splits.max(by: { $0.1.count < $1.1.count }),
      !fields.contains(where: { SourceReference($0) != nil })
    else { return nil }
    let headings = fields.map {
      String(decoding: $0, as: UTF8.self).lowercased().filter(\.isLetter)
    }
    guard let column = Self.sourceHeadings.lazy.compactMap(headings.firstIndex).first else {
      return nil
    }
    self.separator = separator
    self.headings = headings
    sourceColumn = column
    headingRow = fields
  }

  /// Relative paths start from `folder`.
  func entries(in text: [UInt8], folder: FilePath) throws -> [ForeignGallery.Entry] {
    // One row past the limit is read, so that the table is refused and not silently cut.
    let rows = Table.rows(
      in: text[...], separator: separator, limit: Self.mostLinesAbove + Limits.itemsInDrop + 2)
    let start = (rows.prefix(Self.mostLinesAbove + 1).firstIndex(of: headingRow) ?? 0) + 1
    return try rows.enumerated().dropFirst(start).map { index, row in
      let location = row.dropFirst(sourceColumn).first ?? []
      let address = value(under: "source", "url", "imageurl", "address", "link", in: row).flatMap {
        WebURL($0)
      }
      guard var plan = Self.choose(SourceList.source(location, in: folder), or: address)?.plan
      else {
        let shown = String(decoding: location, as: UTF8.self).afterAnyLogin.shortened(to: 60)
        throw CollectionError.rowWithoutSource(row: index + 1, text: shown)
      }
      plan.caption = value(under: "title", "caption", "name", "alt", in: row)
      plan.page = value(under: "page", in: row).flatMap { WebURL($0) }?.text ?? plan.page
      plan.source = plan.source ?? address?.text
      var entry = ForeignGallery.Entry(plan: plan, title: plan.caption)
      entry.note = value(under: "note", "notes", "description", in: row) ?? ""
      entry.marks.tags =
        value(under: "tags", "keywords", in: row)?.split(whereSeparator: \.separatesTags).map(
          String.init) ?? []
      entry.marks.stars = try Self.stars(
        value(under: "stars", "rating", in: row) ?? "0", inRow: index + 1)

      entry.marks.flag = value(under: "flag", in: row).flatMap(Marks.Flag.init) ?? .unflagged
      return entry
    }
  }

  /// A spreadsheet may write 4 as `4.0` or `4,0`.
  private static func stars(_ text: String, inRow row: Int) throws -> Int {
    let number = Double(text.trimmed.replacing(",", with: ".")).flatMap { Int(exactly: $0) }
    guard let number, Marks.starRange.contains(number) else {
      throw CollectionError.rowWithWrongStars(row: row, text: text.shortened(to: 20))
    }
    return number
  }

  /// A file that is not there is downloaded, if its row tells from where.
  private static func choose(_ source: SourceReference?, or address: WebURL?) -> SourceReference? {
    guard let address else { return source }
    guard case .file(let uri) = source else { return source ?? .web(address) }
    return FileURI.path(of: uri).map(FileSystem.exists) == false ? .web(address) : source
  }

  /// Without the apostrophe that keeps a spreadsheet from running it as a formula.
  private func value(under names: String..., in row: [[UInt8]]) -> String? {
    guard let column = names.lazy.compactMap(headings.firstIndex).first,
      let field = row.dropFirst(column).first, !field.isEmpty
    else { return nil }
    let isGuarded =
      field[0] == UInt8(ascii: "'") && field.dropFirst().first.map("=+-@ ".utf8.contains) == true
    return String(decoding: field.dropFirst(isGuarded ? 1 : 0), as: UTF8.self)
  }
}

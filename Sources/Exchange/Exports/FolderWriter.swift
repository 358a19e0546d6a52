import GalleryModel
import SystemSupport

/// Numbered originals, and a table of what is known about them.
enum FolderWriter {
  static let table: String = "pictures.csv"
  static let heading: String = row(["Number", "File", "Title", "Note", "Source", "Page"])

  static func write(_ job: ExportJob, to folder: FilePath) async throws {
    let csv: File = try await BlockingQueue.files.run { _ in
      let file: File = try File(creating: folder.appending(table), readers: .usual)
      // Without the mark, spreadsheets guess a legacy encoding.
      try file.write(
        Array(("\u{FEFF}" + heading).utf8))
      return file
    }
    let count: Int = job.ready.count
    try await job.eachPicture { index, picture, original in
      let name: String = FileNames.numbered(
        index + 1, of: count, title: picture.title, ending: original.facts.format.ending)
      try await BlockingQueue.files.run { _ in
        try FileSystem.copy(
          job.location.path(of: original), to: folder.appending(name), readers: .usual)
        try original.confirm(hash: SHA256.hash(fileAt: folder.appending(name)))
        try csv.write(
          Array(
            row([
              "\(index + 1)", name, picture.title, picture.note, picture.source ?? "",
              picture.page ?? "",
            ]).utf8))
      }
    }
  }

  private static func row(_ fields: [String]) -> String {
    fields.map { field in
      // A spreadsheet would run it as a formula.
      let isFormula: Bool =
        field.unicodeScalars.first.map("=+-@\t\r".unicodeScalars.contains) ?? false
      return "\"" + (isFormula ? "'" : "")
        + field.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
    }.joined(separator: ",") + "\r\n"
  }
}
